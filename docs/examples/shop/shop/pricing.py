TAX_RATE = 0.2


def with_tax(cents: int) -> int:
    return round(cents * (1 + TAX_RATE))


def total(prices: list[int]) -> int:
    return with_tax(sum(prices))

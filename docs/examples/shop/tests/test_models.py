from shop.models import Order


def test_amount_has_two_decimals():
    assert Order(cents=150).amount() == "1.50"

from shop.pricing import total


def test_total_has_tax():
    assert total([100, 150]) == 300

from sqlalchemy.orm import Session

from shop.models import Order, engine
from shop.pricing import total


def place_order(prices: list[int]) -> Order:
    order = Order(cents=total(prices))
    with Session(engine, expire_on_commit=False) as session:
        session.add(order)
        session.commit()
    return order


def summary(order: Order) -> str:
    return f"Order {order.id}: {order.amount()}"

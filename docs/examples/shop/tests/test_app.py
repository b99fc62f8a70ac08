from shop.app import app
from shop.models import Base, engine


def test_an_order_gets_a_receipt():
    Base.metadata.create_all(engine)
    assert "1.20" in app.test_client().post("/orders", json={"prices": [100]}).text

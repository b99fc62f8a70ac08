from flask import Flask, render_template, request

from shop.orders import place_order, summary

app = Flask(__name__)


@app.post("/orders")
def create_order() -> str:
    order = place_order(request.get_json()["prices"])
    app.logger.info(summary(order))
    return render_template("receipt.html", order=order)

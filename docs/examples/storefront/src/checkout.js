/**
 * @param {number[]} prices
 * @returns {Promise<string>} the receipt
 */
export async function submitOrder(prices) {
  const response = await fetch("http://shop:8000/orders", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ prices }),
  });
  return response.text();
}

/** @param {{prices: number[]}} cart */
export async function onBuy(cart) {
  document.body.innerHTML = await submitOrder(cart.prices);
}

package clients

import "testing"

func TestScore(t *testing.T) {
	labels := []string{label("a.js", "HTTP_CALLS", "GET /users/{}"), label("a.js", "EMITS", "paid")}
	found := []string{label("web/a.js", "HTTP_CALLS", "GET /users/:id/"), label("web/a.js", "GRPC_CALLS", "Cart/Get")}
	const want = `missed a.js EMITS paid
wrong  a.js GRPC_CALLS cart/get
requests: 1 right, 0 wrong, 0 missed
procedures: 0 right, 1 wrong, 0 missed
channels: 0 right, 0 wrong, 1 missed
`
	if got := score(labels, found); got != want {
		t.Errorf("got\n%s", got)
	}
}

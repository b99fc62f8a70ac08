package routes

import "testing"

func TestScoreAgainstOpenAPI(t *testing.T) {
	truth, err := parseOpenAPI([]byte(`{"servers": [{"url": "https://example.com/api"}], "paths": {
		"/users/{id}": {"parameters": [], "get": {}, "put": {}}, "/tags": {"get": {}, "post": {}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	found, err := parseList([]byte("GET /api/users/:name/\n\nANY /api/tags\nPUT /users/<int:id>\n"))
	if err != nil {
		t.Fatal(err)
	}
	const want = "wrong PUT /users/{}\nmissed PUT /api/users/{}\nprecision 0.66 (2/3) recall 0.75 (3/4)\n"
	if got := score(truth, found).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

package mcp

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestHTTPRefusesPastItsLimitsAndRecovers(t *testing.T) {
	h, err := NewHTTP(nil, Options{}, "token")
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close(t.Context())
	h.sessions.most = 1
	send := func(method, session, body string, want int) (newSession string) {
		t.Helper()
		r := httptest.NewRequest(method, "/mcp", strings.NewReader(body))
		r.Header = http.Header{"Authorization": {"Bearer token"}, "Content-Type": {"application/json"}, "Mcp-Session-Id": {session}}
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		if w.Code != want {
			t.Fatalf("%s %s gave %d, want %d: %s", method, body, w.Code, want, w.Body)
		}
		return w.Header().Get("Mcp-Session-Id")
	}
	initialize := request(1, "initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	ping := request(2, "ping", "{}")

	session := send(http.MethodPost, "", initialize, http.StatusOK)
	send(http.MethodPost, "", initialize, http.StatusTooManyRequests)
	for range cap(h.running) {
		h.running <- struct{}{}
	}
	send(http.MethodPost, session, ping, http.StatusTooManyRequests)
	<-h.running
	send(http.MethodPost, session, ping, http.StatusOK)
	send(http.MethodDelete, session, "", http.StatusOK)
	send(http.MethodPost, session, ping, http.StatusNotFound)
	send(http.MethodPost, "", initialize, http.StatusOK)
}

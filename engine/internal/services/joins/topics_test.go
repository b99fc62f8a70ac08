package joins

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func TestHears(t *testing.T) {
	for _, c := range []struct {
		transport, listener, topic string
		want                       bool
	}{
		{"nats", "orders.*", "orders.new", true},
		{"nats", "orders.*", "orders.eu.new", false},
		{"nats", "orders.>", "orders.eu.new", true},
		{"redis", "user:*", "user:7", true},
		{"redis", "user:*", "users", false},
		{"kafka", "orders", "orders.new", false},
		{graph.AMQPTransport, "shop", "shop/order.new", true},
		{graph.AMQPTransport, "shop/#.new", "shop/order.eu.new", true},
		{graph.AMQPTransport, "shop/order.*", "bank/order.new", false},
		{graph.CeleryTransport, "src.mail.tasks.send", "mail.tasks.send", true},
		{graph.CeleryTransport, "mail.send", "send", false},
	} {
		if got := (Topic{c.transport, c.listener}).Hears(Topic{c.transport, c.topic}); got != c.want {
			t.Errorf("%s: %s hears %s is %v", c.transport, c.listener, c.topic, got)
		}
	}
}

func TestNamesService(t *testing.T) {
	for name, want := range map[string]bool{
		"billing": true, "billing-service:80": true, "billing_svc.default.svc": true, "$BILLING_API_URL": true, "billingservice": true,
		"rebilling": false, "localhost": false, "api": false, "": false, "shop.billing.svc": false,
	} {
		for _, service := range []string{"billing", "services/acme-billing-service", "src/Billing.API", "billing/src"} {
			if got := NamesService(name, service); got != want {
				t.Errorf("%q names %s is %v", name, service, got)
			}
		}
	}
}

package mcp

import (
	"encoding/json"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
)

// Every conversation pays for these bytes.
func TestTheToolListWithTheInstructionsIsSmall(t *testing.T) {
	const most = 10_000
	list := newServer(nil, Options{}, nil).HandleMessage(t.Context(), []byte(request(1, "tools/list", "{}")))
	data, err := json.Marshal(list)
	if size := len(data) + len(tools.Default.Instructions()); err != nil || size > most || size < most/2 {
		t.Errorf("they take %d bytes, and may take %d: %v", size, most, err)
	}
}

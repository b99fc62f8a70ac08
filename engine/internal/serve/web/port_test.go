package web

import (
	"net"
	"sync"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
)

func TestAnotherProgramsPortIsNeverTakenForOurs(t *testing.T) {
	enginetest.Isolate(t)
	listener := enginetest.Must(net.Listen("tcp4", loopback+":0"))
	defer listener.Close()
	busy := Port(listener.Addr().(*net.TCPAddr).Port)
	var askers sync.WaitGroup
	for range 8 {
		askers.Go(func() {
			for range 100 {
				if busy.Await(t.Context()) == nil {
					t.Error("the port passes for ours while another process tries it")
					return
				}
			}
		})
	}
	askers.Wait()
}

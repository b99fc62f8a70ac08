package engine

import (
	"context"
	"log/slog"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/web"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/daemon"
)

// Daemon is the user's one process that keeps the indexes fresh and the explorer up while no agent is open.
type Daemon = daemon.Daemon

// LocateDaemon starts nothing.
func LocateDaemon() (Daemon, error) { return daemon.Locate() }

// RunDaemon makes this process the daemon until ctx ends.
func RunDaemon(ctx context.Context, d Daemon) error {
	// The daemon's working directory is no project.
	e, err := open(workspace.Options{LongLived: true})
	if err != nil {
		return err
	}
	defer e.Close()
	return d.Run(ctx, func() error {
		web.Keep(ctx, e.workspace, func() Port {
			// Each round also takes in the projects that other processes have indexed since.
			if err := e.workspace.Watch(); err != nil {
				slog.Debug("not every project is watched", "cause", err)
			}
			port, _ := ExplorerPort() // damaged settings give the default
			return port
		}, nil)
		return nil
	})
}

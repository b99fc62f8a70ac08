package engine

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/web"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/settings"
)

// Port is the explorer's port on loopback.
type Port = web.Port

// ExplorerPort is the port that the settings name.
func ExplorerPort() (Port, error) {
	importFormerSettings()
	stored, err := settings.Load()
	return Port(stored.Int("ui_port")), err
}

// Explore serves the explorer until ctx ends, or stands by while another of the user's processes does.
// It indexes the working directory's repository, and calls ready with its name, if any, once the port answers.
func Explore(ctx context.Context, port Port, ready func(project string)) error {
	if err := port.Check(); err != nil {
		return err
	}
	e, err := Open(Options{LongLived: true})
	if err != nil {
		return err
	}
	defer e.Close()
	indexed := make(chan struct{})
	defer func() { <-indexed }()
	go func() {
		defer close(indexed)
		if view, err := e.workspace.View(ctx, ""); err == nil {
			view.Release()
		} else {
			slog.Debug("the explorer opens on the list of projects", "cause", err)
		}
	}()
	project := e.workingProject(indexed)
	web.Keep(ctx, e.workspace, func() Port { return port }, func() { ready(project) })
	return nil
}

// workingProject names the project as soon as indexing has taken it on, so that the page can show the progress.
func (e *Engine) workingProject(indexed <-chan struct{}) string {
	for ended := false; ; {
		if project, err := e.workspace.Find(""); err == nil {
			return project.Name
		} else if ended {
			return ""
		}
		select {
		case <-indexed:
			ended = true
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// exploreIfEnabled follows ui_enabled and ui_port in the background, until stop is called.
func (e *Engine) exploreIfEnabled(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() {
		web.Keep(ctx, e.workspace, func() Port {
			if stored, _ := settings.Load(); stored.Bool("ui_enabled") {
				return Port(stored.Int("ui_port"))
			}
			return 0
		}, nil)
	})
	return func() {
		cancel()
		keeping.Wait()
	}
}

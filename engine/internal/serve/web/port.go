package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/pkg/browser"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

const (
	loopback = "127.0.0.1"
	// retryEvery is how soon a free port is taken over, and a change of settings followed.
	retryEvery = time.Second
	// launchWait is how long a launcher gets to fail. Some last as long as the browser that they start.
	launchWait = 3 * time.Second
)

// Port is the explorer's port on loopback. Of the user's processes that want it, the one that holds its lock listens.
type Port int

func (p Port) host() string { return net.JoinHostPort(loopback, strconv.Itoa(int(p))) }

func (p Port) lock(k keys) *flock.Flock { return k.lock(strconv.Itoa(int(p))) }

// Address opens the explorer, on a project if one is named, and lets the browser in. It is a secret of the user's.
func (p Port) Address(project string) (string, error) {
	return p.addressWith(project, "token", keys.token)
}

func (p Port) addressWith(project, name string, secret func(keys) (string, error)) (string, error) {
	k, err := locateKeys()
	if err != nil {
		return "", err
	}
	value, err := secret(k)
	fragment := url.Values{name: {value}}
	if project != "" {
		fragment.Set("project", project)
	}
	return "http://" + p.host() + "/#" + fragment.Encode(), err
}

// OpenBrowser shows the explorer in the user's browser.
func (p Port) OpenBrowser(project string) error {
	address, err := p.addressWith(project, "ticket", keys.ticket)
	if err != nil {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil
	ended := make(chan error, 1)
	go func() { ended <- browser.OpenURL(address) }()
	select {
	case err := <-ended:
		return err
	case <-time.After(launchWait):
		return nil
	}
}

// Check says why none of the user's processes can have the port.
func (p Port) Check() error {
	held, err := p.take(nil)
	held.release()
	return err
}

// Await waits a few seconds for one of the user's processes to take the port.
func (p Port) Await(ctx context.Context) error {
	for deadline := time.Now().Add(5 * retryEvery); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(retryEvery / 10) {
		held, err := p.take(nil)
		if held == nil {
			return err
		}
		held.release()
	}
	return fmt.Errorf("the explorer is not on port %d yet; ask again with `daemon status`", p)
}

// holding is a port on which this process listens.
type holding struct {
	lock     *flock.Flock
	listener net.Listener
	server   *http.Server
}

// take returns nil when another of the user's processes has the port. It serves if given a workspace.
func (p Port) take(w *workspace.Workspace) (*holding, error) {
	k, err := locateKeys()
	if err != nil {
		return nil, err
	}
	lock := p.lock(k)
	if taken, err := lock.TryLock(); !taken {
		return nil, errors.Join(err, lock.Close())
	}
	listener, err := net.Listen("tcp4", p.host())
	if err != nil {
		_ = lock.Close()
		return nil, fmt.Errorf("the explorer cannot have port %d (%w); choose another with --port", p, errors.Unwrap(err))
	}
	h := &holding{lock, listener, &http.Server{Handler: newHandler(w, k), ReadHeaderTimeout: 10 * time.Second}}
	if w != nil {
		go h.server.Serve(listener) //nolint:errcheck // it always ends in an error, once released
	}
	return h, nil
}

func (h *holding) release() {
	if h != nil {
		_, _, _ = h.server.Close(), h.listener.Close(), h.lock.Close()
	}
}

// Keep has the explorer on the wanted port, or on none for 0, until ctx ends. It stands by while another process
// has the port, and logs once why it cannot have it. It calls settled after its first try.
func Keep(ctx context.Context, w *workspace.Workspace, wanted func() Port, settled func()) {
	var held *holding
	var port Port
	var complaint string
	defer func() { held.release() }()
	ticker := time.NewTicker(retryEvery)
	defer ticker.Stop()
	for {
		if next := wanted(); next != port {
			held.release()
			held, port = nil, next
		}
		if held == nil && port != 0 {
			var err error
			if held, err = port.take(w); err != nil && err.Error() != complaint {
				complaint = err.Error()
				slog.Warn(complaint)
			} else if held != nil {
				slog.Debug("the explorer is listening", "address", port.host())
			}
		}
		if settled != nil {
			settled()
			settled = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

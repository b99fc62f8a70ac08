package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/mcp"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// Profile is an allow-list of tools. Its zero value is the default one.
type Profile = tools.Profile

// ContextProfile has the five project-context tools. Its server is about one folder, which it indexes at start.
const ContextProfile = tools.Context

// ParseProfile checks a profile's name.
func ParseProfile(name string) (Profile, error) { return tools.ParseProfile(name) }

// ServeOptions describe an MCP server.
type ServeOptions struct {
	Version string
	Profile Profile
}

// Serve answers one MCP client until its input ends or ctx does.
func Serve(ctx context.Context, options ServeOptions, in io.Reader, out io.Writer) error {
	setup := workspace.Options{WorkingDir: ".", LongLived: true}
	if options.Profile == ContextProfile {
		if err := readProjectContext(&setup); err != nil {
			return err
		}
	}
	e, err := open(setup)
	if err != nil {
		return err
	}
	defer e.closeOrAbandon()
	if setup.Root != "" {
		e.workspace.Connected()
	} else {
		defer e.exploreIfEnabled(ctx)()
	}
	return mcp.Serve(ctx, e.workspace, mcp.Options{Version: options.Version, Profile: options.Profile}, in, out)
}

// closeOrAbandon is Close for a process that is about to end. It does not wait for a step that cannot be
// interrupted, such as resolving one huge file: an abandoned run leaves the earlier graph as it was.
func (e *Engine) closeOrAbandon() {
	const patience = 400 * time.Millisecond
	closed := make(chan struct{})
	go func() {
		e.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(patience):
	}
}

func readProjectContext(setup *workspace.Options) error {
	files, filesErr := optionalLimit("INDEX_MAX_FILES")
	bytes, bytesErr := optionalLimit("INDEX_MAX_FILE_BYTES")
	setup.Root, setup.MaxFiles, setup.MaxFileBytes = cmp.Or(os.Getenv("THEUS_PROJECT_ROOT"), "."), files, int64(bytes)
	return cmp.Or(filesErr, bytesErr)
}

func optionalLimit(variable string) (int, error) {
	text := strings.TrimSpace(os.Getenv(variable))
	limit, err := strconv.Atoi(text)
	if text != "" && (err != nil || limit < 1) {
		return 0, fmt.Errorf("%s is %q; set it to a whole number above 0, or unset it", variable, text)
	}
	return limit, nil
}

package identity

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

const (
	localPrefix = "file:"
	// maxLocalHops is how far a clone of a clone is followed.
	maxLocalHops = 4
)

// remoteOf keeps the earlier answer while the address is the same, since a folder that it names may have moved.
func remoteOf(ctx context.Context, path string, earlier Checkout) (remote string, hash uint64) {
	address := configuredRemote(ctx, path)
	if address == "" {
		return "", 0
	}
	hash = xxhash.Sum64String(address)
	if hash == earlier.RemoteHash {
		return earlier.Remote, hash
	}
	for range maxLocalHops {
		if hosted, ok := hostedRemote(address); ok {
			return hosted, hash
		}
		// A clone of a working tree is a clone of what that one was cloned from.
		path = localRemote(path, address)
		if _, isWorkingTree := discover.SharedGitDir(path); !isWorkingTree {
			break
		}
		address = configuredRemote(ctx, path)
		if address == "" {
			break
		}
	}
	return localPrefix + path, hash
}

// configuredRemote is the address of origin, or else of the first remote.
func configuredRemote(ctx context.Context, path string) (first string) {
	for line := range strings.Lines(ask(ctx, path, "config", "--get-regexp", `^remote\..*\.url$`)) {
		key, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if key == "remote.origin.url" {
			return address
		}
		first = cmp.Or(first, address)
	}
	return first
}

// hostedRemote gives host/path, which is the same over SSH and HTTPS and holds no credentials.
// A network share counts as a host, so that it is never opened.
func hostedRemote(address string) (string, bool) {
	address = strings.ReplaceAll(address, `\`, "/")
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest, isURL = strings.CutPrefix(address, "//")
	}
	var host, path string
	switch {
	case scheme == "file" && !strings.HasPrefix(rest, "//"):
		return "", false
	case isURL:
		host, path, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		path, _, _ = strings.Cut(path, "?")
	default:
		var hasColon bool
		host, path, hasColon = strings.Cut(address, ":")
		isDrive := len(host) == 1
		if !hasColon || isDrive || strings.Contains(host, "/") {
			return "", false
		}
	}
	host = host[strings.LastIndexByte(host, '@')+1:]
	host = (&url.URL{Host: host}).Hostname()
	path = strings.TrimSuffix(strings.Trim(path, "/"), ".git")
	return strings.ToLower(host + "/" + path), true
}

func localRemote(from, address string) string {
	path := strings.TrimPrefix(address, "file://")
	if afterSlash := strings.TrimPrefix(path, "/"); filepath.VolumeName(afterSlash) != "" {
		path = afterSlash
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(from, path)
	}
	if resolved, err := paths.Real(path); err == nil {
		path = resolved
	}
	if filepath.Base(path) == ".git" {
		return filepath.Dir(path)
	}
	return filepath.Clean(path)
}

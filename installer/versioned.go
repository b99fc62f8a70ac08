package installer

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// Version managers keep each release in a folder of its own, which an upgrade leaves behind or deletes.

// The script that stands in for a missing shim is an item like any other, with a part and an owner of its own.
const (
	shimPart  agents.Part = "shim"
	shimOwner string      = "shim"
)

// versionedPath splits a path below mise, asdf, nvm or fnm around the folder that is named for a version.
func versionedPath(path string) (before, after string, ok bool) {
	groups := regexp.MustCompile(`^(.*/(?:installs/[^/]+|versions/node|node-versions))/v?\d[^/]*/(.*)$`).FindStringSubmatch(filepath.ToSlash(path))
	if groups == nil {
		return "", "", false
	}
	return filepath.FromSlash(groups[1]), filepath.FromSlash(groups[2]), true
}

// versionManager tells mise and asdf by the folder that holds their installs.
func (in *Installer) versionManager() channel {
	tool, _, ok := versionedPath(in.executable)
	if !ok || filepath.Base(filepath.Dir(tool)) != "installs" {
		return ""
	}
	home := filepath.Dir(filepath.Dir(tool))
	if strings.Contains(filepath.Base(home), "asdf") || home == realPath(in.host.Getenv("ASDF_DATA_DIR")) {
		return asdf
	}
	return mise
}

// unversioned gives found a command that outlives the version of the running binary.
func (in *Installer) unversioned(found origin) origin {
	// nvm for Windows points this link at the version in use.
	if link := in.host.Getenv("NVM_SYMLINK"); link != "" {
		if rest := relativeTo(realPath(link), in.executable); filepath.IsLocal(rest) {
			found.command = filepath.Join(link, rest)
			return found
		}
	}
	before, after, ok := versionedPath(in.executable)
	if !ok || found.isTransient() || found.channel == script {
		return found
	}
	shim := in.binaryIn(filepath.Join(before, "..", "..", "shims"))
	switch latest := filepath.Join(before, "latest", after); {
	case in.versionManager() != "" && exists(shim):
		found.command = shim
	case realPath(latest) == in.executable:
		found.command = latest
	case in.host.OS != "windows":
		found.command, found.needsShim = filepath.Join(in.engine.DataDir, "bin", program), true
	}
	return found
}

// shimItem is a script that starts the copy which was installed last, under any version. nvm has no shims.
func (in *Installer) shimItem(path string) agents.Item {
	before, after, _ := versionedPath(in.executable)
	script := fmt.Sprintf(`#!/bin/sh
# Starts the newest installed copy of %[1]s, whichever version's folder holds it.
newest=
for copy in %[2]s/*/%[3]s; do
	if [ -x "$copy" ] && { [ -z "$newest" ] || [ "$copy" -nt "$newest" ]; }; then newest=$copy; fi
done
[ -n "$newest" ] || { echo '%[1]s is not installed any more' >&2; exit 127; }
exec "$newest" "$@"
`, program, agents.POSIX.Quote(before), agents.POSIX.Quote(after))
	return agents.Item{Part: shimPart, Kind: agents.File, File: path, Format: agents.Text, Value: script, Executable: true}
}

// nixProfileLink finds the link by which a Nix profile offers the running binary, or returns "".
func (in *Installer) nixProfileLink() string {
	store, rest, _ := strings.Cut(filepath.ToSlash(in.executable), "/nix/store/")
	output, _, _ := strings.Cut(rest, "/")
	links := in.host.LookPath(program)
	for _, profile := range []string{
		in.host.Abs("~/.nix-profile"), in.host.Abs("~/.local/state/nix/profile"),
		filepath.Join(in.systemRoot, "etc/profiles/per-user", in.host.Getenv("USER")),
		filepath.Join(in.systemRoot, "run/current-system/sw"), filepath.Join(in.systemRoot, "nix/var/nix/profiles/default"),
	} {
		links = append(links, in.binaryIn(filepath.Join(profile, "bin")))
	}
	for _, link := range links {
		// The link may lead to a wrapper beside the binary.
		if !strings.Contains(link, "/nix/store/") && strings.HasPrefix(filepath.ToSlash(realPath(link)), store+"/nix/store/"+output+"/") {
			return link
		}
	}
	return ""
}

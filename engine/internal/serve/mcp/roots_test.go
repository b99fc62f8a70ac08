package mcp

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestRootsAsClientsSendThem(t *testing.T) {
	for root, want := range map[string]string{
		"file:///src/my%20app": "/src/my app", "file:///src/my app": "/src/my app", "/src/a%20b": "/src/a%20b", "file:/src/app": "/src/app",
		"FILE://localhost/src/app": "/src/app", "file:///src/c#?/100%": "/src/c#?/100%", "file://elsewhere/src/app": "elsewhere/src/app",
		"vscode-remote://ssh/src": "vscode-remote://ssh/src",
	} {
		if got := localPath(root, false); got != want {
			t.Errorf("%s gives %q, want %q", root, got, want)
		}
	}
	for root, want := range map[string]string{
		"file:///d%3A/src/app": `d:\src\app`, `file://d:\src\my app`: `d:\src\my app`, "file://D:/src": `D:\src`, `d:\src`: `d:\src`, "/d:/src": `d:\src`,
		"file://server/share/app": `\\server\share\app`, "file:////server/share/app": `\\server\share\app`, `\\server\share`: `\\server\share`,
		`file://\\server\share`: `\\server\share`, "file://localhost/c:/src": `c:\src`, "file://wsl.localhost/Debian/src": `\\wsl.localhost\Debian\src`,
	} {
		if got := localPath(root, true); got != want {
			t.Errorf("on Windows, %s gives %q, want %q", root, got, want)
		}
	}
	unescaped := filepath.Join(t.TempDir(), "50%25")
	if err := os.Mkdir(unescaped, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := localPath("file://"+unescaped, runtime.GOOS == "windows"); got != unescaped {
		t.Errorf("a folder with a percent sign in its name gives %q", got)
	}
}

func FuzzLocalPath(f *testing.F) {
	f.Add(`file://d:\a%20b`)
	f.Fuzz(func(t *testing.T, root string) {
		if path := "/" + root; localPath(path, false) != path {
			t.Errorf("the bare path %q became %q", path, localPath(path, false))
		}
		localPath(root, false)
	})
}

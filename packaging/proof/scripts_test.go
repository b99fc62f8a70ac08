//go:build proof

package proof

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/packaging/internal/release"
)

// script is one of the two install scripts, which promise the same.
type script struct {
	name     string
	platform release.Platform
	start    []string // the words before the script's path
	env      []string
}

func shellScript() script { return script{name: "install.sh", platform: host, start: []string{"dash"}} }

// powerShellScript believes itself on Windows. Its archives hold a program that runs here under the Windows name.
func powerShellScript() script {
	return script{
		name:     "install.ps1",
		platform: must(project.Platform("windows", "arm64")),
		start:    []string{"pwsh", "-NoProfile", "-NonInteractive", "-File"},
		env: []string{
			"OS=Windows_NT", "PROCESSOR_ARCHITECTURE=ARM64",
			"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		},
	}
}

func (s script) copyName() string { return program + "-" + s.name }

// serve offers a folder on loopback. The handlers answer in place of single files.
func serve(t *testing.T, dir string, handlers map[string]http.HandlerFunc) string {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	for name, handler := range handlers {
		mux.Handle("/"+name, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// reporter stands in for the binary where a test is about the script: it shows how it was called.
func reporter(version string) string {
	return "#!/bin/sh\n" + `if [ "$1" = --version ]; then echo ` + program + " " + version + `; else printf '<%s>' "$@"; exit "${SETUP_STATUS-0}"; fi`
}

// scene is a user, and a mirror with a release of one script.
type scene struct {
	*user
	script
	mirror string // the folder served
}

func newScene(t *testing.T, s script, binary string) scene {
	c := scene{newUser(t), s, t.TempDir()}
	publish(c.mirror, s.platform, []byte(binary), s.name)
	c.set(with(s.env, "CBM_DOWNLOAD_URL="+serve(t, c.mirror, nil)+"/")...)
	return c
}

func (c scene) file(name string) string { return filepath.Join(c.mirror, name) }

func (c scene) install(args ...string) []string { return with(with(c.start, c.file(c.name)), args...) }

func (c scene) editScript(pattern, replacement string) {
	write(c.file(c.name), regexp.MustCompile(pattern).ReplaceAllString(string(read(c.file(c.name))), replacement))
}

func forEachScript(t *testing.T, test func(*testing.T, script)) {
	t.Parallel()
	for _, s := range []script{shellScript(), powerShellScript()} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

// busyboxOnly makes a PATH like Alpine's: no curl, and no openssl unless asked for.
func busyboxOnly(u *user, extras ...string) string {
	dir := u.t.TempDir()
	for applet := range strings.FieldsSeq(u.run("busybox", "--list")) {
		check(os.Symlink(must(exec.LookPath("busybox")), filepath.Join(dir, applet)))
	}
	for _, name := range extras {
		check(os.Symlink(must(exec.LookPath(name)), filepath.Join(dir, name)))
	}
	return "PATH=" + dir
}

func TestPipedIntoShell(t *testing.T) {
	t.Parallel()
	for shell, download := range map[string]string{"dash": "curl -fsSL", "bash": "curl -fsSL", "busybox": "wget -qO-"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			u.set("CBM_DOWNLOAD_URL=" + serve(t, dist("assets"), nil))
			if shell == "busybox" {
				u.set(busyboxOnly(u, "openssl"))
				shell = "sh"
			}
			check(os.Mkdir(u.path(".cursor"), 0o755))
			u.run("sh", "-c", download+` "$CBM_DOWNLOAD_URL/install.sh" | `+shell)

			holds(t, u.path(".local/bin"), program, program+"-install.sh")
			contains(t, string(read(u.path(".cursor/mcp.json"))), ".local/bin/"+program)
			u.uses(channel{program + "-install.sh", program + "-install.sh"}, u.path(".local/bin/"+program))
		})
	}
}

func TestPipedIntoPowerShell(t *testing.T) {
	t.Parallel()
	c := newScene(t, powerShellScript(), string(read(project.HostBinary())))
	const piped = `irm "${env:CBM_DOWNLOAD_URL}install.ps1" | iex`
	left := c.run("pwsh", "-NoProfile", "-Command", piped+`; "left: [$name$usage] $ErrorActionPreference"`)
	contains(t, left, "left: [] Continue")
	c.queries(c.path(".local/bin/" + program + ".exe"))

	check(os.Remove(c.file("checksums.txt")))
	contains(t, c.run("pwsh", "-NoProfile", "-Command", "try { "+piped+` } catch { "still open: $_" }`), "still open:", "cannot download")
}

func TestRunningAgainUpdatesARunningServer(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.set("CBM_DOWNLOAD_URL=" + serve(t, dist("assets"), nil))
	u.run("sh", asset("install.sh"), "--dir=~/tools", "--skip-config")
	binary := u.path("tools/" + program)
	before := must(os.Stat(binary))
	server := u.startServer(binary)
	server.initialize()

	u.run(binary+"-install.sh", "--skip-config")
	if os.SameFile(before, must(os.Stat(binary))) {
		t.Error("the binary was not replaced")
	}
	holds(t, u.path("tools"), program, program+"-install.sh")
	contains(t, server.call(`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`), "trace_path")
}

func TestScriptOptions(t *testing.T) {
	forEachScript(t, func(t *testing.T, s script) {
		c := newScene(t, s, reporter("1.2.3"))
		dir := c.path("it's [my] $bin")
		contains(t, c.run(c.install("--help")...), "--skip-config")
		c.fails("unknown option --dri", c.install("--dri", dir)...)
		c.fails("--dir needs a value", c.install("--dir", "--skip-config")...)
		c.fails("asked for version 2.0.0", c.install("--dir", dir, "--version", "2.0.0")...)
		holds(t, dir)

		contains(t, c.run(c.install("--dir", filepath.Base(dir), "--version=v1.2.3", "--skip-config", "--no-modify-path", "--refresh")...),
			"<install><-y><--dir><"+dir+"><--skip-config><--no-modify-path><--refresh>")
		publish(c.mirror, s.platform, []byte(reporter("1.2.4")), s.name)
		contains(t, c.run(with(s.start, filepath.Join(dir, s.copyName()))...), "Installed "+program+" 1.2.4", "<--dir><"+dir+">")
		holds(t, dir, s.platform.Executable(), s.copyName())

		c.set("SETUP_STATUS=3")
		c.fails("setting it up failed", c.install("--dir", dir)...)
		c.fails("cannot write to", c.install("--dir", "shop/cart.py/bin")...)
	})
}

func TestScriptFindsReleasesByVersion(t *testing.T) {
	forEachScript(t, func(t *testing.T, s script) {
		c := newScene(t, s, reporter("0.0.0"))
		publish(c.file("latest/download"), s.platform, []byte(reporter("2.0.0")), s.name)
		publish(c.file("download/v1.0.0"), s.platform, []byte(reporter("1.0.0")), s.name)
		c.editScript(regexp.QuoteMeta(project.Releases), serve(t, c.mirror, nil))
		c.set("CBM_DOWNLOAD_URL=")
		contains(t, c.run(c.install()...), "Installed "+program+" 2.0.0")
		contains(t, c.run(c.install("--version", "1.0.0")...), "Installed "+program+" 1.0.0")
	})
}

func TestBadDownloadsAreRefused(t *testing.T) {
	changeArchive := func(c scene) {
		check(release.WriteArchive(c.file(c.platform.Archive()), []release.Member{{Name: c.platform.Executable(), Mode: 0o755, Data: []byte(reporter("6.6.6"))}}))
	}
	faults := []struct {
		name, cause string
		apply       func(scene)
	}{
		{"changed archive", "the checksum of", changeArchive},
		{"changed checksum file", "the signature of", func(c scene) {
			changeArchive(c)
			write(c.file("checksums.txt"), digest(read(c.file(c.platform.Archive())))+"  "+c.platform.Archive()+"\n")
		}},
		{"signed with another key", "the signature of", func(c scene) {
			stranger := release.Project{StageDir: filepath.Join(scratch, "stranger-"+c.name)}
			check(stranger.Sign(c.file("checksums.txt"), c.file("checksums.txt.sig"), true))
		}},
		{"no signature", "cannot download", func(c scene) { check(os.Remove(c.file("checksums.txt.sig"))) }},
		{"archive not listed", "does not list", func(c scene) {
			publish(c.mirror, must(project.Platform("darwin", "arm64")), nil, c.name)
		}},
		{"404", "cannot download", func(c scene) { check(os.Remove(c.file(c.platform.Archive()))) }},
		{"cut download", "cannot download", func(c scene) {
			archive := read(c.file(c.platform.Archive()))
			c.set("CBM_DOWNLOAD_URL=" + serve(c.t, c.mirror, map[string]http.HandlerFunc{
				c.platform.Archive(): func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Content-Length", strconv.Itoa(len(archive)))
					_, _ = w.Write(archive[:len(archive)/2])
				},
			}))
		}},
		{"binary that cannot run", "does not run", func(c scene) { publish(c.mirror, c.platform, []byte("#!/bin/sh\nexit 1"), c.name) }},
	}
	forEachScript(t, func(t *testing.T, s script) {
		for _, fault := range faults {
			t.Run(fault.name, func(t *testing.T) {
				c := newScene(t, s, reporter("2.0.0"))
				old := c.path("bin/" + s.platform.Executable())
				write(old, reporter("1.0.0"))
				fault.apply(c)
				c.fails(fault.cause, c.install("--dir", "bin")...)
				holds(t, c.path("bin"), s.platform.Executable())
				contains(t, c.run(old, "--version"), "1.0.0")
			})
		}
	})
}

func TestUncheckedSignatureNeedsConsent(t *testing.T) {
	forEachScript(t, func(t *testing.T, s script) {
		c := newScene(t, s, reporter("1.0.0"))
		c.editScript(`(public_key=|\$keyModulus = )'[^']+'`, "${1}''")
		c.fails("no release key yet", c.install()...)
		contains(t, c.run(c.install("--skip-signature")...), "Installed")

		write(c.file(s.platform.Archive()), "changed")
		c.fails("the checksum of", c.install("--skip-signature")...)
	})
}

func TestShellScriptWithoutOpenSSL(t *testing.T) {
	t.Parallel()
	c := newScene(t, shellScript(), reporter("1.0.0"))
	c.set(busyboxOnly(c.user))
	c.fails("openssl is missing", c.install()...)
	holds(t, c.home, "shop")
	contains(t, c.run(c.install("--skip-signature")...), "Installed")
}

func TestShellScriptPicksThePlatform(t *testing.T) {
	t.Parallel()
	for _, machine := range []struct{ system, cpu, appleSilicon, want string }{
		{"Linux", "aarch64", "", "linux-arm64.tar.gz"},
		{"Darwin", "x86_64", "0", "darwin-amd64.tar.gz"},
		{"Darwin", "x86_64", "1", "darwin-arm64.tar.gz"},
		{"Darwin", "arm64", "1", "darwin-arm64.tar.gz"},
		{"Linux", "riscv64", "", "no build for linux-riscv64"},
		{"MINGW64_NT-10.0", "x86_64", "", "install.ps1 | iex"},
	} {
		s := shellScript()
		s.platform = powerShellScript().platform // so that whichever archive the script wants is missing
		c := newScene(t, s, "")
		write(c.path("fake/uname"), "#!/bin/sh\nif [ $1 = -s ]; then echo "+machine.system+"; else echo "+machine.cpu+"; fi")
		write(c.path("fake/sysctl"), "#!/bin/sh\necho "+machine.appleSilicon)
		c.set("PATH=" + c.path("fake") + ":" + os.Getenv("PATH"))
		c.fails(machine.want, c.install()...)
	}
}

func TestCutScriptDoesNothing(t *testing.T) {
	t.Parallel()
	c := newScene(t, shellScript(), reporter("1.0.0"))
	text := bytes.TrimSpace(read(c.file(c.name)))
	for end := bytes.Index(text, []byte("\n{")) + 2; end < len(text); end++ {
		// Every line's end, and every byte of the last lines, where main is called.
		if text[end] == '\n' || end > len(text)-16 {
			shell := c.command("dash")
			shell.Stdin = bytes.NewReader(text[:end])
			if printed, err := shell.Output(); err == nil || len(printed) > 0 {
				t.Fatalf("cut after %q: got %v, %q", text[max(end-40, 0):end], err, printed)
			}
		}
	}
	holds(t, c.home, "shop")

	c.set(with(powerShellScript().env, "SCRIPT="+filepath.Join(project.StageDir, "install.ps1"))...)
	c.run("pwsh", "-NoProfile", "-Command", `
		$text = (Get-Content -Raw $env:SCRIPT).Trim()
		foreach ($end in ($text.IndexOf('try { & {') + 3)..($text.Length - 1)) {
			if ($text[$end] -ne [char]10 -and $end -lt $text.LastIndexOf('} @args')) { continue }
			try { $null = [scriptblock]::Create($text.Substring(0, $end)) } catch { continue }
			throw "the script would run when cut at $end"
		}
		exit 0`)
}

func TestPowerShellScriptIsASCII(t *testing.T) {
	if at := bytes.IndexFunc(read(filepath.Join(project.StageDir, "install.ps1")), func(r rune) bool { return r > '~' }); at >= 0 {
		t.Errorf("byte %d is not ASCII, which Windows PowerShell would misread", at)
	}
}

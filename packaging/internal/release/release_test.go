package release

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

// identityBearers are the files in which a name, an address or the key stands.
var identityBearers = []string{
	"go.mod", "install.sh", "install.ps1", ".goreleaser.yaml", ".github/workflows/release.yml", "installer/identity_gen.go",
	"docs/reference/install.md", "npm/README.md", "pypi/codebase_memory_mcp/__init__.py", "packaging/main.go",
}

// scratchProject copies those files, and passes the identity file through edit.
func scratchProject(t *testing.T, edit func(string) string) (*Project, error) {
	t.Helper()
	root := t.TempDir()
	check(t, os.CopyFS(filepath.Join(root, "packaging/templates"), os.DirFS("../../templates")))
	for _, name := range identityBearers {
		check(t, writeFile(filepath.Join(root, name), []byte(read(t, "../../../"+name)), 0o644))
	}
	identity := publicKeyField.ReplaceAllString(read(t, "../../identity.json"), `"publicKey": ""`)
	check(t, writeFile(filepath.Join(root, IdentityFile), []byte(edit(identity)), 0o644))
	return Open(root)
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func TestCheckoutFollowsIdentity(t *testing.T) {
	project, err := Open("../../..")
	check(t, err)
	check(t, project.checkGenerated())
}

func TestMovingTheProjectRewritesEveryName(t *testing.T) {
	current, err := Open("../../..")
	check(t, err)
	owner := strings.Split(current.Module, "/")[1]
	project, err := scratchProject(t, replacing(owner, "elsewhere"))
	check(t, err)
	wantError(t, project.checkGenerated(), "install.sh")

	check(t, project.Generate())
	check(t, project.checkGenerated())
	for _, name := range identityBearers {
		if text := read(t, project.source(name)); strings.Contains(text, owner) || !strings.Contains(text, "elsewhere") {
			t.Errorf("%s did not move", name)
		}
	}
}

func TestBadIdentityIsRefused(t *testing.T) {
	for cause, edit := range map[string]func(string) string{
		`"it's MIT"`:         replacing(`"MIT"`, `"it's MIT"`),
		`one is ""`:          replacing(`"MIT"`, `""`),
		`unknown field "lic`: replacing(`"license"`, `"licence"`),
		"releases must":      replacing("https://", "http://"),
		"not an RSA key":     replacing(`"publicKey": ""`, `"publicKey": "AAAA"`),
	} {
		_, err := scratchProject(t, edit)
		wantError(t, err, cause)
	}
}

func TestReleaseNeedsTheTrustedKey(t *testing.T) {
	project, err := scratchProject(t, replacing())
	check(t, err)
	newKey := func() string {
		holder := Project{StageDir: filepath.Join(t.TempDir(), "stage")}
		_, err := holder.throwawayKey()
		check(t, err)
		return holder.StageDir + "-key.pem"
	}
	ours, another := newKey(), newKey()
	stage := func(key string) error {
		t.Setenv(SigningKeyVariable, key)
		return project.Stage("1.0.0", false)
	}
	wantError(t, stage(""), "must be signed")
	wantError(t, stage(project.source("go.mod")), "not an unencrypted")
	wantError(t, stage(ours), "no public key yet")

	check(t, project.Trust(ours))
	project, err = Open(project.Root)
	check(t, err)
	wantError(t, stage(another), "does not match")

	t.Setenv(SigningKeyVariable, ours)
	check(t, project.Sign(project.source("go.mod"), project.source("go.mod.sig"), false))
	trusted, err := project.PublicKeyPEM()
	check(t, err)
	if trusted == "" || !strings.Contains(read(t, project.source("install.sh")), trusted) {
		t.Error("install.sh does not hold the trusted key")
	}
}

func TestVersions(t *testing.T) {
	for version, python := range map[string]string{"1.2.3": "1.2.3", "0.10.0-rc2": "0.10.0rc2", "1.0.0-alpha1": "1.0.0a1", "1.0.0-beta3": "1.0.0b3"} {
		check(t, checkVersion(version))
		if got := (manifestData{Version: version}).PythonVersion(); got != python {
			t.Errorf("%s is %s in Python, want %s", version, got, python)
		}
	}
	for _, version := range []string{"1.2", "1.02.3", "1.2.3-rc.1", "1.2.3-nightly", "1.2.3+build"} {
		wantError(t, checkVersion(version), "tag v1.2.3")
	}
}

func TestManualCoversNestedCommands(t *testing.T) {
	helps := map[string]string{
		"--help":            "Usage:\n  program [command]\n\nAvailable Commands:\n  agents  Manage\n  help    Help\n\nFlags:\n  -h, --help",
		"agents --help":     "Available Commands:\n  add  Add one",
		"agents add --help": ".starts like a request, in C:\\tools",
	}
	page, err := manualPage(Identity{}, "1.0.0", func(args ...string) (string, error) {
		help, known := helps[strings.Join(args, " ")]
		if !known {
			t.Errorf("asked for %q", args)
		}
		return help, nil
	})
	check(t, err)
	if want := ".SS agents add\n.nf\n" + `\&.starts like a request, in C:\etools`; !strings.Contains(page, want) {
		t.Errorf("the page lacks %q:\n%s", want, page)
	}
}

func TestTermsComeFromTheBundledRevision(t *testing.T) {
	repository := t.TempDir()
	git := func(args ...string) string {
		text, err := output(repository, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, "git", append([]string{"-c", "user.name=t", "-c", "user.email=t@localhost"}, args...)...)
		check(t, err)
		return strings.TrimSpace(text)
	}
	git("init")
	for _, terms := range []string{"the terms then", "the terms now"} {
		check(t, writeFile(filepath.Join(repository, "LICENSE.md"), []byte(terms), 0o644))
		check(t, writeFile(filepath.Join(repository, "README.md"), []byte("no terms"), 0o644))
		git("add", ".")
		git("commit", "-m", terms)
	}
	terms, err := upstream{URL: repository, Revision: git("rev-parse", "HEAD~")}.fetchTerms()
	check(t, err)
	if terms != "the terms then\n" {
		t.Errorf("got %q", terms)
	}
	_, err = upstream{URL: repository, Revision: "v9"}.fetchTerms()
	wantError(t, err, "fetch the licence")
	wantError(t, notices{}.addFolder("unlicensed", t.TempDir()), "no licence file")
}

func TestFinishNeedsEveryArchive(t *testing.T) {
	project, err := Open("../../..")
	check(t, err)
	project.DistDir = t.TempDir()
	wantError(t, project.Finish(), "run goreleaser first")
	check(t, writeFile(project.dist("metadata.json"), []byte(`{"version": "1.0.0"}`), 0o644))
	check(t, writeFile(project.dist("checksums.txt"), append(bytes.Repeat([]byte("0"), 64), "  "+project.Platforms[0].Archive()...), 0o644))
	wantError(t, project.Finish(), "checksums.txt does not list")
}

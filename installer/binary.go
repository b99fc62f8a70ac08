package installer

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"
)

type binaryCopy struct{ from, to string }

func (b binaryCopy) run() error {
	source, err := os.Open(b.from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := makeDirs(missingDirs(filepath.Dir(b.to))); err != nil {
		return err
	}
	return writeAtomically(b.to, source, writeOptions{mode: 0o755, sync: true, beforeRename: func() error { return moveRunningBinaryAside(b.to) }})
}

func (in *Installer) binaryIn(dir string) string {
	if in.host.OS == "windows" {
		return filepath.Join(dir, program+".exe")
	}
	return filepath.Join(dir, program)
}

// binaryDir is where a binary of our own belongs.
func (p *plan) binaryDir(flag string, from origin) string {
	switch {
	case flag != "":
		return p.host.Abs(flag)
	case from.channel == script:
		return filepath.Dir(p.executable)
	case p.declared.Dir != "":
		home := p.host
		home.WorkDir = home.Home
		return home.Abs(p.declared.Dir)
	default:
		return cmp.Or(p.receipt.Dir, filepath.Join(p.host.Home, ".local", "bin"))
	}
}

// placeBinary settles the command for `install`. A binary that a package manager owns stays where it is.
func (p *plan) placeBinary(o Options) error {
	from := p.origin()
	dir := p.binaryDir(o.Dir, from)
	if o.LeavesPath != nil {
		p.receipt.LeavesPath = *o.LeavesPath
	}
	p.release(func(owner string) bool { return owner == shimOwner })
	switch placed := p.binaryIn(dir); {
	case o.SkipBinary && o.Dir != "" && exists(placed):
		return p.useCommand(placed)
	case o.SkipBinary && from.isTransient() && !exists(placed):
		return fmt.Errorf("this binary is in a temporary %s cache, which agents cannot rely on; leave out --skip-binary", from.channel)
	case o.SkipBinary:
		return p.findBinary()
	case from.isManaged() && !o.ForceBinary:
		if o.Dir != "" {
			p.note("This binary was installed with %s, so --dir was not used; --force-binary copies it anyway.", from.channel)
		}
		p.receipt.Dir, p.receipt.From = "", ""
		return p.useOrigin(from)
	}
	p.putOnPath(dir, p.mayModifyPath(o))
	return p.copyBinary(dir, from, o.Force || o.ForceBinary)
}

// findBinary settles the command without placing a binary, unless the only one is in a temporary cache.
func (p *plan) findBinary() error {
	from := p.origin()
	dir := p.binaryDir("", from)
	switch placed := p.binaryIn(dir); {
	case exists(placed) && (from.isTransient() || p.receipt.Dir != ""):
		return p.useCommand(placed)
	case from.isTransient():
		return p.copyBinary(dir, from, false)
	default:
		return p.useOrigin(from)
	}
}

func (p *plan) copyBinary(dir string, from origin, force bool) error {
	to := p.binaryIn(dir)
	if former := p.binaryIn(p.receipt.Dir); p.receipt.Dir != "" && exists(former) && realPath(former) != realPath(to) {
		p.note("The copy at %s stays, and gets no more updates; delete it once nothing runs it.", former)
	}
	p.receipt.Dir = dir
	if realPath(to) == p.executable {
		return p.useCommand(to)
	}
	if info, err := os.Lstat(to); err == nil && info.Mode()&fs.ModeSymlink != 0 && !force {
		return fmt.Errorf("%s is a link to another copy, perhaps a package manager's; pass --force to replace it, or choose a --dir", to)
	}
	p.receipt.From = from.channel
	if force || !sameContent(p.executable, to) {
		p.binary = &binaryCopy{from: p.executable, to: to}
	}
	return p.useCommand(to)
}

// provideBareName places the binary if a repository's entries need its name and PATH lacks it.
// Shell files belong to user scope, and stay as they are.
func (p *plan) provideBareName(o Options) error {
	isNeeded := slices.ContainsFunc(p.declared.targets(), func(t target) bool { return !p.declared.shapeOf(t.ID).choosesProgram() })
	if o.Check || (o.Dir == "" && (!isNeeded || len(p.host.LookPath(program)) > 0)) {
		return nil
	}
	from := p.origin()
	dir := p.binaryDir(o.Dir, from)
	places := !o.SkipBinary && (!from.isManaged() || o.ForceBinary)
	if (!places || !p.isOnPath(dir)) && len(p.host.LookPath(program)) == 0 {
		p.note("The entries start %s by its name, which is not on your PATH; `%s` puts it there.", program, p.shell().Line(p.executable, "install", "--skip-config"))
	}
	if !places {
		return nil
	}
	return p.copyBinary(dir, from, o.Force || o.ForceBinary)
}

func (p *plan) useOrigin(from origin) error {
	if from.needsShim {
		p.touched[shimOwner] = true
		p.claim(claim{Item: p.shimItem(from.command), owner: shimOwner, installing: true})
	}
	return p.useCommand(from.command)
}

func (p *plan) useCommand(command string) error {
	if !utf8.ValidString(command) {
		return fmt.Errorf("the path %q is not valid UTF-8, so no config can hold it; choose another folder with --dir", command)
	}
	p.command, p.receipt.Command = command, command
	return nil
}

func sameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	dataA, errA := os.ReadFile(a)
	dataB, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(dataA, dataB)
}

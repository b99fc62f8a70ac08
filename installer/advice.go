package installer

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

const latestURL = releasesURL + "/latest/download/"

// packageCommands is how a package manager updates and removes the program.
func (in *Installer) packageCommands(c channel) (update, remove string) {
	toolDir, _, _ := versionedPath(in.executable)
	tool := in.shell().Quote(filepath.Base(toolDir))
	file := program + "-linux-" + runtime.GOARCH + "." + string(c)
	download := "curl -fsSLO " + latestURL + file + "\n"
	switch c {
	case npm:
		return "npm install -g " + npmPackage + "@latest", "npm uninstall -g " + npmPackage
	case npx:
		return "npx -y " + npmPackage + "@latest install --refresh", ""
	case pip:
		return "pip install --upgrade " + pypiPackage, "pip uninstall " + pypiPackage
	case pipx:
		return "pipx upgrade " + pypiPackage, "pipx uninstall " + pypiPackage
	case pipxRun:
		return "pipx run --no-cache " + pypiPackage + " install --refresh", ""
	case uv:
		return "uv tool upgrade " + pypiPackage, "uv tool uninstall " + pypiPackage
	case uvx:
		return "uvx " + pypiPackage + "@latest install --refresh", "uv cache clean " + pypiPackage
	case homebrew:
		return "brew upgrade " + homebrewFormula, "brew uninstall " + homebrewFormula
	case scoop:
		return "scoop update " + filepath.Base(scoopApp), "scoop uninstall " + filepath.Base(scoopApp)
	case winget:
		return "winget upgrade --id " + wingetPackage, "winget uninstall --id " + wingetPackage
	case chocolatey:
		return "choco upgrade " + chocolateyPackage, "choco uninstall " + chocolateyPackage
	case aur:
		return "yay -S " + aurPackage, "sudo pacman -R " + aurPackage
	case deb:
		return download + "sudo dpkg -i " + file, "sudo dpkg -r " + linuxPackage
	case rpm:
		return download + "sudo rpm -U " + file, "sudo rpm -e " + linuxPackage
	case apk:
		return download + "sudo apk add --allow-untrusted " + file, "sudo apk del " + linuxPackage
	case goInstall:
		return "go install " + modulePath + "/cmd/" + program + "@latest", ""
	case mise:
		// Its folders do not spell a tool as its commands do.
		return "mise upgrade", "mise unuse --global TOOL  # as `mise ls` names it"
	case asdf:
		return "asdf install " + tool + " latest\nasdf set --home " + tool + " latest", "asdf plugin remove " + tool
	case nix:
		return "nix profile upgrade " + program + "  # or rebuild the configuration that lists it", "nix profile remove " + program
	default:
		return "", ""
	}
}

// installation is the copy that `update` and `uninstall` speak of.
type installation struct {
	origin
	// ownBinary is a binary that no package manager will remove, or empty.
	ownBinary string
}

func (in *Installer) installation(dir string) installation {
	found := installation{origin: in.origin()}
	// Advice must not depend on a receipt, so one that cannot be read counts as none.
	r, err := in.loadReceipt()
	if err != nil {
		r = &receipt{}
	}
	switch {
	case dir != "":
		found = installation{origin{channel: manual}, in.binaryIn(in.host.Abs(dir))}
	case r.Dir != "" && found.channel != script && exists(in.binaryIn(r.Dir)):
		found.ownBinary = in.binaryIn(r.Dir)
		if from := (origin{channel: r.From}); found.channel == manual && from.isTransient() {
			found.origin = from
		}
	case found.channel == manual, found.channel == script, found.channel == goInstall:
		found.ownBinary = in.executable
	}
	return found
}

func (in *Installer) shell() agents.Shell {
	if in.host.OS == "windows" {
		return agents.PowerShell
	}
	return agents.POSIX
}

// PrintUpdate prints the commands that update this installation. It changes nothing.
func (in *Installer) PrintUpdate() {
	found := in.installation("")
	update, _ := in.packageCommands(found.channel)
	if update == "" {
		update = in.scriptCommand(filepath.Dir(found.ownBinary))
	}
	fmt.Fprintf(in.out, "# Nothing was changed. To update (install method: %s), run:\n%s\n", found.channel, update)
	if found.isManaged() {
		fmt.Fprintf(in.out, "\n# Then refresh the agents' instructions and hooks. Your choices and indexes are kept.\n%s install -y --refresh\n", program)
	}
}

func (in *Installer) scriptCommand(dir string) string {
	beside, quote := in.scriptIn(dir), in.shell().Quote
	switch {
	case in.host.OS == "windows" && exists(beside):
		return "powershell -ExecutionPolicy Bypass -File " + quote(beside)
	case in.host.OS == "windows":
		return "& ([scriptblock]::Create((irm " + latestURL + "install.ps1))) --dir " + quote(dir) + " --refresh"
	case exists(beside):
		return "sh " + quote(beside)
	default:
		return "curl -fsSL " + latestURL + "install.sh | sh -s -- --dir " + quote(dir) + " --refresh"
	}
}

// PrintUninstall prints the commands that remove this installation, or the one in dir. It changes nothing.
func (in *Installer) PrintUninstall(dir string) {
	found := in.installation(dir)
	update, remove := in.packageCommands(found.channel)
	self := program
	if found.isTransient() && update != "" {
		self = strings.TrimSuffix(strings.Replace(update, "@latest", "", 1), " install --refresh")
	} else if len(in.host.LookPath(program)) == 0 {
		self = in.shell().Line(in.executable)
	}
	fmt.Fprintf(in.out, "# Nothing was changed. To uninstall (install method: %s), run these in order.\n", found.channel)
	fmt.Fprintf(in.out, "\n# Save your memories and decision records, while the program is still there:\n%s notes export --output %s\n",
		self, in.shell().Quote(filepath.Join(in.host.Home, "codebase-memory-notes.json")))
	fmt.Fprintf(in.out, "\n# Take it out of every agent, and off PATH. Set-ups in repositories stay:\n%s agents remove --all\n", self)
	if remove != "" {
		fmt.Fprintf(in.out, "\n# Remove the package:\n%s\n", remove)
	}
	if found.ownBinary != "" {
		in.printDeletion("Remove the binary", found.ownBinary, false)
		if beside := in.scriptIn(filepath.Dir(found.ownBinary)); exists(beside) {
			in.printDeletion("Remove the install script", beside, false)
		}
	}
	in.printDeletion("Delete the indexes, which can be rebuilt", in.engine.CacheDir, true)
	fmt.Fprintf(in.out, "\n# Your memories, decision records, settings and backups cannot. To delete them too, take out the # below%s.\n# %s\n",
		chosenFolderWarning(in.engine.DataDir), strings.ReplaceAll(in.deletion(in.engine.DataDir, true), "\n", "\n# "))
}

func (in *Installer) printDeletion(purpose, path string, isDir bool) {
	if isDir {
		purpose += chosenFolderWarning(path)
	}
	fmt.Fprintf(in.out, "\n# %s:\n%s\n", purpose, in.deletion(path, isDir))
}

func chosenFolderWarning(dir string) string {
	if filepath.Base(dir) == program {
		return ""
	}
	return " (you chose this folder: check that it holds nothing else)"
}

func (in *Installer) deletion(path string, isDir bool) string {
	command := "rm "
	switch {
	case in.host.OS == "windows" && isDir:
		command = "Remove-Item -Recurse -LiteralPath "
	case in.host.OS == "windows":
		command = "Remove-Item -LiteralPath "
	case isDir:
		command = "rm -rf "
	}
	return command + in.shell().Quote(path)
}

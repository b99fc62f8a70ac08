package agents

import (
	"path/filepath"
	"slices"
	"strings"
)

// The user folders of VS Code and its forks, apart from that of the desktop build: those of the
// servers that run over SSH, in WSL and in containers, and those of the Flatpaks.
var (
	vsCodeHomes = []location{
		"~/.vscode-server/data/User", "~/.vscode-remote/data/User", "posix:~/.local/share/code-server/User",
		"linux:~/.var/app/com.visualstudio.code/config/Code/User",
	}
	insidersHomes = []location{
		"~/.vscode-server-insiders/data/User", "linux:~/.var/app/com.visualstudio.code.insiders/config/Code - Insiders/User",
	}
	codiumHomes = []location{"~/.vscodium-server/data/User", "linux:~/.var/app/com.vscodium.codium/config/VSCodium/User"}
	forkHomes   = []location{
		"$app/Code - Insiders/User", "$app/VSCodium/User", "$app/Code - OSS/User", "$app/Cursor/User", "$app/Windsurf/User", "$app/Trae/User",
		"~/.cursor-server/data/User", "~/.windsurf-server/data/User", "~/.trae-server/data/User",
	}
)

// extensionHomes lists the folders of an extension in every editor but the desktop build of VS Code.
func extensionHomes(id string) (homes []location) {
	for _, editor := range slices.Concat(vsCodeHomes, insidersHomes, codiumHomes, forkHomes) {
		homes = append(homes, editor.below("globalStorage/"+id))
	}
	return homes
}

// inEachHome gives a locator for each of the agent's homes that exists, or for its root if none does.
func (l locator) inEachHome() (found []locator) {
	for _, home := range l.agent.homes {
		if path := l.find(home).path; exists(path) {
			there := l
			there.root = path
			found = append(found, there)
		}
	}
	if len(found) == 0 || exists(l.find(l.agent.root).path) {
		return append([]locator{l}, found...)
	}
	return found
}

// FlatpakHost is where a Flatpak sees the system's /usr.
const FlatpakHost = "/run/host"

// seenFromHome respells the server's command for an agent that runs in a Flatpak, which has a /usr of its own.
func (l locator) seenFromHome(s Setup) Setup {
	isFlatpak := strings.HasPrefix(l.root, filepath.Join(l.Home, ".var", "app"))
	if isFlatpak && len(s.Server) > 0 && strings.HasPrefix(s.Server[0], "/usr/") {
		s.Server = slices.Concat([]string{FlatpakHost + s.Server[0]}, s.Server[1:])
	}
	return s
}

// vsCodePathSetting reads a path that an extension takes from the settings of the editor that it is in.
func vsCodePathSetting(key string) func(locator) string {
	return func(l locator) string { return l.pathSetting("$root/../../settings.json", JSON, key) }
}

// Package paths says where the program keeps its files.
package paths

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const program = "codebase-memory-mcp"

// Cache is the folder of everything that can be rebuilt.
func Cache() (string, error) {
	return locate("CBM_CACHE_DIR", func(home string) string {
		return filepath.Join(home, ".cache", program)
	})
}

// Data is the folder of what users wrote, which no reset touches.
func Data() (string, error) {
	return locate("CBM_DATA_DIR", func(home string) string {
		switch runtime.GOOS {
		case "darwin":
			return filepath.Join(home, "Library", "Application Support", program)
		case "windows":
			return filepath.Join(cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), program)
		default:
			return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), program)
		}
	})
}

// UserConfig is the hand-written file that holds extra_extensions for every repository.
func UserConfig() (string, error) {
	dir, err := locate("XDG_CONFIG_HOME", func(home string) string { return filepath.Join(home, ".config") })
	return filepath.Join(dir, program, "config.json"), err
}

func locate(variable string, belowHome func(home string) string) (string, error) {
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; set it, or set %s", err, variable)
	}
	return belowHome(home), nil
}

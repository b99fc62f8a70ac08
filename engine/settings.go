package engine

import (
	"log/slog"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/settings"
)

// Setting is one key of the configuration, with its current value.
type Setting struct{ Key, Value, Default, Help string }

// Settings returns every setting.
func Settings() ([]Setting, error) {
	importFormerSettings()
	stored, err := settings.Load()
	all := make([]Setting, len(settings.Keys))
	for i, key := range settings.Keys {
		all[i] = Setting{Key: key.Name, Value: stored.Get(key.Name), Default: key.Default, Help: key.Help}
	}
	return all, err
}

// GetSetting returns one setting's value. The error for an unknown key has close matches.
func GetSetting(name string) (string, error) {
	key, err := settings.Find(name)
	if err != nil {
		return "", err
	}
	importFormerSettings()
	stored, err := settings.Load()
	return stored.Get(key.Name), err
}

// SetSetting checks a value and stores it. Running servers follow it.
func SetSetting(name, value string) error {
	importFormerSettings()
	return settings.Set(name, value)
}

// ResetSetting brings back a setting's default.
func ResetSetting(name string) error {
	importFormerSettings()
	return settings.Reset(name)
}

// AllowedRoots lists the folders that AllowRoot has recorded.
func AllowedRoots() ([]string, error) {
	stored, err := settings.Load()
	return stored.AllowedRoots, err
}

// importFormerSettings takes over the C program's valid settings, as long as this program has stored none.
func importFormerSettings() {
	if stored, err := settings.Load(); err != nil || stored.Format != 0 {
		return
	}
	former := notes.FormerSettings()
	if len(former) == 0 {
		return
	}
	err := settings.Change(func(stored *settings.Settings) {
		for _, key := range settings.Keys {
			if value, err := key.Check(former[key.Name]); err == nil && !stored.IsSet(key.Name) {
				stored.Values[key.Name] = value
			}
		}
	})
	if err != nil {
		slog.Warn("the C program's settings were not imported", "error", err)
	}
}

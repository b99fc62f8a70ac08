package joins

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// settings has what is known of the values of settings, by their relaxed names.
type settings struct {
	// inFiles has, for each folder that holds settings files at any depth, the value in the plainest of them.
	inFiles map[scopedName]storedValue
	// defaults has those that code gives, and a Hole where it gives several.
	defaults map[string]string
}

type storedValue struct {
	// text is a Hole where equally plain files disagree.
	text string
	// nameLength is that of the file's name. A profile's is longer than that of the file which it overrides.
	nameLength int
}

func settingsOf(stored []signals.Setting, templates []string) settings {
	all := settings{map[scopedName]storedValue{}, map[string]string{}}
	for _, s := range stored {
		value := storedValue{s.Value, len(path.Base(s.File))}
		for scope := range scopesOf(s.File) {
			key := scopedName{scope, settingKey(s.Key)}
			if known, ok := all.inFiles[key]; !ok || value.nameLength < known.nameLength {
				all.inFiles[key] = value
			} else if value.nameLength == known.nameLength && value != known {
				all.inFiles[key] = storedValue{graph.Hole, known.nameLength}
			}
		}
	}
	for _, template := range templates {
		graph.FillSlots(template, func(p graph.OpenPart) string {
			if known, ok := all.defaults[p.Setting]; hasDefault(p) && ok && known != p.Fallback {
				all.defaults[p.Setting] = graph.Hole
			} else if hasDefault(p) {
				all.defaults[p.Setting] = p.Fallback
			}
			return ""
		})
	}
	return all
}

func settingKey(name string) string { return facts.RelaxedKey(strings.ReplaceAll(name, ":", ".")) }

func hasDefault(p graph.OpenPart) bool { return p.Fallback != graph.Hole && p.Fallback != "" }

// fill gives each setting of a template its value in the nearest settings file, or else the default that other code agrees on.
func (all settings) fill(template, file string) string {
	return graph.FillSlots(template, func(p graph.OpenPart) string {
		for scope := range scopesOf(file) {
			if value, ok := all.inFiles[scopedName{scope, settingKey(p.Setting)}]; ok && value.text != graph.Hole {
				return graph.Setting(p.Setting, value.text)
			}
		}
		if value, ok := all.defaults[p.Setting]; ok && !hasDefault(p) {
			p.Fallback = value
		}
		return p.String()
	})
}

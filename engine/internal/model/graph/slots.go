package graph

import "strings"

// A template is a string with slots. A slot stands for a part that another place decides, and keeps
// the key by which that part is asked for, and the text to fall back on.
const (
	slotStart    = "\x01"
	slotFallback = "\x02"
	slotEnd      = "\x03"
	// settingMark starts the key of a slot that a setting fills.
	settingMark = "$"
)

// Slot is a part that the callers of a function decide. Callees are the names by which they know that
// function, and the argument is a position, with a dot and a name after it for an entry of a record.
func Slot(callees []string, argument, fallback string) string {
	return slot(strings.Join(callees, ",")+" "+argument, fallback)
}

// Setting is a part that is read from the environment or from a configuration file.
func Setting(name, fallback string) string { return slot(settingMark+name, fallback) }

func slot(key, fallback string) string {
	return slotStart + key + slotFallback + WithoutSlots(fallback) + slotEnd
}

// OpenPart is a slot or a setting.
type OpenPart struct {
	Callees            []string
	Argument, Fallback string
	// Setting is the name of a setting, which has no Callees and no Argument.
	Setting string
}

// String spells the part as a template does.
func (p OpenPart) String() string {
	if p.Setting != "" {
		return Setting(p.Setting, p.Fallback)
	}
	return Slot(p.Callees, p.Argument, p.Fallback)
}

// FillSlots replaces each slot and setting of a template. One that was cut short becomes a Hole.
func FillSlots(template string, value func(OpenPart) string) string {
	if !strings.Contains(template, slotStart) {
		return template
	}
	var filled strings.Builder
	for i, piece := range strings.Split(template, slotStart) {
		inside, after, closed := strings.Cut(piece, slotEnd)
		switch {
		case i == 0:
			filled.WriteString(piece)
		case closed:
			filled.WriteString(value(parsePart(inside)) + after)
		default:
			filled.WriteString(Hole)
		}
	}
	return filled.String()
}

func parsePart(inside string) OpenPart {
	key, fallback, _ := strings.Cut(inside, slotFallback)
	if name, isSetting := strings.CutPrefix(key, settingMark); isSetting {
		return OpenPart{Setting: name, Fallback: fallback}
	}
	callees, argument, _ := strings.Cut(key, " ")
	return OpenPart{Callees: strings.Split(callees, ","), Argument: argument, Fallback: fallback}
}

// SolePart returns the slot or setting that is the whole of a template.
func SolePart(template string) (OpenPart, bool) {
	inside, starts := strings.CutPrefix(template, slotStart)
	inside, after, closed := strings.Cut(inside, slotEnd)
	if !starts || !closed || after != "" {
		return OpenPart{}, false
	}
	return parsePart(inside), true
}

// WithoutSlots takes each setting at its default, and leaves a Hole for what callers decide.
func WithoutSlots(template string) string {
	return FillSlots(template, func(p OpenPart) string {
		if p.Setting != "" {
			return p.Fallback
		}
		return Hole
	})
}

// Arguments holds the templates that one call passes, by a slot's Argument.
type Arguments map[string]string

// Fill gives a slot its value. It takes its fallback where the call passes nothing for it.
func (a Arguments) Fill(p OpenPart) string {
	if value, passed := a[p.Argument]; passed {
		return value
	}
	position, entry, _ := strings.Cut(p.Argument, ".")
	record, passed := a[position]
	if outer, ok := SolePart(record); ok && outer.Setting == "" && !strings.Contains(outer.Argument, ".") {
		return Slot(outer.Callees, outer.Argument+"."+entry, p.Fallback) // the caller hands on a record of its own caller's
	} else if passed {
		return Hole
	}
	return p.Fallback
}

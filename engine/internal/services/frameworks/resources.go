package frameworks

import (
	"slices"
	"strings"
)

// resourceAction is one of the actions that Laravel and Rails give a resource.
type resourceAction struct {
	name, method, suffix string
	member, isForm       bool
}

func resourceActions(newName, newSuffix, createName string) []resourceAction {
	return []resourceAction{
		{"index", "GET", "", false, false}, {newName, "GET", newSuffix, false, true}, {createName, "POST", "", false, false},
		{"show", "GET", "", true, false}, {"edit", "GET", "edit", true, true},
		{"update", "PUT", "", true, false}, {"update", "PATCH", "", true, false}, {"destroy", "DELETE", "", true, false},
	}
}

// chosen tells whether an action passes lists of the only ones and of exceptions.
func (a resourceAction) chosen(only, except []node) bool {
	listed := func(lists []node) bool {
		return slices.ContainsFunc(lists, func(list node) bool { return slices.Contains(list.constants(), a.name) })
	}
	return (!slices.ContainsFunc(only, node.exists) || listed(only)) && !listed(except)
}

func singular(name string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"uses", "us"}, {"xes", "x"}, {"ches", "ch"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return name
}

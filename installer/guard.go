package installer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// grantWords mark the keys by which agents are told to trust, allow or try out something.
var grantWords = []string{"trust", "allow", "approv", "permission", "consent", "sandbox", "experiment", "feature", "yolo"}

var errNotConfined = errors.New("the edit would change more than our own entry, so it was not made; please report this")

// checkConfined is the last word before a write. It parses the old and the new bytes afresh, and
// refuses if they differ anywhere outside our items, or if an item would grant anything.
func (j *fileJob) checkConfined() error {
	if kind := j.tasks[0].Kind; kind == agents.File || kind == setupKind {
		return nil
	}
	for _, t := range j.tasks {
		if err := checkGrantsNothing(t.Item); err != nil && !t.unwanted {
			return err
		}
	}
	before, err := j.foreignPart(j.before.data)
	if err != nil {
		return err
	}
	if after, err := j.foreignPart(j.after.data); err != nil || !edit.Same(before, after) {
		return errNotConfined
	}
	return nil
}

// checkGrantsNothing refuses an item with a key by which an agent would be told to trust something.
func checkGrantsNothing(item agents.Item) error {
	if item.Kind == agents.File || item.Kind == agents.Block || item.Kind == setupKind {
		return nil
	}
	for _, key := range slices.Concat(item.Key, keysWithin(decodeValue(item.Value))) {
		if isGrant(key) {
			return fmt.Errorf("the setting %q is the user's to make, and is never written", key)
		}
	}
	return nil
}

func isGrant(key string) bool {
	return slices.ContainsFunc(grantWords, func(word string) bool { return strings.Contains(strings.ToLower(key), word) })
}

// grants reports a change that we never make, and that a lock file therefore cannot have us undo.
func (c fieldChange) grants() bool { return len(c.Field) > 0 && isGrant(c.Field[0]) }

func keysWithin(value any) (keys []string) {
	for _, key := range sortedKeys(value) {
		member, _ := edit.Lookup(value, edit.Keys(key))
		keys = append(keys, key)
		// The names of variables are for the server, and grant nothing in the agent.
		if !slices.Contains(envKeys, key) {
			keys = append(keys, keysWithin(member)...)
		}
	}
	for _, item := range listAt(value, nil) {
		keys = append(keys, keysWithin(item)...)
	}
	return keys
}

// foreignPart is the meaning of the file without our items.
func (j *fileJob) foreignPart(data []byte) (any, error) {
	document, err := edit.Parse(edit.Syntax(j.format), data, edit.Traces{})
	if err != nil {
		return nil, err
	}
	if j.format == agents.Text {
		return j.foreignWords(document), nil
	}
	root, _ := document.Get(nil)
	root = j.withoutBookkeeping(root)
	var listed []any
	for _, t := range j.tasks {
		for _, path := range t.find(root) {
			root = edit.Without(root, path)
		}
		if t.Kind == agents.Listed {
			// A lone string and a list of it mean the same.
			if lone := stringAt(root, t.key()...); lone != "" {
				listed = append(listed, lone)
			}
			listed, root = append(listed, listAt(root, t.key())...), edit.Without(root, t.key())
		}
	}
	for _, t := range j.tasks {
		root = edit.Pruned(root, t.key())
	}
	return []any{root, listed}, nil
}

func (j *fileJob) foreignWords(document *edit.Document) []string {
	for _, t := range j.tasks {
		e := editor{&fileJob{}, document, task{claim: claim{Item: t.Item, unwanted: true}, written: t.written}}
		e.settleBlock()
	}
	return strings.Fields(strings.TrimPrefix(string(document.Bytes()), "\uFEFF"))
}

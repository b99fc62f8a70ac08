package installer

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// editor does one task in a file that we share with the user.
type editor struct {
	job      *fileJob
	document *edit.Document
	task
}

func (e *editor) run() error {
	if e.inherited {
		e.adoptFromBackup()
	}
	switch {
	case e.Kind == agents.Block:
		e.settleBlock()
		return nil
	case e.Kind == setupKind:
		return e.settleDeclaration()
	case e.Kind == agents.Hook && e.unwanted:
		return e.takeOutHook()
	case e.Kind == agents.Hook:
		return e.putHook()
	case e.Kind == agents.Listed && e.unwanted:
		return e.deleteAll(e.find(e.root()))
	case e.Kind == agents.Listed:
		if current, _ := e.document.Get(e.key()); len(e.find(e.root())) > 0 || current == e.value() {
			return nil
		}
		return e.document.Append(e.key(), e.Value)
	case e.unwanted:
		return e.takeOutServer()
	default:
		return e.putServer()
	}
}

func (e *editor) root() any {
	root, _ := e.document.Get(nil)
	return root
}

func (e *editor) deleteAll(paths []edit.Path) error {
	for _, path := range paths {
		if err := e.document.Delete(path); err != nil {
			return err
		}
	}
	return nil
}

func (t task) key() edit.Path { return edit.Keys(t.Key...) }

func (t task) value() any { return decodeValue(t.Value) }

// decodeValue reads an item's value, which the registry or the receipt wrote. Anything else is nil.
func decodeValue(json string) any {
	value, _ := edit.Decode(json)
	return value
}

// find lists the places where the item stands, last first, so that they can be deleted in turn.
func (t task) find(root any) (paths []edit.Path) {
	switch t.Kind {
	case agents.Hook:
		paths = t.findHooks(root)
	case agents.Listed:
		for i, item := range listAt(root, t.key()) {
			if edit.Same(item, t.value()) {
				paths = append(paths, t.key().To(i))
			}
		}
	default:
		if path, _, found := t.server(root); found {
			paths = append(paths, path)
		}
	}
	slices.Reverse(paths)
	return paths
}

func listAt(root any, path edit.Path) []any {
	value, _ := edit.Lookup(root, path)
	list, _ := value.([]any)
	return list
}

func stringAt(root any, path ...any) string {
	value, _ := edit.Lookup(root, path)
	text, _ := value.(string)
	return text
}

func sortedKeys(value any) []string {
	members, _ := value.(map[string]any)
	return sortedNames(members)
}

func (t task) markers() edit.Markers {
	if t.Part == pathPart {
		return edit.Markers{Start: "# >>> " + program + " PATH >>>", End: "# <<< " + program + " PATH <<<"}
	}
	return edit.Markers{Start: "<!-- " + program + ":start -->", End: "<!-- " + program + ":end -->"}
}

func (e *editor) settleBlock() {
	body, found := e.document.Block(e.markers())
	// Without a receipt the block is the C program's, or ours from another machine.
	isEdited := found && e.written != "" && body != e.written && body != e.Value
	ours := e.Value + e.written
	if !isEdited {
		ours += body
	}
	switch {
	case e.unwanted:
		e.document.DeleteBlock(e.markers(), ours)
		if isEdited {
			e.job.keep("the lines that you wrote inside our block stay")
		}
	case isEdited && !e.job.overwrites:
		e.job.keep("you changed our block; delete it if you no longer want your version")
		e.job.rememberWritten(e.task)
	case !found && e.MaxBytes > 0 && len(e.document.Bytes())+e.blockSize() > e.MaxBytes:
		e.job.keep("our instructions would take it past the %d bytes that the agent reads", e.MaxBytes)
		e.job.rememberWritten(e.task)
	default:
		e.document.SetBlock(e.markers(), e.Value, ours)
	}
}

// blockSize allows for the markers, the blank line and CRLF.
func (t task) blockSize() int {
	block := "\n\n" + t.markers().Start + "\n" + t.Value + t.markers().End + "\n"
	return len(block) + strings.Count(block, "\n")
}

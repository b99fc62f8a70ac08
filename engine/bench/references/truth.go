package references

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"
)

// symbol is a name and the file:line of its declaration. In a truth file, "?" for that marks a name that the compiler could not resolve.
type symbol struct{ name, at string }

// truth has the file:line of each use of each symbol.
type truth struct {
	uses map[symbol]map[string]bool
	// files are those that the compiler read.
	files map[string]bool
}

func newTruth() *truth { return &truth{map[symbol]map[string]bool{}, map[string]bool{}} }

func splitPlace(place string) (file string, line int) {
	at := strings.LastIndexByte(place, ':')
	line, _ = strconv.Atoi(place[at+1:])
	return place[:max(at, 0)], line
}

func (t *truth) add(s symbol, use string) {
	file, _ := splitPlace(use)
	t.files[file] = true
	if use == s.at {
		return
	}
	if t.uses[s] == nil {
		t.uses[s] = map[string]bool{}
	}
	t.uses[s][use] = true
}

// judges tells whether the compiler has a verdict on a name on a line.
func (t *truth) judges(name, place string) bool {
	file, _ := splitPlace(place)
	return t.files[file] && !t.uses[symbol{name, "?"}][place]
}

func (t *truth) symbols() []symbol {
	all := slices.SortedFunc(maps.Keys(t.uses), func(a, b symbol) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.name, b.name)) })
	return slices.DeleteFunc(all, func(s symbol) bool { return s.at == "?" })
}

// position is the declaration's file:line:column. The column is that of the name's first match.
func (s symbol) position(root string) string {
	line := sourceLine(root, s.at)
	column := 1
	name, typeFirst := regexp.QuoteMeta(s.name), ""
	if !strings.Contains(s.at, ".go:") {
		typeFirst = `(?:` + name + `[?>]* )?` // a member may have the name of its type
	}
	if match := regexp.MustCompile(`(?:^|[^\w$])` + typeFirst + `(` + name + `)(?:$|[^\w$])`).FindStringSubmatchIndex(line); match != nil {
		column += utf8.RuneCountInString(line[:match[2]])
	}
	return s.at + ":" + strconv.Itoa(column)
}

func sourceLine(root, place string) string {
	file, number := splitPlace(place)
	data, _ := os.ReadFile(filepath.Join(root, file))
	if lines := strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n"); number >= 1 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

// readTruth reads rows of a name, its declaration and one use, with tabs between them.
func readTruth(path string) (*truth, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t := newTruth()
	for row := range strings.Lines(string(data)) {
		cells := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(cells) != 3 {
			return nil, fmt.Errorf("%s: a row must have a name, a declaration and a use: %q", path, row)
		}
		t.add(symbol{cells[0], cells[1]}, cells[2])
	}
	return t, nil
}

func loadGo(root string) ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Dir: root, Mode: packages.LoadSyntax, Tests: true}, "./...")
}

// goTruth has the uses, in tests too, of a module's package-level names, fields and methods.
func goTruth(root string) (*truth, error) {
	loaded, err := loadGo(root)
	if err != nil {
		return nil, err
	}
	t := newTruth()
	for _, pkg := range loaded {
		place := func(pos token.Pos) string {
			at := pkg.Fset.PositionFor(pos, false)
			if below, err := filepath.Rel(root, at.Filename); err == nil && filepath.IsLocal(below) {
				return filepath.ToSlash(below) + ":" + strconv.Itoa(at.Line)
			}
			return ""
		}
		for _, file := range pkg.Syntax {
			t.add(symbol{at: place(file.Pos())}, place(file.Pos()))
		}
		for id, object := range pkg.TypesInfo.Uses {
			if !isSymbol(object) {
				continue
			}
			if at, use := place(object.Pos()), place(id.Pos()); at != "" && use != "" {
				t.add(symbol{object.Name(), at}, use)
			}
		}
	}
	return t, nil
}

func isSymbol(object types.Object) bool {
	if _, isLabel := object.(*types.Label); isLabel || object.Pkg() == nil {
		return false
	}
	return object.Parent() == nil || object.Parent() == object.Pkg().Scope()
}

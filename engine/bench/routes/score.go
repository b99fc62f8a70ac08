package routes

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// route is a method and a path, without its parameters' names or a final slash.
type route struct{ method, path string }

var (
	parameter = regexp.MustCompile(`\{[^/]*\}|<[^/]*>|\[[^/]*\]|[:*][^/]*`)
	// origin is the scheme and host of an address, either of which may be a {variable}.
	origin = regexp.MustCompile(`^[^/]*//[^/]*`)
)

// newRoute also spells an optional segment one way, as Rails turns /(x) into (/x).
func newRoute(method, path string) route {
	path = parameter.ReplaceAllString(strings.ReplaceAll(path, "(/", "/("), "{}")
	return route{strings.ToUpper(method), "/" + strings.Trim(strings.ReplaceAll(path, "//", "/"), "/")}
}

func readTruth(file string) ([]route, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	parse := parseList
	if slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(file)) {
		parse = parseOpenAPI
	}
	routes, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(routes) == 0 {
		return nil, fmt.Errorf("%s lists no route, so there is nothing to score", file)
	}
	return routes, nil
}

func parseList(data []byte) (routes []route, err error) {
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) == 1 {
			return nil, fmt.Errorf("%q is not a method and a path", fields[0])
		} else if len(fields) > 1 {
			routes = append(routes, newRoute(fields[0], fields[1]))
		}
	}
	return routes, nil
}

func parseOpenAPI(data []byte) (routes []route, err error) {
	var document struct {
		BasePath string `yaml:"basePath"`
		Servers  []struct{ URL string }
		Paths    map[string]map[string]any
	}
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	if len(document.Servers) > 0 {
		document.BasePath = origin.ReplaceAllString(document.Servers[0].URL, "")
	}
	for path, item := range document.Paths {
		for method := range strings.FieldsSeq("get post put patch delete head options trace") {
			if item[method] != nil {
				routes = append(routes, newRoute(method, strings.TrimSuffix(document.BasePath, "/")+path))
			}
		}
	}
	return routes, nil
}

type result struct {
	found, truth  int
	wrong, missed []route
}

// score counts a route for any method as right, and as finding them all, where the truth has some on its path.
func score(truth, found []route) result {
	fits := func(f, t route) bool {
		return f.path == t.path && (f.method == t.method || f.method == graph.AnyMethod)
	}
	truth, found = distinct(truth), distinct(found)
	return result{
		found: len(found), truth: len(truth),
		wrong: slices.DeleteFunc(slices.Clone(found), func(f route) bool {
			return slices.ContainsFunc(truth, func(t route) bool { return fits(f, t) })
		}),
		missed: slices.DeleteFunc(slices.Clone(truth), func(t route) bool {
			return slices.ContainsFunc(found, func(f route) bool { return fits(f, t) })
		}),
	}
}

func distinct(routes []route) []route {
	byText := map[string]route{}
	for _, r := range routes {
		byText[r.path+" "+r.method] = r
	}
	var sorted []route
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		sorted = append(sorted, byText[text])
	}
	return sorted
}

func (r result) String() string {
	var text strings.Builder
	for _, w := range r.wrong {
		fmt.Fprintln(&text, "wrong", w.method, w.path)
	}
	for _, m := range r.missed {
		fmt.Fprintln(&text, "missed", m.method, m.path)
	}
	// Rounding down keeps a score that is short of a bar from looking as if it met it.
	share := func(bad, all int) string {
		return fmt.Sprintf("%.2f (%d/%d)", float64(100*(all-bad)/max(all, 1))/100, all-bad, all)
	}
	fmt.Fprintln(&text, "precision", share(len(r.wrong), r.found), "recall", share(len(r.missed), r.truth))
	return text.String()
}

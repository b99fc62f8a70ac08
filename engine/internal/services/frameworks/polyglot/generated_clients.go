package polyglot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	for _, family := range []string{scan.Go, scan.Python, scan.JavaScript, scan.JVM} {
		scan.Register(func() scan.Framework {
			return scan.Framework{Name: "OpenAPI Generator", Kind: scan.Clients, Family: family, File: generatedRequests}
		})
	}
}

// generatedRequests reads the calls by which each operation hands its path and method to the client's own runtime.
func generatedRequests(s *scan.Scan) {
	for c := range s.CallsNamed("call_api", "param_serialize", "invokeAPI", "buildCall", "prepareRequest", "request") {
		args := c.Items()
		if c.Name == "request" {
			if !c.Arg(0).Is(facts.List) || !c.Arg(0).Keyword("path").Present() || !c.Receiver().Plain().Is(facts.Self) {
				continue
			}
			args = []scan.Node{c.Arg(0).Keyword("path"), c.Arg(0).Keyword("method")}
		}
		path, method := "", ""
		for _, arg := range args {
			text := withoutReplacements(arg).Text()
			if verb := strings.ToUpper(arg.MethodTemplate("")); slices.Contains(scan.HTTPMethods, verb) {
				method = cmp.Or(method, verb)
			} else if strings.HasPrefix(strings.TrimPrefix(text, graph.Hole), "/") {
				path = cmp.Or(path, text)
			}
		}
		if path != "" && method != "" {
			c.RequestText(method, "", path)
		}
	}
	for c := range s.CallsNamed("URL") {
		if c.Arg(0).HolderName() == "localVarPath" {
			c.RequestText(methodOfOperation(c), "", withoutReplacements(c.Arg(0)).Text())
		}
	}
}

// withoutReplacements is the path before its parameters are put in.
func withoutReplacements(path scan.Node) scan.Node {
	for range scan.MaxSteps {
		if plain := path.Plain(); plain.IsCall() && scan.HasWord("replace replaceAll", plain.LastName()) {
			path = plain.Receiver()
		}
	}
	return path
}

// methodOfOperation finds the options that the generator for Axios writes a few lines below a path.
func methodOfOperation(c scan.Call) string {
	const furthest = 200
	for later := range c.Next(furthest) {
		options := later.Receiver()
		if later.From == c.From && options.HolderName() == "localVarRequestOptions" {
			return options.Plain().Keyword("method").MethodTemplate(graph.AnyMethod)
		}
	}
	return graph.AnyMethod
}

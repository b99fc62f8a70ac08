package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() {
	register(
		environmentReader("os", goFamily, "Getenv LookupEnv", "os", "syscall"),
		environmentReader("os", python, "getenv get setdefault pop __getitem__", "os.getenv", "os.environ"),
		environmentReader("System", jvm, "getenv get getOrDefault", "java.lang.System.getenv", "System.getenv"),
		environmentReader("Environment", dotnet, "GetEnvironmentVariable", "System.Environment", "Environment"),
		environmentReader("std::env", rust, "var var_os env option_env", "std.env", "env", "!.env", "!.option_env", "dotenv.var", "dotenvy.var"),
		environmentReader("getenv", php, "getenv env", "getenv", "env"),
		environmentReader("getenv", cFamily, "getenv secure_getenv", "getenv", "secure_getenv", "std.getenv"),
		environmentReader("ENV", ruby, "[] fetch key? include?", "ENV"),
		environmentReader("Deno.env", script, "get has", "Deno.env"),
		settingsReader("@nestjs/config", script, "get getOrThrow", "@nestjs/config"),
		settingsReader("django-environ, environs and decouple", python, anyName, "environ", "environs", "decouple", "starlette.config"),
		settingsReader("IConfiguration", dotnet, "GetValue", "Microsoft.Extensions.Configuration", "IConfiguration"),
		processEnv, springValues, pydanticSettings,
	)
}

// environmentReader is for calls whose first argument is the variable's name.
func environmentReader(name, family, calls string, packages ...string) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Environment, Family: family, Packages: packages, Calls: rules{calls: func(c call) {
			c.readsVariable(c.arg(0).template())
		}}}
	}
}

// settingsReader is for a library that also reads files, so that only a name in capitals is taken for a variable.
func settingsReader(name, family, calls string, packages ...string) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Environment, Family: family, Packages: packages, Calls: rules{calls: func(c call) {
			if variable := c.arg(0).text(); looksLikeVariable(variable) {
				c.readsVariable(variable)
			}
		}}}
	}
}

func processEnv() Framework {
	packages := []string{"process.env", "node:process.env", "Bun.env"}
	return Framework{Name: "process.env", Kind: Environment, Family: script, File: func(s *scan) {
		for _, ref := range s.file.Refs {
			read := s.at(s.file, ref.Expr)
			if ref.Kind != facts.ReadRef || !read.is(facts.Member) {
				continue
			}
			holder := read.to(read.expr().X)
			if holder.holderName() == "env" && (holder.receiver().lastName() == "meta" || slices.Contains(packages, holder.external())) {
				call{node: read, from: s.own(ref.From), line: int(ref.Line)}.readsVariable(read.keyTemplate(s.own(ref.From)))
			}
		}
	}}
}

// keyTemplate is a member's name or, for object[key], the slot of the parameter that is the key.
func (n node) keyTemplate(around facts.Symbol) string {
	key, isComputed := strings.CutPrefix(n.expr().Text, "[")
	if !isComputed {
		return key
	}
	position := slices.IndexFunc(n.file.ParamsOf(around.Get()), func(p facts.Param) bool { return p.Name+"]" == key })
	if position < 0 {
		return graph.Hole
	}
	return graph.Slot(n.calleeNames(around), argumentKey(position, ""), graph.Hole)
}

func springValues() Framework {
	return Framework{Name: "Spring", Kind: Environment, Family: jvm, Packages: []string{"org.springframework.beans.factory.annotation"}, Decorators: rules{
		"Value": func(c call) {
			for _, property := range springProperty().FindAllStringSubmatch(c.arg(0).text(), -1) {
				if looksLikeVariable(property[1]) {
					c.readsVariable(property[1])
				}
			}
		},
	}}
}

// pydanticSettings fills each field of a class from the variable of its name.
func pydanticSettings() Framework {
	return Framework{Name: "pydantic-settings", Kind: Environment, Family: python, File: func(s *scan) {
		if !s.imports("pydantic", "pydantic_settings") {
			return
		}
		for field := range s.defs {
			d, class := field.Get(), s.parentOf(field)
			if d.Label != graph.Field || d.Type == 0 || d.Name == "model_config" || d.Name[0] == '_' {
				continue
			}
			if _, bases := s.Ancestors(class); slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, ".BaseSettings") }) {
				value := s.at(s.file, d.Value)
				name, isAliased := value.named("validation_alias", "alias", "env").constant()
				if !isAliased {
					name = s.variablePrefix(class) + d.Name
				}
				call{node: value, from: field, line: s.lineOf(field)}.readsVariable(strings.ToUpper(name))
			}
		}
	}}
}

// variablePrefix is in a class's model_config or, before Pydantic 2, in its inner class Config.
func (s *scan) variablePrefix(class facts.Symbol) string {
	for d := range s.defs {
		switch value := s.at(s.file, d.Get().Value); {
		case d.Get().Name == "model_config" && s.parentOf(d) == class:
			return value.named("env_prefix").text()
		case d.Get().Name == "env_prefix" && s.parentOf(s.parentOf(d)) == class:
			return value.text()
		}
	}
	return ""
}

func (c call) readsVariable(template string) {
	if template != "" && template != graph.Hole {
		c.signal(graph.EnvironmentSignal, template, c.from, c.line, graph.NewProps().Text("role", graph.Uses))
	}
}

package polyglot

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.Register(
		environmentReader("os", scan.Go, "Getenv LookupEnv", "os", "syscall"),
		environmentReader("os", scan.Python, "getenv get setdefault pop __getitem__", "os.getenv", "os.environ"),
		environmentReader("System", scan.JVM, "getenv get getOrDefault", "java.lang.System.getenv", "System.getenv"),
		environmentReader("Environment", scan.DotNet, "GetEnvironmentVariable", "System.Environment", "Environment"),
		environmentReader("std::env", scan.Rust, "var var_os env option_env", "std.env", "env", "!.env", "!.option_env", "dotenv.var", "dotenvy.var"),
		environmentReader("getenv", scan.PHP, "getenv env", "getenv", "env"),
		environmentReader("getenv", scan.C, "getenv secure_getenv", "getenv", "secure_getenv", "std.getenv"),
		environmentReader("ENV", scan.Ruby, "[] fetch key? include?", "ENV"),
		environmentReader("Deno.env", scan.JavaScript, "get has", "Deno.env"),
		settingsReader("@nestjs/config", scan.JavaScript, "get getOrThrow", "@nestjs/config"),
		settingsReader("django-environ, environs and decouple", scan.Python, scan.AnyName, "environ", "environs", "decouple", "starlette.config"),
		settingsReader("IConfiguration", scan.DotNet, "GetValue", "Microsoft.Extensions.Configuration", "IConfiguration"),
		processEnv, springValues, pydanticSettings,
	)
}

// environmentReader is for calls whose first argument is the variable's name.
func environmentReader(name, family, calls string, packages ...string) func() scan.Framework {
	return func() scan.Framework {
		return scan.Framework{Name: name, Kind: scan.Environment, Family: family, Packages: packages, Calls: scan.Rules{calls: func(c scan.Call) {
			readsVariable(c, c.Arg(0).Template())
		}}}
	}
}

// settingsReader is for a library that also reads files, so that only a name in capitals is taken for a variable.
func settingsReader(name, family, calls string, packages ...string) func() scan.Framework {
	return func() scan.Framework {
		return scan.Framework{Name: name, Kind: scan.Environment, Family: family, Packages: packages, Calls: scan.Rules{calls: func(c scan.Call) {
			if variable := c.Arg(0).Text(); scan.LooksLikeVariable(variable) {
				readsVariable(c, variable)
			}
		}}}
	}
}

func processEnv() scan.Framework {
	packages := []string{"process.env", "node:process.env", "Bun.env"}
	return scan.Framework{Name: "process.env", Kind: scan.Environment, Family: scan.JavaScript, File: func(s *scan.Scan) {
		for _, ref := range s.File.Refs {
			read := s.At(s.File, ref.Expr)
			if ref.Kind != facts.ReadRef || !read.Is(facts.Member) {
				continue
			}
			holder := read.To(read.Expr().X)
			if holder.HolderName() == "env" && (holder.Receiver().LastName() == "meta" || slices.Contains(packages, holder.ExternalName())) {
				readsVariable(scan.Call{Node: read, From: s.Own(ref.From), Line: int(ref.Line)}, read.KeyTemplate(s.Own(ref.From)))
			}
		}
	}}
}

func springValues() scan.Framework {
	return scan.Framework{Name: "Spring", Kind: scan.Environment, Family: scan.JVM, Packages: []string{"org.springframework.beans.factory.annotation"}, Decorators: scan.Rules{
		"Value": func(c scan.Call) {
			for _, property := range scan.SpringProperty().FindAllStringSubmatch(c.Arg(0).Text(), -1) {
				if scan.LooksLikeVariable(property[1]) {
					readsVariable(c, property[1])
				}
			}
		},
	}}
}

// pydanticSettings fills each field of a class from the variable of its name.
func pydanticSettings() scan.Framework {
	return scan.Framework{Name: "pydantic-settings", Kind: scan.Environment, Family: scan.Python, File: func(s *scan.Scan) {
		if !s.ImportsAny("pydantic", "pydantic_settings") {
			return
		}
		for field := range s.Defs {
			d, class := field.Get(), s.ParentOf(field)
			if d.Label != graph.Field || d.Type == 0 || d.Name == "model_config" || d.Name[0] == '_' {
				continue
			}
			if _, bases := s.Ancestors(class); slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, ".BaseSettings") }) {
				value := s.At(s.File, d.Value)
				name, isAliased := value.Keyword("validation_alias", "alias", "env").Constant()
				if !isAliased {
					name = variablePrefix(s, class) + d.Name
				}
				readsVariable(scan.Call{Node: value, From: field, Line: s.LineOf(field)}, strings.ToUpper(name))
			}
		}
	}}
}

// variablePrefix is in a class's model_config or, before Pydantic 2, in its inner class Config.
func variablePrefix(s *scan.Scan, class facts.Symbol) string {
	for d := range s.Defs {
		switch value := s.At(s.File, d.Get().Value); {
		case d.Get().Name == "model_config" && s.ParentOf(d) == class:
			return value.Keyword("env_prefix").Text()
		case d.Get().Name == "env_prefix" && s.ParentOf(s.ParentOf(d)) == class:
			return value.Text()
		}
	}
	return ""
}

func readsVariable(c scan.Call, template string) {
	if template != "" && template != graph.Hole {
		c.Send(c.From, c.Line, &signals.Environment{Name: template, Role: signals.Uses})
	}
}

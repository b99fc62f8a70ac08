package runners

import "strings"

func init() {
	register(&runner{
		languages: []string{"csharp"},
		find: func(r Repository, test Test) ([]string, string, bool) {
			project, ok := nearest(r, test.Path, "*.csproj")
			return []string{"dotnet", "test", operand(project)}, ".", ok
		},
		arguments: func(tests []Test) []string {
			const contains = "FullyQualifiedName~"
			return []string{"--filter", contains + strings.Join(classes(tests), "|"+contains)}
		},
	})
}

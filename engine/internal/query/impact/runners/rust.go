package runners

import (
	"slices"
	"strings"
)

func init() {
	register(&runner{
		languages: []string{"rust"},
		find: func(r Repository, test Test) ([]string, string, bool) {
			return []string{"cargo", "test"}, projectOf(r, test.Path, "Cargo.toml"), true
		},
		// Each file directly in tests is a target of its own. Which target any other belongs to, only the build knows.
		arguments: func(tests []Test) (arguments []string) {
			if slices.ContainsFunc(tests, func(t Test) bool { return !strings.HasPrefix(t.Path, "tests/") || strings.Count(t.Path, "/") > 1 }) {
				return nil
			}
			for _, test := range tests {
				arguments = append(arguments, "--test="+stem(test.Path))
			}
			return arguments
		},
	})
}

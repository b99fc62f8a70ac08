package runners

import (
	"path"
	"slices"
)

func init() {
	register(&runner{
		languages: []string{"go"}, takesFolders: true, all: []string{"./..."},
		find: func(r Repository, test Test) ([]string, string, bool) {
			return []string{"go", "test"}, projectOf(r, test.Path, "go.mod"), true
		},
		arguments: func(tests []Test) (packages []string) {
			for _, test := range tests {
				name := "./" + test.Path + "/..."
				if path.Ext(test.Path) == ".go" {
					name = "./" + path.Dir(test.Path)
				}
				if name == "./." {
					name = "."
				}
				if !slices.Contains(packages, name) {
					packages = append(packages, name)
				}
			}
			return packages
		},
	})
}

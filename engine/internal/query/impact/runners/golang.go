package runners

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func init() {
	register(&runner{
		languages: []string{"go"}, takesFolders: true, all: []string{"./..."},
		find: func(r Repository, test Test) ([]string, string, bool) {
			return append([]string{"go", "test"}, buildTags(r.Text(test.Path))...), projectOf(r, test.Path, "go.mod"), true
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

var (
	buildLine = regexp.MustCompile(`(?m)^//go:build (.*)`)
	buildTerm = regexp.MustCompile(`!\([^)]*\)|!?[\w.]+`)
	// toolchainTags are set by the go command, or keep a file out on purpose.
	toolchainTags = strings.Fields("aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris unix wasip1 windows zos " +
		"386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm cgo gc gccgo race msan asan ignore")
)

// buildTags is the option without which go test would pass over a file, and still succeed.
func buildTags(text string) []string {
	header, _, _ := strings.Cut(text, "\npackage ")
	line := buildLine.FindStringSubmatch(header)
	if line == nil {
		return nil
	}
	tags := slices.DeleteFunc(buildTerm.FindAllString(line[1], -1), func(tag string) bool {
		return tag[0] == '!' || strings.Contains(tag, ".") || slices.Contains(toolchainTags, tag)
	})
	if len(tags) == 0 {
		return nil
	}
	return []string{"-tags=" + strings.Join(tags, ",")}
}

package runners

import (
	"path"
	"regexp"
	"strings"
)

func init() {
	php := []string{"php"}
	register(
		&runner{languages: php, arguments: paths, takesFolders: true, find: func(r Repository, test Test) ([]string, string, bool) {
			folder := projectOf(r, test.Path, "composer.json")
			return []string{"vendor/bin/pest"}, folder, strings.Contains(r.Text(path.Join(folder, "composer.json")), `"pestphp/pest"`)
		}},
		&runner{
			languages: php,
			find: func(r Repository, test Test) ([]string, string, bool) {
				return []string{"vendor/bin/phpunit"}, projectOf(r, test.Path, "phpunit.xml*", "composer.json"), true
			},
			// Older versions run only the first of several files, without a word.
			arguments: func(tests []Test) []string {
				names := classes(tests)
				for i, name := range names {
					names[i] = regexp.QuoteMeta(name)
				}
				return []string{"--filter", `/\b(` + strings.Join(names, "|") + `)::/`}
			},
		},
	)
}

package runners

import "strings"

func init() {
	ruby := []string{"ruby"}
	register(
		&runner{languages: ruby, arguments: paths, takesFolders: true, find: func(r Repository, test Test) ([]string, string, bool) {
			start, folder := bundled(r, test, "rspec")
			return start, folder, strings.HasSuffix(test.Path, "_spec.rb")
		}},
		&runner{languages: ruby, arguments: paths, takesFolders: true, find: func(r Repository, test Test) ([]string, string, bool) {
			folder := projectOf(r, test.Path, "Gemfile")
			return []string{"bin/rails", "test"}, folder, has(r, folder, "bin/rails")
		}},
		// Minitest has no program of its own: it runs what has been loaded.
		&runner{languages: ruby, arguments: paths, all: []string{"test"}, takesFolders: true, find: func(r Repository, test Test) ([]string, string, bool) {
			const load = `ARGV.flat_map { |a| File.directory?(a) ? Dir["#{a}/**/{test_*,*_test}.rb"] : a }.each { |f| require File.expand_path(f) }`
			start, folder := bundled(r, test, "ruby", "-Ilib", "-Itest", "-e", load)
			return start, folder, true
		}},
	)
}

func bundled(r Repository, test Test, words ...string) (start []string, folder string) {
	if folder = projectOf(r, test.Path, "Gemfile"); has(r, folder, "Gemfile") {
		start = []string{"bundle", "exec"}
	}
	return append(start, words...), folder
}

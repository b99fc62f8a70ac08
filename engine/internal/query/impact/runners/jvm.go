package runners

import (
	"path"
	"strings"
)

func init() {
	jvm := []string{"java", "kotlin", "groovy", "scala"}
	register(
		&runner{languages: jvm, find: findMaven, arguments: func(tests []Test) []string {
			// Without the second option, a module that has none of the tests fails the build.
			return []string{"-Dtest=" + strings.Join(classes(tests), ","), "-Dsurefire.failIfNoSpecifiedTests=false"}
		}},
		&runner{languages: jvm, find: findGradle, arguments: func(tests []Test) (arguments []string) {
			for _, name := range classes(tests) {
				arguments = append(arguments, "--tests", name)
			}
			return arguments
		}},
	)
}

var buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts"}

// findMaven starts at the top module, so that the others are built from their source.
func findMaven(r Repository, test Test) ([]string, string, bool) {
	build, _ := nearest(r, test.Path, buildFiles...)
	if path.Base(build) != "pom.xml" {
		return nil, "", false
	}
	top := path.Dir(build)
	for _, folder := range above(build) {
		if has(r, folder, "pom.xml") {
			top = folder
		}
	}
	if has(r, top, "mvnw") {
		return []string{"./mvnw", "test"}, top, true
	}
	return []string{"mvn", "test"}, top, true
}

// findGradle gives each module a command, since a filter that matches nothing in a module fails the build.
func findGradle(r Repository, test Test) ([]string, string, bool) {
	build, ok := nearest(r, test.Path, buildFiles...)
	if !ok {
		return nil, "", false
	}
	top, program := path.Dir(build), "gradle"
	if settings, ok := nearest(r, build, "settings.gradle", "settings.gradle.kts"); ok {
		top = path.Dir(settings)
	}
	if has(r, top, "gradlew") {
		program = "./gradlew"
	}
	if module := path.Dir(build); module != top {
		return []string{program, "-p", operand(below(top, module)), "test"}, top, true
	}
	return []string{program, "test"}, top, true
}

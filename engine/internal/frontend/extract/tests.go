package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var (
	// testOnlyFolders mean the same wherever they are. testFolders may also be a package or a part of a route.
	testOnlyFolders = []string{"__tests__", "__mocks__", "testdata"}
	testFolders     = []string{"test", "tests", "e2e"}
	specFolders     = []string{"spec", "specs"}

	jvmExtensions    = []string{".java", ".kt", ".scala", ".groovy"}
	scriptExtensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro"}
	// In these languages a file is named after its class or subject, which may well be a blood test.
	namedAfterSubject = slices.Concat(jvmExtensions, scriptExtensions, []string{".cs", ".vb", ".php", ".rb", ".py", ".swift", ".dart", ".rs", ".ex"})

	// testSigns are what a file holds that uses a test framework, in lower case.
	testSigns = []string{
		"@test", "junit", "testng", "kotest", "scalatest", "munit", "spock.", "specs2", "testcase", "unittest", "pytest", "def test", "def setup",
		"xunit", "nunit", "[fact", "[theory", "[test", "phpunit", "function test", "rspec", "minitest", "test_helper", "spec_helper", "rails_helper",
		"xctest", "import testing", "package:test", "flutter_test", "exunit", "cfg(test)", "::test]", "deno.test", "node:test", "vitest", "jest",
		"describe(", "describe '", `describe "`, "expect(", "\ntest(", "\nit(", "assertequal", "assert_equal", "assertthat", "assert.",
	}
)

// isTest goes by the layout that builds and frameworks prescribe, and where that leaves it open, by what the file uses.
func isTest(filePath, source string) bool {
	extension := strings.ToLower(path.Ext(filePath))
	folders := strings.Split(path.Dir(filePath), "/")
	deployed := deployedFrom(folders, filePath, extension)
	usesFramework := func() bool {
		text := strings.ToLower(source)
		return slices.ContainsFunc(testSigns, func(sign string) bool { return strings.Contains(text, sign) })
	}
	for i, folder := range folders {
		name := strings.ToLower(folder)
		switch {
		case slices.Contains(testOnlyFolders, name):
			return true
		case i >= deployed:
		case slices.Contains(testFolders, name) || strings.HasSuffix(name, ".tests") || isTestSourceSet(folders, i):
			return true
		case slices.Contains(specFolders, name) && (holdsSpecs(folders, i, extension) || usesFramework()):
			return true
		}
	}
	isDeployed := deployed < len(folders)
	stem := strings.TrimSuffix(path.Base(filePath), path.Ext(filePath))
	_, isNamedSo := graph.TestedStem(filePath)
	switch {
	case slices.Contains(scriptExtensions, extension) && (strings.HasSuffix(stem, ".test") || strings.HasSuffix(stem, ".spec")):
		return true
	case isDeployed && slices.Contains(jvmExtensions, extension):
		return false
	case isDeployed:
		isInTestFolder := slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(testFolders, strings.ToLower(folder)) })
		return (isNamedSo || isInTestFolder) && usesFramework()
	}
	return isNamedSo && (!slices.Contains(namedAfterSubject, extension) || usesFramework())
}

// deployedFrom is the position of the folder below which a build ships everything; the number of folders when there is none.
func deployedFrom(folders []string, filePath, extension string) int {
	stem := strings.TrimSuffix(path.Base(filePath), path.Ext(filePath))
	isScript := slices.Contains(scriptExtensions, extension)
	for i, folder := range folders {
		parent := ""
		if i > 0 {
			parent = folders[i-1]
		}
		switch {
		case slices.Contains(jvmExtensions, extension) && parent == "src" && (folder == "main" || strings.HasSuffix(folder, "Main")),
			(extension == ".rb" || extension == ".php") && folder == "app",
			extension == ".swift" && folder == "Sources",
			isScript && (folder == "pages" || folder == "routes" || (folder == "api" && parent == "server")),
			isScript && folder == "app" && slices.Contains([]string{"route", "page", "layout", "loading", "error"}, stem):
			return i
		}
	}
	return len(folders)
}

// isTestSourceSet holds for Gradle's src/androidTest, src/integrationTest and src/testFixtures.
func isTestSourceSet(folders []string, at int) bool {
	name := folders[at]
	return at > 0 && folders[at-1] == "src" && name[0] >= 'a' && (strings.HasSuffix(name, "Test") || name == "testFixtures")
}

// holdsSpecs tells the folder of RSpec, Jasmine or Busted from a package or a specification.
func holdsSpecs(folders []string, at int, extension string) bool {
	if at+1 < len(folders) && slices.Contains([]string{"fixtures", "support", "helpers"}, folders[at+1]) {
		return true
	}
	isSpecLanguage := extension == ".rb" || extension == ".lua" || extension == ".cr"
	return (isSpecLanguage && !slices.Contains(folders[:at], "lib")) || (at == 0 && slices.Contains(scriptExtensions, extension))
}

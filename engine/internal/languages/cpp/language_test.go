package cpp

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/c"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/c/lex"
)

func TestMarkers(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", Language, CUDA, c.Language) }

func TestHeadersAreSettledByContent(t *testing.T) {
	catalog := extract.NewCatalog(Language, c.Language, c.ObjectiveC)
	for source, want := range map[string]string{
		"int f(void);\n": "c",
		"struct class *c;\nstruct a {\n\tclass *x;\n};\n":  "c",
		"/*\nclass A {};\n*/\n":                            "c",
		"#ifdef __cplusplus\nnamespace a {\n#endif\n":      "c",
		"static void f(void) { asm(\"\" :: \"r\"(1)); }\n": "c",
		"class A;\n":                  "cpp",
		"template <class T> T f();\n": "cpp",
		"void f(std::string s);\n":    "cpp",
		"@class B;\n@interface A : NSObject\n- (void)f;\n@end": "objective-c",
	} {
		if got := catalog.Detect("a.h", source).Name; got != want {
			t.Errorf("%q is taken for %s, not %s", source, got, want)
		}
	}
}

func FuzzMaskKeepsLinesAndLength(f *testing.F) {
	for _, source := range enginetest.SourcesIn(f, "testdata/*.txtar") {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		var file lex.File
		file.Scan(source, 1, lex.CPlusPlus)
		masked, _ := mask(&file)
		for i := range len(source) {
			if len(masked) != len(source) || (masked[i] == '\n') != (source[i] == '\n') {
				t.Fatalf("byte %d moved", i)
			}
		}
	})
}

package outlined

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/deploy"

var _ = declare(func() *language {
	return &language{
		Name: "json", Title: "JSON",
		Aliases: "jsonc", Extensions: ".json .jsonc .jsonld .webmanifest .avsc .code-workspace .code-snippets .sublime-project .sublime-settings .webapp", Filenames: ".babelrc .eslintrc .prettierrc .swcrc .jshintrc .releaserc .stylelintrc",
		Comments: slashComments, Strings: doubleStrings, Blocks: item, FreeForm: true, Data: true, Depth: 1,
		Scanned: deploy.AppSettings,
		Forms: `
			Variable/anywhere/top NAME:STRING :
		`,
	}
})

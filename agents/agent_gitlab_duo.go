package agents

func init() {
	register(Agent{
		ID:           "gitlab-duo",
		Name:         "GitLab Duo CLI",
		Evidence:     vendorDocs,
		root:         "$GLAB_CONFIG_DIR/duo | windows:$app/GitLab/duo | $XDG_CONFIG_HOME/gitlab/duo | ~/.gitlab/duo",
		config:       "$root/mcp.json",
		dialect:      typed,
		project:      ".gitlab/duo/mcp.json",
		instructions: blockIn("$root/chat-rules.md"),
		hooks:        hooks{file: "posix:~/.gitlab/duo/hooks.json", events: []event{sessionStart}, timeout: fiveSeconds},
		repo:         repository{instructions: blockIn(".gitlab/duo/chat-rules.md")},
	})
}

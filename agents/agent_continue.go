package agents

func init() {
	register(Agent{
		ID:             "continue",
		Name:           "Continue",
		Evidence:       vendorDocs,
		detection:      byConfig,
		config:         "?$CBM_CONTINUE_CONFIG_PATH | ?~/.continue/config.yaml",
		dialect:        standard.in(YAML).asList().holding("named", `{"name": NAME, "command": BIN, "args": ARGS}`),
		project:        ".continue/mcpServers/" + ServerName + ".json",
		projectDialect: standard,
		repo:           repository{instructions: ruleIn(".continue/rules"), skills: ".continue/skills"},
	})
}

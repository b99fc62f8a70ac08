package agents

func init() {
	register(Agent{
		ID:           "cline",
		Name:         "Cline CLI",
		Evidence:     ranClient,
		Rejects:      strictJSON,
		root:         "$CLINE_DIR | ~/.cline",
		binaries:     []string{"cline"},
		config:       clineConfig,
		dialect:      standard,
		former:       []location{"$root/mcp.json"},
		instructions: ruleIn("$root/rules"),
		skills:       sharedSkills,
		repo:         repository{instructions: blockIn(agentsFile), skills: ".cline/skills"},
		leftovers:    []location{"$root/hooks/Task*", "$root/hooks/UserPromptSubmit*", "$root/hooks/PreCompact*"},
	})
}

var clineConfig = "$CLINE_MCP_SETTINGS_PATH | " + location("$CLINE_DATA_DIR | $CLINE_DIR/data | ~/.cline/data").below("settings/cline_mcp_settings.json")

package agents

func init() {
	register(Agent{
		ID:           "roo-code",
		Name:         "Roo Code",
		Evidence:     vendorDocs,
		Rejects:      strictJSON,
		root:         "$app/Code/User/globalStorage/rooveterinaryinc.roo-cline",
		config:       "?$CBM_ROO_CONFIG_PATH | $storage/settings/mcp_settings.json | $root/settings/mcp_settings.json",
		dialect:      standard,
		project:      ".roo/mcp.json",
		instructions: ruleIn("~/.roo/rules"),
		skills:       "~/.agents/skills",
		variables:    map[string]func(locator) string{"storage": vsCodePathSetting("roo-cline.customStoragePath")},
		repo:         repository{instructions: ruleIn(".roo/rules"), skills: ".roo/skills"},
		homes:        extensionHomes("rooveterinaryinc.roo-cline"),
		remote:       bearer(`"type": "streamable-http", "url": URL`, "${env:"+TokenVariable+"}"),
	})
}

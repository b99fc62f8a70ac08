package agents

func init() {
	register(Agent{
		ID:        "zoo-code",
		Name:      "Zoo Code",
		Evidence:  vendorDocs,
		root:      "$app/Code/User/globalStorage/zoocodeorganization.zoo-code",
		config:    "$storage/settings/mcp_settings.json | $root/settings/mcp_settings.json",
		dialect:   standard,
		project:   "?.zoo/mcp.json > .roo/mcp.json",
		variables: map[string]func(locator) string{"storage": vsCodePathSetting("zoo-code.customStoragePath")},
		repo:      repository{instructions: ruleIn(".roo/rules"), skills: ".roo/skills"},
		homes:     extensionHomes("zoocodeorganization.zoo-code"),
		remote:    bearer(`"type": "streamable-http", "url": URL`, "${env:"+TokenVariable+"}"),
	})
}

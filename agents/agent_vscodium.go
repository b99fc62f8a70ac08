package agents

func init() {
	register(Agent{
		ID:       "vscodium",
		Name:     "VSCodium",
		Evidence: vendorDocs,
		root:     "$app/VSCodium/User",
		config:   "$root/mcp.json",
		profiles: "$root/profiles/*",
		dialect:  vsCode,
		project:  ".vscode/mcp.json",
		homes:    codiumHomes,
		remote:   bearer(`"type": "http", "url": URL`, "${env:"+TokenVariable+"}"),
	})
}

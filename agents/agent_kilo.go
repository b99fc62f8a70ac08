package agents

func init() {
	register(Agent{
		ID:           "kilo",
		Name:         "Kilo Code",
		Evidence:     vendorDocs,
		root:         "$config/kilo",
		signs:        append(extensionHomes("kilocode.kilo-code"), "$app/Code/User/globalStorage/kilocode.kilo-code"),
		binaries:     []string{"kilo"},
		config:       kiloConfig,
		dialect:      argv,
		project:      ".kilo/kilo.jsonc > .kilo/kilo.json > kilo.jsonc > kilo.json",
		instructions: instructions{file: "$root/rules/codebase-memory.md", isOwn: true, listedIn: setting{kiloConfig, JSON, "instructions"}},
		subagents:    subagents{dir: "$root/agents", render: openCodeMarkdown},
		repo:         repository{instructions: blockIn(agentsFile), skills: ".kilo/skills", subagents: ".kilo/agents"},
		remote:       bearer(`"type": "remote", "url": URL, "oauth": false`, "{env:"+TokenVariable+"}"),
	})
}

const kiloConfig location = "$root/kilo.jsonc > $root/kilo.json"

package agents

func init() {
	register(Agent{
		ID:           "augment",
		Name:         "Augment",
		Evidence:     ranClient,
		Rejects:      JSONExtras{ByteOrderMark: true},
		root:         "~/.augment",
		binaries:     []string{"auggie"},
		config:       "$root/settings.json",
		dialect:      standard,
		instructions: ruleIn("$root/rules"),
		subagents:    subagents{dir: "$root/agents", handoff: true, render: plainSubagents.render},
		hooks: hooks{
			file:         "$root/settings.json",
			events:       []event{sessionStart, {"PostToolUse", "view"}},
			dialect:      "augment",
			timeout:      fiveSecondsMS,
			windowsShell: PowerShell,
			custom:       augmentHooks,
		},
		repo: repository{instructions: ruleIn(".augment/rules"), skills: ".augment/skills", subagents: ".augment/agents"},
	})
}

// augmentHooks goes through a script, as Augment takes a script's path and not a command line.
func augmentHooks(h hookSite) []Item {
	script := ownFile(Hooks, h.find("$root/hooks/cbm-augment.sh").path, "#!/bin/sh\n"+h.command()+"\nexit 0\n")
	if h.OS == "windows" {
		// Without a byte-order mark, Windows PowerShell reads the script in the legacy code page.
		script = ownFile(Hooks, h.find("$root/hooks/cbm-augment.ps1").path, "\uFEFF"+h.command()+"\nexit 0\n")
	}
	script.Executable = true
	// It splits a command at spaces, and on Windows hands a script's path to PowerShell as code.
	command := POSIX.Quote(script.File)
	if h.OS == "windows" {
		command = script.File
		if Cmd.Quote(command) != command {
			command = Cmd.Line("powershell.exe", "-File", script.File)
		}
	}
	return append(h.nested(`"command": `+toJSON(command)), script)
}

package agents

import (
	_ "embed"
	"strings"
)

// Users pay for these texts in every prompt. A test holds their size.
var (
	//go:embed texts/instructions.md
	instructionText string
	//go:embed texts/instructions_cli.md
	cliInstructionText string
	//go:embed texts/SKILL.md
	skillText string
)

// sharedSkills is for agents that read ~/.agents/skills as well as a folder of their own, so that
// one copy serves them all. A copy that is already in their own folder is not doubled.
const sharedSkills location = "?$root/skills > ~/.agents/skills"

// instructions is where an agent looks for standing guidance.
type instructions struct {
	file location
	// isOwn says that the file is ours alone. Otherwise the text goes in a marked block.
	isOwn    bool
	maxBytes int
	// forCLI is for agents without MCP.
	forCLI bool
	// listedIn is a setting that must name the file before the agent reads it.
	listedIn setting
}

type setting struct {
	file   location
	format Format
	key    string
}

func blockIn(file location) instructions { return instructions{file: file} }

func ruleIn(dir location) instructions {
	return instructions{file: dir.below("codebase-memory.md"), isOwn: true}
}

func (l locator) instructionItems(s Setup) []Item {
	in := l.agent.instructions
	file := l.find(in.file).path
	if file == "" {
		return nil
	}
	item := Item{Part: Instructions, Kind: Block, File: file, Format: Text, Value: s.forProfile(instructionText) + l.hiddenRules(file), MaxBytes: in.maxBytes}
	if in.isOwn {
		item.Kind = File
	}
	if in.forCLI {
		item.Value = strings.ReplaceAll(cliInstructionText, "BIN", l.commandLine(PowerShell, s.Program...))
	}
	if in.listedIn.file == "" {
		return []Item{item}
	}
	return []Item{item, {
		Part: Instructions, Kind: Listed, File: l.find(in.listedIn.file).path, Format: in.listedIn.format,
		Key: []string{in.listedIn.key}, Value: toJSON(file),
	}}
}

func (l locator) skillItems(s Setup) []Item {
	file := l.find(l.agent.skills.below("codebase-memory/SKILL.md")).path
	if file == "" {
		return nil
	}
	return []Item{ownFile(Skills, file, s.forProfile(skillText))}
}

// contextFile is the name, or the first of the names, that the user put in place of GEMINI.md or QWEN.md.
func contextFile(l locator) string {
	setting := l.Setting(l.find(l.agent.config).path, JSON, "context", "fileName")
	if names, _ := setting.([]any); len(names) > 0 {
		setting = names[0]
	}
	name, _ := setting.(string)
	return name
}

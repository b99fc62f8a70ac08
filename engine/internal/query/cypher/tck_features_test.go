package cypher

import (
	"regexp"
	"slices"
	"strings"
)

// scenario is a Gherkin scenario, or one example row of an outline.
type scenario struct {
	name  string
	steps []scenarioStep
}

type scenarioStep struct {
	text, document string
	table          [][]string
}

var (
	stepLine      = regexp.MustCompile(`^(?:Given|When|Then|And|But) (.*)`)
	tableCell     = regexp.MustCompile(`((?:\\.|[^|\\])*)\|`)
	cellUnescaper = strings.NewReplacer(`\|`, `|`, `\\`, `\`, `\n`, "\n")
)

// readScenarios reads as much of Gherkin as the TCK uses. An outline's examples are read as one more step.
func readScenarios(feature string) (scenarios []scenario) {
	var blocks []*scenario
	var current *scenarioStep
	inDocument := false
	for raw := range strings.Lines(feature) {
		line := strings.TrimSpace(raw)
		switch match := stepLine.FindStringSubmatch(line); {
		case line == `"""`:
			inDocument = !inDocument
		case inDocument:
			current.document += line + "\n"
		case strings.HasPrefix(line, "Scenario") || strings.HasPrefix(line, "Background:"):
			blocks = append(blocks, &scenario{name: line})
		case match != nil || line == "Examples:":
			if block := blocks[len(blocks)-1]; match != nil {
				block.steps = append(block.steps, scenarioStep{text: match[1]})
			} else {
				block.steps = append(block.steps, scenarioStep{text: line})
			}
			steps := blocks[len(blocks)-1].steps
			current = &steps[len(steps)-1]
		case strings.HasPrefix(line, "|"):
			cells := tableCell.FindAllStringSubmatch(line[1:], -1)
			current.table = append(current.table, mapped(cells, func(cell []string) string { return cellUnescaper.Replace(strings.TrimSpace(cell[1])) }))
		}
	}
	var background []scenarioStep
	for _, block := range blocks {
		if strings.HasPrefix(block.name, "Background:") {
			background = block.steps
		} else {
			scenarios = append(scenarios, scenario{block.name, slices.Concat(background, block.steps)}.examples()...)
		}
	}
	return scenarios
}

func (s scenario) examples() (filled []scenario) {
	first := slices.IndexFunc(s.steps, func(step scenarioStep) bool { return step.text == "Examples:" })
	if first < 0 {
		return []scenario{s}
	}
	for _, examples := range s.steps[first:] {
		for _, row := range examples.table[1:] {
			var pairs []string
			for i, heading := range examples.table[0] {
				pairs = append(pairs, "<"+heading+">", row[i])
			}
			fill := strings.NewReplacer(pairs...).Replace
			filled = append(filled, scenario{s.name + " " + strings.Join(row, " | "), mapped(s.steps[:first], func(step scenarioStep) scenarioStep {
				return scenarioStep{fill(step.text), fill(step.document), mapped(step.table, func(cells []string) []string { return mapped(cells, fill) })}
			})})
		}
	}
	return filled
}

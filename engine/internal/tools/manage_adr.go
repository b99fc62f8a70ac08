package tools

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

type adrArgs struct {
	Project        string         `arg:"project"`
	Mode           string         `arg:"mode" enum:"get,update,sections,set_sections,store=update" default:"get" help:"update replaces the whole document. sections lists its headings. set_sections rewrites only the named sections, and appends those that are new."`
	Content        string         `arg:"content" help:"For update, the document in Markdown. For set_sections, the new sections, each under its heading." brief:"Markdown; for set_sections, just those sections"`
	SectionUpdates map[string]any `arg:"section_updates,hidden" help:"For set_sections, instead of content: an object from each heading to its new text."`
	Sections       map[string]any `arg:"sections,hidden" help:"The same as section_updates."`
}

func init() {
	register(Tool{
		Name: "manage_adr", Effect: Replaces, Profiles: []Profile{Default}, PipesJSON: true,
		Description: "Read or write the project's architecture decision record.",
		Details: "Headings match exactly, letter case included, and a section runs to the next heading of its level or above. " +
			"The record survives re-indexing and `delete_project`. One that the C program holds for the same folder is imported on first use.",
	}, manageADR)
}

const maxDecisionBytes = 4 << 20

func manageADR(c *call, args adrArgs) (*object, error) {
	if err := args.check(); err != nil {
		return nil, failure{err, newObject().set("status", "invalid_arguments")}
	}
	project, err := c.project(args.Project)
	if err != nil {
		return nil, err
	}
	content, err := c.decisions(project)
	if err != nil {
		return nil, err
	}
	if args.writes() {
		return editDecisions(c, notes.Of(project.SharedKey()), args)
	}
	answer := newObject()
	if content == "" {
		answer.set("status", "no_adr").set("adr_hint", "there is no record yet; write one with mode=update")
	}
	if args.Mode == "get" {
		return answer.set("content", block(content)), nil
	}
	headings := []string{}
	for _, heading := range notes.Headings(content) {
		headings = append(headings, heading.String())
	}
	return answer.set("sections", headings), nil
}

func (a adrArgs) writes() bool { return a.Mode == "update" || a.Mode == "set_sections" }

func (a adrArgs) check() error {
	switch named := len(a.SectionUpdates)+len(a.Sections) > 0; {
	case !a.writes() && (a.Content != "" || named):
		return fmt.Errorf("mode=%s saves nothing; pass mode=update or mode=set_sections to write", a.Mode)
	case a.Mode == "update" && named:
		return errors.New("mode=update takes the whole document as content; use mode=set_sections for single sections")
	case a.writes() && strings.TrimSpace(a.Content) == "" && !named:
		return fmt.Errorf("mode=%s needs content; nothing was changed", a.Mode)
	}
	return nil
}

func (a adrArgs) newSections() (sections []notes.Section, err error) {
	if a.Content != "" {
		if sections, err = notes.SplitSections(a.Content); err != nil {
			return nil, err
		}
	}
	for _, named := range []map[string]any{a.SectionUpdates, a.Sections} {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			body, ok := named[name].(string)
			if !ok {
				return nil, fmt.Errorf("section %q: %w", name, mismatch("a string", named[name]))
			}
			sections = append(sections, notes.Section{Name: name, Body: body})
		}
	}
	return sections, nil
}

// apply returns the edited document, and the names of the sections that it did not have.
func (a adrArgs) apply(document string) (_ string, added []string, err error) {
	if a.Mode == "update" {
		return a.Content, nil, nil
	}
	sections, err := a.newSections()
	for i := 0; err == nil && i < len(sections); i++ {
		var isNew bool
		if document, isNew, err = notes.SetSection(document, sections[i]); isNew {
			added = append(added, sections[i].Name)
		}
	}
	return document, added, err
}

func editDecisions(c *call, book notes.Book, args adrArgs) (*object, error) {
	var added []string
	var refusal error
	err := book.EditDecisions(c.ctx, func(document string) (string, error) {
		if document, added, refusal = args.apply(document); refusal == nil && len(document) > maxDecisionBytes {
			refusal = fmt.Errorf("the record would be over the limit of %d MiB; shorten it", maxDecisionBytes>>20)
		}
		return document, refusal
	})
	switch {
	case refusal != nil:
		return nil, failure{fmt.Errorf("%w. Nothing was changed", refusal), newObject().set("status", "invalid_arguments")}
	case err != nil:
		return nil, failure{err, newObject().set("status", "write_error")}
	}
	return newObject().set("status", "updated").setIf("added_sections", added), nil
}

func (c *call) decisions(project *workspace.Project) (string, error) {
	book := notes.Of(project.SharedKey())
	if err := book.ImportDecisions(c.ctx, project.Root); err != nil {
		return "", err
	}
	content, _, err := book.Decisions(c.ctx)
	return content, err
}

func (c *call) hasDecisions(project *workspace.Project) bool {
	content, err := c.decisions(project)
	if err != nil {
		c.notice("the decision record cannot be read: %v", err)
	}
	return content != ""
}

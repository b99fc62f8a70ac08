package tools

import (
	"fmt"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/memories"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

const mostReminders, reminderBytes = 10, 240

// reminders are the memories that come up in an answer about some symbols.
type reminders []memories.Checked

// remind adds the memories that name any of the nodes to an answer.
func (c *call) remind(answer *object, view *workspace.View, ids ...snapshot.NodeID) *object {
	return c.remindersOf(view, eachLine(ids, view.Graph.QualifiedName)).addTo(answer)
}

// remindersOfChange also finds the memories of what a change deleted or renamed.
func (c *call) remindersOfChange(report *impact.Report) reminders {
	if report == nil {
		return nil
	}
	var names []string
	for _, s := range report.Symbols {
		names = append(names, s.QualifiedName, strings.TrimSuffix(s.QualifiedName, s.Name())+s.OldName())
	}
	return c.remindersOf(c.views[0], names)
}

func (c *call) remindersOf(view *workspace.View, qualifiedNames []string) reminders {
	found, err := memories.Naming(c.ctx, view, qualifiedNames)
	if err != nil {
		c.notice("memories are left out, as they cannot be read: %v", err)
	}
	if len(found) > mostReminders {
		c.notice("%d more memories name this; memories lists them", len(found)-mostReminders)
	}
	return page(found, 0, mostReminders)
}

func (r reminders) lines() []string {
	return eachLine(r, func(m memories.Checked) string {
		return clip(strings.Join(strings.Fields(fmt.Sprintf("#%d (%s) %s: %s", m.ID, m.Status, m.Title, m.Text)), " "), reminderBytes)
	})
}

func (r reminders) addTo(answer *object) *object {
	if len(r) == 0 {
		return answer
	}
	records := newRecords("id", "title", "status", "text")
	for _, m := range r {
		records.add(m.ID, m.Title, m.Status.String(), clip(m.Text, reminderBytes))
	}
	return answer.set("memories", either(r.lines(), records))
}

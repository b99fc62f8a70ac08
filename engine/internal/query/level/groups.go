package level

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/network"
)

// findGroups colours the nodes that use each other most, and names each such group by its first members.
func (b *builder) findGroups() {
	const namesOfGroup = 2
	links := make(network.Undirected, len(b.Nodes))
	for _, link := range b.Links {
		if !b.Nodes[link.From].Outside && !b.Nodes[link.To].Outside {
			links.Join(int32(link.From), int32(link.To), float64(link.count))
		}
	}
	community, count := links.Communities()
	members := make([][]int, count)
	for i := range b.Nodes {
		b.Nodes[i].Group = -1
		members[community[i]] = append(members[community[i]], i)
	}
	members = slices.DeleteFunc(members, func(group []int) bool { return len(group) < 2 })
	slices.SortFunc(members, func(x, y []int) int { return x[0] - y[0] })
	b.Groups = make([]string, len(members))
	for group, nodes := range members {
		var names []string
		for _, i := range nodes {
			b.Nodes[i].Group, names = group, append(names, b.Nodes[i].Name)
		}
		b.Groups[group] = strings.Join(names[:namesOfGroup], ", ")
	}
}

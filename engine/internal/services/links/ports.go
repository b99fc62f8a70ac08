package links

import (
	"iter"
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/joins"
)

// Ports finds the routes, procedures and channels of one graph by what a client says of them.
type Ports struct {
	routes     joins.Matcher[snapshot.NodeID]
	procedures map[string]snapshot.NodeID
	channels   []channel
}

type channel struct {
	joins.Topic
	id snapshot.NodeID
}

// Serving are the edge types from code to the ports that it serves.
var Serving = snapshot.Types(graph.Handles, graph.ListensOn)

// portsIn yields a graph's routes and channels.
func portsIn(g *snapshot.Graph) iter.Seq[snapshot.NodeID] {
	return func(yield func(snapshot.NodeID) bool) {
		for _, label := range []graph.Label{graph.Route, graph.Channel} {
			for id := range g.WithLabel(label) {
				if !yield(id) {
					return
				}
			}
		}
	}
}

// PortsOf gathers the ports that pass a test.
func PortsOf(g *snapshot.Graph, wanted func(snapshot.NodeID) bool) *Ports {
	p := &Ports{procedures: map[string]snapshot.NodeID{}}
	for id := range portsIn(g) {
		switch {
		case !wanted(id):
		case g.Label(id) == graph.Channel:
			p.channels = append(p.channels, channel{topicOf(g, id), id})
		case query.IsProcedure(g, id):
			p.procedures[procedureKey(g, id)] = id
		default:
			p.routes.Add(g.Props(id).Text("method"), g.Name(id), id)
		}
	}
	return p
}

func topicOf(g *snapshot.Graph, id snapshot.NodeID) joins.Topic {
	return joins.Topic{Transport: g.Props(id).Text("transport"), Name: g.Name(id)}
}

func procedureKey(g *snapshot.Graph, id snapshot.NodeID) string {
	return joins.ProcedureKey(g.Props(id).Text("source"), g.Name(id))
}

// like returns the ports that a call to another graph's procedure or channel reaches.
func (p *Ports) like(other *snapshot.Graph, port snapshot.NodeID) []snapshot.NodeID {
	if other.Label(port) == graph.Channel {
		return p.hearing(topicOf(other, port))
	}
	if id, ok := p.procedures[procedureKey(other, port)]; ok {
		return []snapshot.NodeID{id}
	}
	return nil
}

// hearing returns the channels that a message on a topic reaches.
func (p *Ports) hearing(topic joins.Topic) (found []snapshot.NodeID) {
	for _, c := range p.channels {
		if c.Hears(topic) {
			found = append(found, c.id)
		}
	}
	return found
}

// Routes returns those that a request reaches, and how sure that is.
func (p *Ports) Routes(method string, address joins.Address) ([]snapshot.NodeID, float64) {
	return p.routes.Match(method, address)
}

// Procedure finds one by its service, with or without a package before it, and its method.
func (p *Ports) Procedure(protocol, service, method string) (snapshot.NodeID, bool) {
	id, ok := p.procedures[joins.ProcedureKey(protocol, service[strings.LastIndexByte(service, '.')+1:]+"/"+method)]
	return id, ok
}

// ServiceOf is the name of a route's project, with the folder of its service after it.
func ServiceOf(g *snapshot.Graph, route snapshot.NodeID) string {
	return path.Join(g.Project(), g.Props(route).Text("service"))
}

// IsServed tells whether code outside tests serves a port.
func IsServed(g *snapshot.Graph, port snapshot.NodeID) bool { return hasCode(g, port, Serving) }

func hasCode(g *snapshot.Graph, port snapshot.NodeID, types snapshot.EdgeTypes) bool {
	for e := range g.In(port, types) {
		if !g.Flags(e.From).Has(graph.Test) {
			return true
		}
	}
	return false
}

type servedKey struct{}

func servedPorts(g *snapshot.Graph) *Ports {
	return snapshot.Memo(g, servedKey{}, func() *Ports {
		return PortsOf(g, func(id snapshot.NodeID) bool { return IsServed(g, id) })
	})
}

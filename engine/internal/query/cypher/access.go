package cypher

import (
	"maps"
	"slices"
)

// properties takes a map, a node or a relationship.
func properties(g Graph, subject Value) map[string]Value {
	switch v := subject.(type) {
	case Node:
		return g.NodeProperties(v)
	case Relationship:
		return g.RelationshipProperties(v)
	}
	return subject.(map[string]Value)
}

func (c *compiler) mapValue(e *expr) operand {
	values := mapped(e.operands, c.expression)
	fill := func(entries map[string]Value, values []operand) Value {
		for i, key := range e.keys {
			entries[key] = values[i].eval()
		}
		return c.checked(entries)
	}
	if e.kind == exprMap {
		return computed(kindMap, func() Value { return fill(map[string]Value{}, values) })
	}
	return computed(kindMap, func() Value {
		subject, entries := values[0].eval(), map[string]Value{}
		switch kind := kindOf(subject); {
		case kind == kindNull:
			return nil
		case !kindKeyed.admits(kind):
			panic(wrongType(e.offset(), "a map projection", kindKeyed, kind))
		case e.name == "*":
			maps.Copy(entries, properties(c.graph, subject))
		}
		return fill(entries, values[1:])
	})
}

func (c *compiler) property(e *expr) operand {
	subject := c.expecting(e.operands[0], kindKeyed|kindTemporal|kindDuration, "."+e.name)
	read, use := c.reader(e.offset(), e.name), c.advice.sawKey(e.name, subject.kinds)
	return computed(kindAny, func() Value {
		owner := subject.eval()
		value := read(owner)
		if value != nil {
			use.found = true
		} else if kindOf(owner)&kindEntity != 0 {
			use.onEntity = true
		}
		return value
	})
}

func (c *compiler) reader(at int, key string) func(subject Value) Value {
	ofNode := c.graph.NodeProperty(key)
	return func(subject Value) Value {
		switch v := subject.(type) {
		case Node:
			return ofNode(v)
		case Relationship:
			return c.graph.RelationshipProperty(v, key)
		case map[string]Value:
			return v[key]
		case temporal:
			return v.component(at, key)
		case duration:
			panic(unsupported(at, "the parts of a duration cannot be read"))
		case nil:
			return nil
		}
		panic(wrongType(at, "."+key, kindKeyed, kindOf(subject)))
	}
}

func (c *compiler) index(e *expr) operand {
	const indexable = kindList | kindKeyed
	subject, wanted := c.expecting(e.operands[0], indexable, "[ ]"), kindInteger|kindString
	if subject.kinds == kindList {
		wanted = kindInteger
	}
	index := c.expecting(e.operands[1], wanted, "an index")
	return computed(subject.element().kinds, func() Value {
		owner, position := subject.eval(), index.eval()
		switch kind := kindOf(owner); {
		case owner == nil || position == nil:
			return nil
		case kind == kindList:
			i, _ := as[int64](position, e.offset(), "a list's index")
			return itemAt(owner.([]Value), i)
		case !indexable.admits(kind):
			panic(wrongType(e.offset(), "[ ]", indexable, kind))
		}
		key, _ := as[string](position, e.offset(), "a property's name")
		return c.reader(e.offset(), key)(owner)
	})
}

// itemAt counts a negative index from the end, and gives null outside the list.
func itemAt(list []Value, index int64) Value {
	if index < 0 {
		index += int64(len(list))
	}
	if index < 0 || index >= int64(len(list)) {
		return nil
	}
	return list[index]
}

func (c *compiler) slice(e *expr) operand {
	const what = "a slice"
	bound := func(given *expr, absent int64) func(length int64) (int64, bool) {
		eval := func() Value { return absent }
		if given != nil {
			eval = c.expecting(given, kindInteger, what).eval
		}
		return func(length int64) (int64, bool) {
			index, isSet := as[int64](eval(), e.offset(), what)
			if index < 0 {
				index += length
			}
			return min(max(index, 0), length), isSet
		}
	}
	subject := c.expecting(e.operands[0], kindList, what)
	from, to := bound(e.operands[1], 0), bound(e.operands[2], unbounded)
	return operand{shape: shape{kindList, subject.elements}, eval: func() Value {
		list, isSet := as[[]Value](subject.eval(), e.offset(), what)
		start, hasStart := from(int64(len(list)))
		end, hasEnd := to(int64(len(list)))
		if !isSet || !hasStart || !hasEnd {
			return nil
		}
		return list[start:max(start, end)]
	}}
}

func (c *compiler) labelTester(test labelTest) func(Node) bool {
	groups := mapped(test, func(group []string) []func(Node) bool { return mapped(group, c.graph.HasLabel) })
	return func(n Node) bool {
		for _, group := range groups {
			if !slices.ContainsFunc(group, func(has func(Node) bool) bool { return has(n) }) {
				return false
			}
		}
		return true
	}
}

func (c *compiler) hasLabels(e *expr) operand {
	const what = "a label test"
	subject, fits := c.expecting(e.operands[0], kindEntity, what), c.labelTester(e.labels)
	c.advice.sawLabels(e.labels, subject.kinds)
	return computed(kindBoolean, func() Value {
		switch v := subject.eval().(type) {
		case nil:
			return nil
		case Node:
			return fits(v)
		case Relationship:
			return !slices.ContainsFunc(e.labels, func(group []string) bool { return !slices.Contains(group, c.graph.Type(v)) })
		default:
			panic(wrongType(e.offset(), what, kindEntity, kindOf(v)))
		}
	})
}

package ruby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func (w *walker) call(n node) expr {
	receiver, method := n.Field("receiver"), n.Field("method")
	name, line := method.Text(), max(method.Line(), n.Line())
	if !receiver.Exists() {
		return w.ownCall(n, name, line)
	}
	on := w.visit(receiver)
	switch first := n.Field("arguments").Child(0); {
	case name == "new":
		return w.New(on, w.arguments(n, 0), line)
	case name == "class":
		return w.TypeOf(on)
	case name == "freeze" || name == "dup" || name == "clone":
		return on
	case name == "tap":
		w.arguments(n, on)
		return on
	case isSend(name) && first.Kind() == "simple_symbol":
		return w.Call(w.methodOf(on, symbolName(first)), w.arguments(n, 0)[1:], line)
	}
	var element expr
	if slices.Contains([]string{"each", "find_each", "each_with_index", "map", "flat_map", "select", "reject", "sort_by", "group_by", "any?", "all?", "none?", "detect", "count", "sum", "each_with_object", "filter_map"}, name) {
		element = w.Result(w.Member(on, "__element"))
	}
	result := w.Call(w.methodOf(on, cmp.Or(name, "call")), w.arguments(n, element), line)
	if isFinder(name) && isConstant(receiver) {
		return w.FirstKnown(result, w.Instance(on))
	}
	return result
}

// ownCall is a call without a receiver.
func (w *walker) ownCall(n node, name string, line int) expr {
	switch first := n.Field("arguments").Child(0); {
	case w.macro(name, n):
		return 0
	case name == "new" && w.static:
		return w.New(w.self(), w.arguments(n, 0), line)
	case name == "super":
		return w.Call(w.superMethod(), w.arguments(n, 0), line)
	case (name == "raise" || name == "fail") && first.Exists():
		w.Use(facts.ThrowRef, w.arguments(n, 0)[0], line)
		return w.Nothing()
	case isSend(name) && first.Kind() == "simple_symbol":
		return w.Call(w.ownMethod(symbolName(first)), w.arguments(n, 0)[1:], line)
	case name == "method" && first.Kind() == "simple_symbol":
		return w.Read(w.ownMethod(symbolName(first)), first)
	}
	return w.Call(w.ownMethod(name), w.arguments(n, 0), line)
}

func isSend(method string) bool {
	return method == "send" || method == "__send__" || method == "public_send" || method == "try"
}

func symbolName(symbol node) string { return strings.Trim(symbol.Text(), `:"'`) }

// isFinder tells whether a class method, by the custom of Singleton and of the mappers of databases, gives an instance.
func isFinder(method string) bool {
	return slices.Contains([]string{"find", "find_by", "create", "first", "last", "instance"}, strings.TrimSuffix(method, "!"))
}

func (w *walker) methodOf(receiver expr, name string) expr {
	return w.MemberOf(facts.CallableMeaning, receiver, name)
}

// ownMethod is the method that a name means without a receiver.
func (w *walker) ownMethod(name string) expr {
	if (w.class == 0 && !w.isTemplate) || w.functions[name] {
		return w.NameOf(facts.CallableMeaning, name)
	}
	if w.isView() {
		return w.viewMethod(name)
	}
	return w.methodOf(w.self(), name)
}

func (w *walker) superMethod() expr {
	if w.static {
		return w.methodOf(w.TypeOf(w.SuperOf(w.class)), w.method)
	}
	return w.methodOf(w.SuperOf(w.class), w.method)
}

// arguments takes the value that the call yields to its block, where that is known.
func (w *walker) arguments(call node, yielded expr) []expr {
	arguments := w.Values(call.Field("arguments"))
	if block := call.Field("block"); block.Exists() {
		arguments = append(arguments, w.block(block.Field("parameters"), block.Field("body"), yielded))
	}
	return arguments
}

func (w *walker) block(parameters, body node, yielded expr) expr {
	lambda := w.Lambda(body)
	w.parameters(parameters, func(p *extract.Parameter) { p.Default, yielded = cmp.Or(yielded, p.Default), 0 })
	w.Return(w.visit(body))
	w.Close()
	return w.Ref(lambda)
}

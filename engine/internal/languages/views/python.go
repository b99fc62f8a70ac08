package views

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/conventions"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/templates"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var pythonEngines = []string{"django", "flask", "quart", "jinja2", "starlette", "fastapi", "aiohttp_jinja2", "django_jinja"}

// Python is for Django, Flask, Starlette and plain Jinja.
func Python(b *extract.Builder, source string) {
	f := withRecords(conventions.Read(b))
	usesEngine := f.Uses(pythonEngines...)
	if !usesEngine && !strings.Contains(source, ".html") && !strings.Contains(source, "template") && !strings.HasSuffix(b.Path(), "context_processors.py") {
		return
	}
	for c := range f.Calls("update") {
		key := record{c.From, c.Receiver().Expr().Text}
		f.added[key] = append(append(f.added[key], c.Keywords()...), c.Arg(0).ID)
	}
	for c := range f.Calls() {
		f.pythonCall(c)
	}
	for id := range f.Defs {
		if f.Def(id).Label == graph.Class {
			f.djangoClassView(id)
		} else if f.Def(id).Label == graph.Function {
			f.pythonHelper(id, usesEngine)
		}
	}
	if usesEngine {
		f.jinjaEnvironment()
	}
}

func (f file) pythonCall(c call) {
	name := c.Name()
	if c.Callee().Is(facts.Name) {
		if imported := c.Callee().Plain(); imported.Is(facts.Member) {
			name = imported.Name()
		}
	}
	loaded := c.Receiver().Plain()
	switch {
	case (name == "render" || name == "render_async" || name == "stream") && (loaded.Name() == "get_template" || loaded.Name() == "select_template"):
		f.render(c, loaded.Arg(0), f.contextOf(c, c.Items()))
	case name == "TemplateResponse" && c.Receiver().Exists():
		f.pythonRender(c)
	case name == "as_view" && c.Named("template_name").Exists():
		f.render(c, c.Named("template_name"), c.Named("extra_context").ID)
	case !c.IsFrom(pythonEngines...):
		f.renderThrough(c)
	default:
		f.engineCall(c, name)
	}
}

func (f file) engineCall(c call, name string) {
	switch name {
	case "render", "render_to_string", "render_to_response", "TemplateResponse", "SimpleTemplateResponse", "render_template", "stream_template":
		f.pythonRender(c)
	case "get_template":
		f.render(c, c.Arg(0), 0)
	case "path", "re_path", "url":
		f.djangoRoute(c)
	case "filter", "tag", "simple_tag": // register.filter("name", function)
		function := c.Arg(1).Or(c.Arg(0))
		if c.Receiver().Plain().Name() == "Library" && function.Text() == "" {
			f.Share(helperTables[name], cmp.Or(c.Arg(0).Text(), c.Named("name").Text(), function.Name()), function.ID)
		}
	case "add_template_filter", "add_template_global":
		f.Share(helperTables[strings.TrimPrefix(name, "add_")], cmp.Or(c.Arg(1).Or(c.Named("name")).Text(), c.Arg(0).Name()), c.Arg(0).ID)
	}
}

// pythonRender takes the request before the name, or without it.
func (f file) pythonRender(c call) {
	if name := c.Named("template_name", "template", "name"); len(name.Texts()) > 0 && len(c.Arg(0).Texts()) == 0 && len(c.Arg(1).Texts()) == 0 {
		f.render(c, name, f.completed(c.From, c.Named("context")))
		return
	}
	arguments := c.Items()
	if len(arguments) > 1 && (c.Name() == "render" || strings.HasSuffix(arguments[0].Name(), "request")) {
		arguments = append(arguments[1:], f.At(f.Key("request", arguments[0].ID)))
	}
	if len(arguments) > 0 {
		f.render(c, arguments[0], f.contextOf(c, arguments[1:]))
	}
}

var helperTables = map[string]string{
	"filter": facts.FilterTable, "template_filter": facts.FilterTable, "app_template_filter": facts.FilterTable,
	"tag": facts.TagTable, "simple_tag": facts.TagTable, "simple_block_tag": facts.TagTable, "inclusion_tag": facts.TagTable,
	"template_global": facts.FunctionTable, "app_template_global": facts.FunctionTable, "global_function": facts.FunctionTable,
}

// returned is the record that a function returns.
func (f file) returned(function facts.DefID) facts.ExprID {
	var parts []facts.ExprID
	for _, id := range f.Returns(function) {
		parts = append(parts, f.completed(function, f.At(id)))
	}
	return f.Record(parts...)
}

// pythonHelper shares a function that a decorator, or the name of its file, offers to templates.
func (f file) pythonHelper(function facts.DefID, usesEngine bool) {
	name, everywhere := f.Def(function).Name, facts.EveryTemplate(templates.JinjaEngine)
	if path.Base(f.Path()) == "context_processors.py" && len(f.Params(function)) == 1 {
		f.Share(facts.ContextTable, everywhere, f.returned(function))
	}
	for _, id := range f.Decorators(function) {
		decorator := f.At(id)
		kind := decorator.Name()
		switch table := helperTables[kind]; {
		case !usesEngine || !decorator.Receiver().Exists():
		case kind == "inclusion_tag":
			f.Share(table, cmp.Or(decorator.Named("name").Text(), name), f.Ref(function))
			f.render(call{From: function, Line: f.Line(function)}, decorator.Arg(0), f.returned(function))
		case table != "":
			f.Share(table, cmp.Or(decorator.Named("name").Or(decorator.Arg(0)).Text(), name), f.Ref(function))
		case strings.HasSuffix(kind, "context_processor"):
			f.Share(facts.ContextTable, everywhere, f.returned(function))
		case (kind == "route" || kind == "get" || kind == "post") && !f.Uses("django"):
			endpoint := cmp.Or(decorator.Named("endpoint", "name").Text(), name)
			f.Share(facts.RouteTable, endpoint, f.Ref(function))
			if blueprint := decorator.Receiver().Plain(); blueprint.Name() == "Blueprint" {
				f.Share(facts.RouteTable, blueprint.Arg(0).Text()+"."+endpoint, f.Ref(function))
			}
		}
	}
}

// jinjaEnvironment reads env.filters["name"] = function, and the same for globals and through update.
func (f file) jinjaEnvironment() {
	tables := map[string]string{"filters": facts.FilterTable, "globals": facts.FunctionTable}
	share := func(holder string, entry value) {
		if table := tables[holder[strings.LastIndexByte(holder, '.')+1:]]; table != "" && entry.Is(facts.Named) {
			f.Share(table, entry.Expr().Text, entry.Operand().ID)
		}
	}
	for _, added := range f.AddedEntries() {
		share(added.Record, f.At(added.Entry))
	}
	for c := range f.Calls("update") {
		for _, entry := range slices.Concat(c.Items(), c.Arg(0).Plain().Items()) {
			share(c.Receiver().Name(), entry)
		}
	}
}

func (f file) djangoRoute(c call) {
	name, view := c.Named("name").Text(), c.Arg(1).Or(c.Named("view"))
	for view.IsCall() && view.Name() != "as_view" {
		view = view.Arg(0)
	}
	if view.IsCall() {
		view = view.Receiver()
	}
	f.Share(facts.RouteTable, name, view.ID)
	if application := f.Variable("app_name").Text(); application != "" && name != "" {
		f.Share(facts.RouteTable, application+":"+name, view.ID)
	}
}

// djangoClassView reads the settings of a generic view, which say what it renders and with what.
func (f file) djangoClassView(class facts.DefID) {
	members := f.MembersOf(class)
	setting := func(name string) value {
		if members[name] == 0 {
			return f.At(0)
		}
		return f.At(f.Def(members[name]).Value)
	}
	kind := ""
	for _, base := range f.Bases(class) {
		for _, generic := range []string{"List", "Detail", "Create", "Update", "Delete", "Archive", "ArchiveIndex"} {
			if strings.HasSuffix(f.BaseName(base), generic+"View") {
				kind = generic
			}
		}
	}
	model := setting("model")
	if chain := setting("queryset").Chain(); !model.Exists() && len(chain) > 0 {
		model = chain[len(chain)-1].Receiver().Receiver()
	}
	modelName, names := strings.ToLower(model.Name()), setting("template_name").Texts()
	if suffix := defaultSuffixes[kind]; names == nil && suffix != "" && modelName != "" && f.Uses("django") {
		application := path.Base(strings.TrimSuffix(path.Dir(f.Path()), "/views"))
		names = []string{application + "/" + modelName + suffix}
	}
	if names == nil {
		return
	}
	view := f.Instance(f.Ref(class))
	rows := f.FirstKnown(f.Result(f.Member(view, "get_queryset")), f.Member(f.FirstKnown(model.ID, f.Member(view, "model")), "objects"))
	object, keys := f.Result(f.Member(rows, "get")), []string{"object", modelName}
	if kind == "List" || strings.HasPrefix(kind, "Archive") {
		object, keys = rows, []string{"object_list", modelName + "_list", "page_obj", "latest"}
	}
	parts := []facts.ExprID{f.Key("view", view), f.Key("form", f.Instance(setting("form_class").ID)), setting("extra_context").ID}
	for _, key := range append(keys, setting("context_object_name").Text()) {
		parts = append(parts, f.Key(key, object))
	}
	context := f.Record(parts...)
	if method := members["get_context_data"]; method != 0 {
		context = f.Record(f.returned(method), context)
	}
	for _, name := range names {
		f.Render(class, context, f.Line(cmp.Or(members["template_name"], class)), name)
	}
}

var defaultSuffixes = map[string]string{
	"List": "_list.html", "Detail": "_detail.html", "Create": "_form.html", "Update": "_form.html", "Delete": "_confirm_delete.html",
}

package frameworks

import (
	"iter"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() {
	register(pythonTasks, rubyJobs, laravelJobs)
	registerBroker("BullMQ", func() []library {
		queue := func(c call) node { return c.receiver().origin().arg(0) }
		return []library{{family: script, packages: "bullmq bull @nestjs/bull @nestjs/bullmq", calls: rules{
			"add addBulk": sends(graph.BullTransport, queue),
			"process":     listens(graph.BullTransport, queue),
			"Worker":      listens(graph.BullTransport, at(0)),
		}, decorators: rules{"Processor": listens(graph.BullTransport, at(0, "name"))}}}
	})
	registerBroker("Asynq", func() []library {
		return []library{{family: goFamily, packages: "github.com/hibiken/asynq", calls: rules{
			"NewTask": sends(graph.AsynqTransport, at(0)), "HandleFunc Handle": listens(graph.AsynqTransport, at(0)),
		}}}
	})
	registerBroker("Celery, by name", func() []library {
		return []library{{
			family: python, packages: "celery", unmistakable: "send_task",
			calls:      rules{"send_task signature": sends(graph.CeleryTransport, at(0, "name"))},
			decorators: rules{"task shared_task": servesCeleryTask},
		}}
	})
}

// servesCeleryTask offers a task under its name. By default that is its module's and its own, of which a sender knows an end.
func servesCeleryTask(c call) {
	name, isGiven := c.named("name").constant()
	if !isGiven {
		name = strings.TrimSuffix(graph.Dotted(strings.TrimSuffix(c.file.Path, ".py")), ".__init__") + "." + c.from.Get().Name
	}
	c.message(graph.CeleryTransport, graph.Serves, name, c.from, graph.NewProps())
}

// pythonTasks is for queues that are handed the function itself, so that the edge leads straight to it.
func pythonTasks() Framework {
	packages := []string{"celery", "dramatiq", "huey", "rq", "django_rq", "django_q", "fastapi.BackgroundTasks", "starlette.background"}
	return Framework{
		Name: "Celery, Dramatiq, Huey and RQ", Kind: Messages, Family: python, Packages: packages,
		Calls: rules{"enqueue enqueue_in enqueue_at async_task add_task": func(c call) {
			for _, arg := range c.positional() {
				if task, ok := arg.function(); ok {
					c.callLater(task)
					return
				}
			}
		}},
		File: func(s *scan) {
			for c := range s.callsNamed("delay", "apply_async", "delay_on_commit", "s", "si", "send", "send_with_options", "schedule") {
				for _, task := range s.Named(c.receiver().site) {
					if slices.ContainsFunc(s.decoratorsOf(task), func(d node) bool { return isTaskDecorator(d, packages) }) {
						c.callLater(task)
					}
				}
			}
		},
	}
}

// isTaskDecorator also takes app.task where the application is of unknown type, as when a factory makes it.
func isTaskDecorator(d node, packages []string) bool {
	return startsWith(d.callee().external(), packages) || d.lastName() == "task" && d.receiver().exists() && !d.Known(d.receiver().site)
}

func rubyJobs() Framework {
	return Framework{Name: "Sidekiq and Active Job", Kind: Messages, Family: ruby, File: func(s *scan) {
		for c := range s.callsNamed("perform_async", "perform_in", "perform_at", "perform_later") {
			c.runsJob(c.receiver(), "perform")
		}
	}}
}

func laravelJobs() Framework {
	return Framework{Name: "Laravel queues", Kind: Messages, Family: php, File: func(s *scan) {
		for c := range s.callsNamed("dispatch", "dispatchIf", "dispatchAfterResponse") {
			job := c.receiver().or(c.arg(0))
			if class, ok := c.Type(job.site); ok {
				if _, bases := c.Ancestors(class); slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, "ShouldQueue") }) {
					c.runsJob(job, "handle")
				}
			}
		}
	}}
}

// runsJob leads to the method that a queue calls on a job's class, which options may stand after, as in Job.set(wait: 5).
func (c call) runsJob(job node, method string) {
	if job = job.plain(); job.isCall() && job.lastName() == "set" {
		job = job.receiver().plain()
	}
	if class, ok := c.Type(job.site); ok {
		if run, ok := c.Method(class, method); ok {
			c.callLater(run)
		}
	}
}

// callsNamed yields the file's calls that are spelt with one of the names.
func (s *scan) callsNamed(names ...string) iter.Seq[call] {
	return func(yield func(call) bool) {
		for i, ref := range s.file.Refs {
			if ref.Kind == facts.CallRef && slices.Contains(names, s.file.BaseName(ref.Expr)) && !yield(s.callAt(i)) {
				return
			}
		}
	}
}

func (c call) callLater(task facts.Symbol) {
	edge := graph.Edge{
		From: c.from.Get().ID, To: task.Get().ID, Type: graph.AsyncCalls, Evidence: graph.ByType, Line: c.line,
		Props: graph.NewProps().Text("callee", task.Get().Name).Text("via", c.name).Done(),
	}
	if !slices.ContainsFunc(c.unit.Edges, func(e graph.Edge) bool { return e.Type == edge.Type && e.From == edge.From && e.To == edge.To }) {
		c.unit.Edges = append(c.unit.Edges, edge)
	}
}

package frameworks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const grpc = "grpc"

func init() {
	register(schema("gRPC", grpc, "protobuf", func(d *facts.Def) bool { return d.Label == graph.Interface }))
	register(nestGRPC)
	for _, family := range []string{goFamily, python, script, jvm, dotnet, rust, ruby, php, cFamily} {
		register(func() Framework { return Framework{Name: "gRPC", Kind: Procedures, Family: family, File: scanGRPC} })
	}
}

// Generated code names a service's base type and client after it. It is often not in the repository, so these names are all there is to go by.
var (
	grpcBase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`Unimplemented(\w+)(?:Server|Handler)$|(\w+?)(?:Servicer|\.Service)$|\.(\w+?)(?:Coroutine)?(?:Impl)?Base$|_server\.(\w+)$`)
	})
	grpcClient = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\w+)Grpc\.new\w*Stub\(\)|(\w+)\.(?:Stub\.new|NewStub)\(\)|(?:New)?(\w+?)(?:Blocking|Future|Coroutine)?(?:Client|Stub)(?:\.connect|\.new)?(?:\(\)|$)`)
	})
)

func serviceIn(pattern *regexp.Regexp, name string) string {
	if groups := pattern.FindStringSubmatch(name); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}

// mayUseGRPC spares looking at the calls of the great majority of files.
func mayUseGRPC(s *scan) bool {
	return s.HasInterfacesIn("protobuf") || s.imports("@nestjs/microservices") || slices.ContainsFunc(s.file.Imports, func(i facts.Import) bool { return smellsOfGRPC(i.Spec) })
}

func smellsOfGRPC(name string) bool {
	return strings.Contains(name, "grpc") || strings.Contains(name, "Grpc") || strings.Contains(name, "tonic") ||
		strings.Contains(name, "pb.") || strings.HasSuffix(name, "pb") || strings.Contains(name, "proto")
}

func isGeneratedFile(f *facts.File) bool {
	return f.Defs[0].Flags.Has(graph.Generated) || strings.Contains(f.Path, ".pb.") || strings.Contains(f.Path, "_pb2")
}

// nestGRPC reads @GrpcMethod(service, method), where the class and the method give what is left out.
func nestGRPC() Framework {
	return Framework{Name: "gRPC", Kind: Procedures, Family: script, Packages: []string{"@nestjs/microservices"}, Decorators: rules{
		"GrpcMethod GrpcStreamMethod GrpcStreamCall": func(c call) {
			service, method := cmp.Or(c.arg(0).text(), c.parentOf(c.from).Get().Name), cmp.Or(c.arg(1).text(), c.from.Get().Name)
			c.procedure(grpc, service+"/"+method, graph.Serves, c.from, c.line)
		},
	}}
}

func scanGRPC(s *scan) {
	if isGeneratedFile(s.file) || !mayUseGRPC(s) {
		return
	}
	for d := range s.defs {
		if d.Get().Label.IsType() {
			serveByBase(s, d)
		}
	}
	for c := range s.calls {
		switch {
		case c.name == "addService":
			serveByRecord(c)
		case strings.HasPrefix(c.name, "Register") && strings.HasSuffix(c.name, "Server"):
			serveByValue(c, strings.TrimSuffix(strings.TrimPrefix(c.name, "Register"), "Server"), c.arg(1))
		case strings.HasPrefix(c.name, "add_") && strings.HasSuffix(c.name, "Servicer_to_server"):
			serveByValue(c, strings.TrimSuffix(strings.TrimPrefix(c.name, "add_"), "Servicer_to_server"), c.arg(0))
		default:
			callGRPC(c)
		}
	}
	s.tentative = false
}

// vouch makes a signal count only for a service that some schema declares, unless its code is plainly generated.
func vouch(s *scan, name string, generated bool) { s.tentative = !generated && !smellsOfGRPC(name) }

func serveByBase(s *scan, class facts.Symbol) {
	inside, outside := s.Ancestors(class)
	for _, name := range outside {
		vouch(s, name, false)
		serveMethods(s, serviceIn(grpcBase(), name), class, s.lineOf(class))
	}
	for _, base := range inside[1:] {
		if base.Get().Flags.Has(graph.Generated) || isGeneratedFile(base.File) {
			vouch(s, "", true)
			serveMethods(s, serviceIn(grpcBase(), "."+s.parentOf(base).Get().Name+"."+base.Get().Name), class, s.lineOf(class))
		}
	}
}

func serveByValue(c call, service string, implementation node) {
	if class, ok := c.Type(implementation.site); ok {
		vouch(c.scan, c.callee().external(), false)
		serveMethods(c.scan, service, class, c.line)
	}
}

func serveMethods(s *scan, service string, class facts.Symbol, line int) {
	if service == "" || service == grpc { // C++'s generated bases extend grpc::Service
		return
	}
	for _, method := range s.Methods(class) {
		if !mayBeProcedure(s, service, method) {
			continue
		}
		at := line
		if method.File == s.file {
			at = s.lineOf(method)
		}
		s.procedure(grpc, service+"/"+method.Get().Name, graph.Serves, method, at)
	}
}

// mayBeProcedure sets a server's helpers aside, and the methods of its other services, as far as that can be done with no schema.
func mayBeProcedure(s *scan, service string, method facts.Symbol) bool {
	d := method.Get()
	if d.Flags.Has(graph.Constructor) || d.Params.Count == 0 || d.Name[0] == '_' || s.file.Family == goFamily && !d.Flags.Has(graph.Exported) {
		return false
	}
	for _, contract := range s.Defined(service + "Server") {
		if s.file.Family == goFamily && contract.File.Family == goFamily && contract.Get().Label == graph.Interface && isGeneratedFile(contract.File) {
			_, declared := s.Method(contract, d.Name)
			return declared
		}
	}
	if service == "Health" {
		return slices.Contains([]string{"check", "watch", "list"}, strings.ToLower(d.Name))
	}
	return !slices.ContainsFunc(method.File.ParamsOf(d), func(p facts.Param) bool { return method.File.BaseName(p.Type) == "HealthCheckRequest" })
}

// serveByRecord reads server.addService(package.Cart.service, {get: handler}).
func serveByRecord(c call) {
	description := c.arg(0).plain()
	service := strings.TrimSuffix(description.lastName(), "Service")
	if description.lastName() == "service" {
		service = description.to(description.expr().X).lastName()
	}
	c.tentative = !c.imports("grpc", "@grpc")
	for _, entry := range c.arg(1).entries(maxWrappers) {
		c.procedure(grpc, service+"/"+entry.expr().Text, graph.Serves, c.handler(entry), c.line)
	}
	if class, ok := c.Type(c.arg(1).site); ok && !class.Get().Traits.Has(facts.Hidden) {
		serveMethods(c.scan, service, class, c.line)
	}
}

func callGRPC(c call) {
	client := c.receiver()
	if !client.exists() || len(c.items()) == 0 {
		return
	}
	name, generated := client.external(), false
	if service := nestService(client); service != "" {
		name = service + "Client"
	} else if t, ok := c.Type(client.site); ok {
		name, generated = t.Get().Name, t.Get().Flags.Has(graph.Generated)
	} else if made := client.origin(); made.is(facts.New) && !strings.Contains(name, "Client") {
		name = made.lastName() + "Client" // a client that was loaded from the schema at run time
	}
	if !strings.Contains(name, "Client") && !strings.Contains(name, "Stub") {
		return
	}
	if service := serviceIn(grpcClient(), name); service != "" && !strings.HasPrefix(c.name, "with") && !isClientFactory(service) {
		vouch(c.scan, name, generated)
		c.procedure(grpc, service+"/"+strings.TrimSuffix(c.name, "Async"), graph.Uses, c.from, c.line)
	}
}

// nestService is the name that a client was looked up by, in getService<Type>(name). A field tells by its type.
func nestService(client node) string {
	if found := client.origin(); found.lastName() == "getService" {
		return found.arg(0).text()
	}
	if t, ok := client.Type(client.site); ok && t.Get().Label == graph.Interface && client.imports("@nestjs/microservices") {
		for lookup := range client.callsNamed("getService") {
			if lookup.typeArgument() == t.Get().Name {
				return lookup.arg(0).text()
			}
		}
	}
	return ""
}

// isClientFactory is for the calls, such as AddGrpcClient, whose names look like a generated client's.
func isClientFactory(service string) bool { return endsInAny(service, "Grpc AddHttp Create") }

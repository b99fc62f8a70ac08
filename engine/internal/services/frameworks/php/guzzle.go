package php

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() {
	scan.Register(
		phpClient("Guzzle", "GuzzleHttp"),
		phpClient("Laravel", "Illuminate.Support.Facades.Http"),
		phpClient("Symfony", "Symfony.Contracts.HttpClient", "Symfony.Component.HttpClient"),
	)
}

func phpClient(name string, packages ...string) func() scan.Framework {
	return func() scan.Framework {
		return scan.Framework{Name: name, Kind: scan.Clients, Family: scan.PHP, Packages: packages, Receivers: "client http guzzle", Calls: scan.Rules{
			"get post put patch delete head getAsync postAsync putAsync patchAsync deleteAsync": scan.VerbRequest,
			"request requestAsync Request": scan.MethodRequest,
		}}
	}
}

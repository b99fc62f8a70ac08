package ruby

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() { scan.Register(rubyClient("Faraday"), rubyClient("HTTParty"), rubyClient("RestClient")) }

func rubyClient(name string) func() scan.Framework {
	return func() scan.Framework {
		return scan.Framework{Name: name, Kind: scan.Clients, Family: scan.Ruby, Packages: []string{name}, Receivers: "conn connection client", Calls: scan.Rules{
			"get post put patch delete head": scan.VerbRequest,
		}}
	}
}

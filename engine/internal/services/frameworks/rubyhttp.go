package frameworks

func init() { register(rubyClient("Faraday"), rubyClient("HTTParty"), rubyClient("RestClient")) }

func rubyClient(name string) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Clients, Family: ruby, Packages: []string{name}, Receivers: "conn connection client", Calls: rules{
			"get post put patch delete head": verbRequest,
		}}
	}
}

package frameworks

func init() {
	register(
		phpClient("Guzzle", "GuzzleHttp"),
		phpClient("Laravel", "Illuminate.Support.Facades.Http"),
		phpClient("Symfony", "Symfony.Contracts.HttpClient", "Symfony.Component.HttpClient"),
	)
}

func phpClient(name string, packages ...string) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Clients, Family: php, Packages: packages, Receivers: "client http guzzle", Calls: rules{
			"get post put patch delete head getAsync postAsync putAsync patchAsync deleteAsync": verbRequest,
			"request requestAsync Request": methodRequest,
		}}
	}
}

package frameworks

import "strings"

func init() {
	register(pythonClient("requests"), pythonClient("httpx"), pythonClient("aiohttp"), urllib)
}

func pythonClient(name string) func() Framework {
	return func() Framework {
		framework := Framework{Name: name, Kind: Clients, Family: python, Packages: []string{name}, Calls: rules{
			"get post put patch delete head options": func(c call) {
				// What a reply holds has a get too.
				if on := c.receiver().external(); on == "" || on == name || isSession(on) {
					verbRequest(c)
				}
			},
			"request stream": methodRequest,
		}}
		if name == "requests" {
			framework.Receivers = "session client http"
		}
		return framework
	}
}

func isSession(name string) bool {
	for _, suffix := range []string{"()", ".__enter__", ".__aenter__", "()"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.HasSuffix(name, "ession") || strings.HasSuffix(name, "Client")
}

func urllib() Framework {
	open := func(c call) {
		method, address := "GET", c.arg(0).or(c.named("url"))
		if c.arg(1).or(c.named("data")).exists() {
			method = "POST"
		}
		if address.origin().lastName() != "Request" {
			c.request(c.named("method").methodTemplate(method), address)
		}
	}
	return Framework{Name: "urllib", Kind: Clients, Family: python, Packages: []string{"urllib.request"}, Calls: rules{"urlopen Request": open}}
}

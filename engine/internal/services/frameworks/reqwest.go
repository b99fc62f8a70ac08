package frameworks

import "strings"

func init() { register(reqwest) }

func reqwest() Framework {
	return Framework{Name: "reqwest", Kind: Clients, Family: rust, Packages: []string{"reqwest"}, Calls: rules{
		"get post put patch delete head": func(c call) {
			if !strings.Contains(c.receiver().external(), "send()") {
				verbRequest(c)
			}
		},
		"request": methodRequest,
	}}
}

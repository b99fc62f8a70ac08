package routeconfig

import (
	"maps"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func TestOnlyPathsAreKept(t *testing.T) {
	want := pathSettings{"server.servlet.contextpath": "/shop", "spring.datasource.url": graph.Hole, "api.prefix": graph.Hole}
	fromProperties, fromYAML := pathSettings{}, pathSettings{}
	readProperties(`server.servlet.context-path: /shop
spring.datasource.url=jdbc:postgresql://user:hunter2@db/shop
api.token=hunter2
spring.datasource.password=/hunter2
%prod.api.prefix=/v1
`, fromProperties.set)
	readYAML(`server: {servlet: {contextPath: /shop}}
spring.datasource: {url: "jdbc:postgresql://user:hunter2@db/shop", password: /hunter2}
api.token: hunter2
---
spring.profiles: prod
api.prefix: /v1
`, fromYAML.set)
	for _, got := range []pathSettings{fromProperties, fromYAML} {
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func FuzzSettingsKeepNoAddress(f *testing.F) {
	f.Add("a.url=https://user:pw@host\n#---\n%dev.b.path = ${X:/y}\n")
	f.Add("a: &x {url: 'https://host'}\n---\n---\nb: *x\n")
	f.Fuzz(func(t *testing.T, source string) {
		settings := pathSettings{}
		readProperties(source, settings.set)
		readYAML(source, settings.set)
		for key, value := range settings {
			if strings.ContainsAny(value, "@?= ") {
				t.Errorf("%s keeps %q", key, value)
			}
		}
	})
}

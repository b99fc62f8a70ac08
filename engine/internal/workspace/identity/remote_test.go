package identity

import (
	"strings"
	"testing"
)

func TestEveryAddressOfARemoteIsTheSameAndHoldsNoCredentials(t *testing.T) {
	for _, address := range []string{
		"https://example.org/Team/Shop.git", "https://user:p@ss@example.org/team/shop/", "git@example.org:team/shop.git",
		"ssh://git@example.org:2222/team/shop", "example.org:/team/shop", "https://example.org/team/shop?token=x", `\\example.org\team\shop`,
	} {
		if got, _ := hostedRemote(address); got != "example.org/team/shop" {
			t.Errorf("%s gives %q", address, got)
		}
	}
	for _, address := range []string{"/srv/shop.git", "../shop", "file:///srv/shop", `C:\src\shop`, "./a:b"} {
		if got, hosted := hostedRemote(address); hosted {
			t.Errorf("the folder %s gives %q", address, got)
		}
	}
}

func FuzzHostedRemote(f *testing.F) {
	f.Add("https://user:secret@example.org:8443/a/b.git")
	f.Fuzz(func(t *testing.T, address string) {
		remote, _ := hostedRemote(address)
		if host, _, _ := strings.Cut(remote, "/"); strings.Contains(host, "@") {
			t.Errorf("%q keeps its user in %q", address, remote)
		}
	})
}

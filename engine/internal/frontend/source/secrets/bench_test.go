package secrets

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkRepeats shows the same rate for both sizes if no shape of text costs more than its length.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		`"======" `, `password: "`, "password:${", `"value":"password",`, "a://b:", "-BEGIN PRIVATE KEY-----", "data:\nkind: Secret\n", "<password>", "token:\n ", "a:b@tcp(",
	} {
		for _, size := range []int{64 << 10, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				files := []string{"a.js", "a.yaml", "a.json", "a.xml", "a.sh", "a.ini", "a.md", ".env", "secrets.yaml", "a.tfvars"}
				b.SetBytes(int64(len(text) * len(files)))
				for b.Loop() {
					for _, file := range files {
						Mask(file, text)
					}
				}
			})
		}
	}
}

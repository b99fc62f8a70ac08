// Package gittest runs git for tests, untouched by the settings of whoever runs them.
package gittest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Run runs git commands in a folder. Each is split at its spaces.
func Run(t testing.TB, dir string, commands ...string) {
	t.Helper()
	for _, line := range commands {
		Output(t, dir, strings.Fields(line)...)
	}
}

// Output runs git once, with a fixed author and time so that commits have fixed IDs. It skips the test where there is no git.
func Output(t testing.TB, dir string, args ...string) string {
	t.Helper()
	path, err := exec.LookPath("git")
	if err != nil {
		t.Skip("git is not installed")
	}
	var complaint strings.Builder
	command := exec.Command(path, args...)
	command.Dir, command.Stderr = dir, &complaint
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		command.Env = append(command.Env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=1700000000 +0000")
	}
	out, err := command.Output()
	if err != nil {
		t.Fatalf("git %v: %v\n%s%s", args, err, out, &complaint)
	}
	return string(out)
}

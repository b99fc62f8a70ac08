package facts

import "strings"

// ApplicationResources is where, below its module, a JVM application keeps its settings.
const ApplicationResources = "/src/main/resources/"

// RelaxedKey is the one spelling of a setting's name that context-path, contextPath and CONTEXT_PATH share.
func RelaxedKey(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}

// PathSettingKey is what Env.Providers takes to find the applications' settings files that have a relaxed key.
func PathSettingKey(key string) string { return "path setting " + key }

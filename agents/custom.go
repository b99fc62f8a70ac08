package agents

// Custom describes an agent that the registry lacks by the file and the key that hold its servers.
// The file is absolute, or relative to a repository.
func Custom(id, file string, format Format, key []string) *Agent {
	return &Agent{
		ID: id, Name: file, detection: bySigns, config: "$file", project: "$file",
		dialect: standard.in(format).under(key...).orList(),
		remote:  typedRemote,
		// As a variable, the name is taken as it is, whatever characters it has.
		variables: map[string]func(locator) string{"file": func(locator) string { return file }},
	}
}

package runners

import (
	"path"
	"slices"
	"strings"
)

func init() {
	python := []string{"python"}
	register(
		&runner{languages: python, find: findDjango, arguments: djangoLabels, takesFolders: true},
		&runner{languages: python, find: findPytest, arguments: paths, takesFolders: true},
	)
}

func findPytest(r Repository, test Test) ([]string, string, bool) {
	return []string{"python", "-m", "pytest"}, projectOf(r, test.Path, "pyproject.toml", "setup.cfg", "setup.py", "manage.py"), true
}

func findDjango(r Repository, test Test) ([]string, string, bool) {
	script, ok := nearest(r, test.Path, "manage.py", "runtests.py")
	switch {
	case !ok || usesPytest(r, test.Path):
		return nil, "", false
	case path.Base(script) == "manage.py":
		return []string{"python", "manage.py", "test"}, path.Dir(script), true
	}
	return []string{"python", "runtests.py"}, path.Dir(script), strings.Contains(r.Text(script), "django")
}

func usesPytest(r Repository, file string) bool {
	return slices.ContainsFunc(above(file), func(folder string) bool {
		return slices.ContainsFunc(r.List(folder), func(name string) bool {
			isManifest := name == "pyproject.toml" || name == "setup.cfg" || name == "tox.ini" || strings.HasPrefix(name, "requirements")
			return name == "pytest.ini" || name == "conftest.py" || (isManifest && strings.Contains(r.Text(path.Join(folder, name)), "pytest"))
		})
	})
}

func djangoLabels(tests []Test) (labels []string) {
	for _, test := range tests {
		module := strings.TrimSuffix(strings.TrimSuffix(test.Path, ".py"), "/__init__")
		labels = append(labels, operand(strings.ReplaceAll(module, "/", ".")))
	}
	return labels
}

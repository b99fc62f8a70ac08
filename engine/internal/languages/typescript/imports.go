package typescript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func resolveImport(env facts.Env, from, spec string, style int) facts.Target {
	spec, _, _ = strings.Cut(spec, "?")
	f, folder := finder{env, style}, path.Dir(from)
	if spec == "." || spec == ".." || strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../") {
		if base := path.Base(spec); base == "." || base == ".." || strings.HasSuffix(spec, "/") {
			return withVariants(env, from, spec, f.inFolder(path.Join(folder, spec)))
		}
		return withVariants(env, from, spec, f.at(path.Join(folder, spec)))
	}
	if builtin, ok := strings.CutPrefix(spec, "node:"); ok {
		return facts.Target{External: builtin}
	}
	for _, find := range []func(folder, spec string) string{f.byConfig, f.byAliases(aliasesSetting), f.byConvention, f.byPackage, f.byAliases(fallbacksSetting)} {
		if file := find(folder, spec); file != "" {
			return withVariants(env, from, spec, file)
		}
	}
	name, _ := splitPackage(spec)
	if other, isRenamed := strings.CutPrefix(linkOf(env, folder, name), packageMark); isRenamed {
		spec = other + spec[len(name):]
	}
	switch {
	case spec == "preact/hooks":
		return facts.Target{External: spec, Namespace: "react"}
	case prelude()[spec] != "" && spec != builtins:
		return facts.Target{External: spec, Namespace: spec}
	case spec == "" || strings.HasPrefix(spec, "@/") || strings.ContainsAny(spec[:1], "~#/") || isAliased(env, folder, spec):
		return facts.Target{} // the project's own, but not found
	}
	return facts.Target{External: spec, Unverified: !slices.Contains(nodeModules, name) && env.Providers(facts.DependencyKey(name)) == nil}
}

var nodeModules = strings.Fields(`assert async_hooks buffer child_process cluster crypto dgram dns events fs http http2 https module net os path
	perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib`)

// finder finds the files that paths stand for. Its methods return "" when there is none.
type finder struct {
	env   facts.Env
	style int
}

var (
	codeExtensions  = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".vue", ".svelte", ".json"}
	typesExtensions = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts"}
)

func (f finder) at(target string) string {
	if file := f.file(target); file != "" {
		return file
	}
	return f.inFolder(target)
}

func (f finder) file(target string) string {
	extension := path.Ext(target)
	stem := strings.TrimSuffix(target, extension)
	var file string
	// TypeScript imports a source by the name of its output.
	switch extension {
	case ".js", ".jsx":
		file = f.first(stem, ".ts", ".tsx", extension, ".jsx", ".d.ts")
	case ".mjs", ".cjs":
		typed := strings.Replace(extension, "j", "t", 1)
		file = f.first(stem, typed, extension, ".d"+typed)
	}
	switch {
	case file != "":
		return file
	case extension != "" && f.env.Exists(target):
		return target
	case f.style == typesFirst:
		file = f.first(target, typesExtensions...)
	default:
		file = f.first(target, codeExtensions...)
	}
	if file != "" {
		return file
	}
	return f.firstVariant(target)
}

func (f finder) first(stem string, extensions ...string) string {
	for _, extension := range extensions {
		if f.env.Exists(stem + extension) {
			return stem + extension
		}
	}
	return ""
}

func (f finder) inFolder(folder string) string {
	if f.env.Exists(path.Join(folder, packageFile)) {
		return f.inPackage(folder, ".")
	}
	return f.file(path.Join(folder, "index"))
}

// byConfig follows the paths and baseUrl of the nearest tsconfig.json or jsconfig.json.
func (f finder) byConfig(folder, spec string) string {
	for _, c := range configsFor(f.env, folder) {
		for _, target := range substitutions(c.paths, spec) {
			if file := f.at(path.Join(c.pathsBase(), target)); file != "" {
				return file
			}
		}
		if c.baseURL != "" {
			if file := f.at(path.Join(c.baseURL, spec)); file != "" {
				return file
			}
		}
	}
	return ""
}

// byConvention follows a package's "imports", and the aliases that bundlers and frameworks set by convention.
func (f finder) byConvention(folder, spec string) string {
	var targets []string
	switch prefix, rest, _ := strings.Cut(spec, "/"); {
	case prefix == "@" || prefix == "~":
		targets = []string{path.Join("src", rest), path.Join("app", rest), rest}
	case prefix == "~~" || prefix == "@@":
		targets = []string{rest}
	case prefix == "#shared" && len(f.env.Providers(anyAutoImporterKey)) > 0:
		targets = []string{path.Join("shared", rest)}
	case prefix == "$lib":
		targets = []string{path.Join("src/lib", rest)}
	case !strings.HasPrefix(spec, "#"):
		return ""
	}
	root := nearestHolding(f.env, folder, packageFile)
	if targets == nil {
		targets = substitutions(f.env.Settings(path.Join(root, packageFile)).Texts(importsSetting), spec)
	}
	return f.source(root, targets)
}

// byPackage finds a package of the repository by its name, as a workspace links it.
func (f finder) byPackage(folder, spec string) string {
	name, entry := splitPackage(spec)
	if link := linkOf(f.env, folder, name); strings.HasPrefix(link, packageMark) {
		name = strings.TrimPrefix(link, packageMark)
	} else if link != "" {
		return f.inPackage(link, entry)
	}
	manifests := f.env.Providers(packageKey(name))
	if len(manifests) == 0 {
		return ""
	}
	closest := slices.MaxFunc(manifests, func(a, b string) int {
		return extract.SharedFolders(a, folder+"/") - extract.SharedFolders(b, folder+"/")
	})
	return f.inManifest(closest, entry)
}

// splitPackage splits "@scope/name/utils" into "@scope/name" and "./utils".
func splitPackage(spec string) (name, entry string) {
	parts, length := strings.SplitN(spec, "/", 3), 1
	if strings.HasPrefix(spec, "@") {
		length = min(2, len(parts))
	}
	name = strings.Join(parts[:length], "/")
	return name, "." + spec[len(name):]
}

// inPackage finds the source of a package's entry point, such as "." or "./utils".
func (f finder) inPackage(root, entry string) string {
	return f.inManifest(path.Join(root, packageFile), entry)
}

func (f finder) inManifest(manifest, entry string) string {
	targets := substitutions(f.env.Settings(manifest).Texts(exportsSetting), entry)
	return f.source(path.Dir(manifest), append(targets, path.Join("src", entry), entry))
}

// source picks the best of a package's targets: the source of a built file, then any code, then declarations.
func (f finder) source(root string, targets []string) string {
	best, bestRank := "", 0
	for _, target := range targets {
		for _, candidate := range append(sourcesOf(path.Clean(target)), target) {
			candidate = path.Join(root, candidate)
			file := f.file(path.Join(candidate, "index"))
			if candidate != root {
				file = cmp.Or(f.file(candidate), file)
			}
			if rank := f.rank(file); rank > bestRank {
				best, bestRank = file, rank
			}
		}
	}
	return best
}

func (f finder) rank(file string) int {
	switch {
	case file == "":
		return 0
	case isDeclarationFile(file) && f.style == codeFirst:
		return 1
	case strings.Contains(path.Ext(file), "ts"):
		return 3
	}
	return 2
}

var outputFolders = []string{"dist", "build", "lib", "out", "esm", "cjs", "es", "types"}

// sourcesOf guesses what a built file, which repositories seldom hold, was built from.
func sourcesOf(built string) (sources []string) {
	stem := strings.TrimSuffix(strings.TrimSuffix(built, path.Ext(built)), ".d")
	for {
		folder, rest, nested := strings.Cut(stem, "/")
		if !nested || !slices.Contains(outputFolders, folder) {
			return sources
		}
		stem = rest
		sources = append(sources, path.Join("src", stem), stem)
	}
}

// substitutions lists the targets of the most specific pattern that matches. Rules come in pairs: a pattern, then a target.
func substitutions(rules []string, spec string) (targets []string) {
	best := -1
	for rule := range slices.Chunk(rules, 2) {
		prefix, suffix, wild := strings.Cut(rule[0], "*")
		middle, starts := strings.CutPrefix(spec, prefix)
		middle, ends := strings.CutSuffix(middle, suffix)
		specificity := len(prefix)
		if !wild {
			specificity, ends = len(spec)+1, middle == ""
		}
		if !starts || !ends || specificity < best {
			continue
		}
		if specificity > best {
			best, targets = specificity, nil
		}
		targets = append(targets, strings.ReplaceAll(rule[1], "*", middle))
	}
	return targets
}

// nearestHolding is the closest folder, at or above one, that holds a file; the root when none does.
func nearestHolding(env facts.Env, folder, name string) string {
	for folder != "." && !env.Exists(path.Join(folder, name)) {
		folder = path.Dir(folder)
	}
	return folder
}

// nearest keeps the global definitions that stand closest to the file that names them.
func nearest(_ facts.Env, from string, candidates []facts.Symbol) []facts.Symbol {
	most := 0
	for _, c := range candidates {
		most = max(most, extract.SharedFolders(c.File.Path, from))
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c facts.Symbol) bool { return extract.SharedFolders(c.File.Path, from) < most })
}

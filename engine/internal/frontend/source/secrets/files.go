package secrets

import (
	"path"
	"slices"
	"strings"
)

// format says how a file writes its values.
type format uint8

const (
	// code is also prose, and whatever else is no config. Its bare words are names, not values.
	code format = iota
	// quoted formats, such as JSON, TOML and HCL, have no bare strings.
	quoted
	yaml
	xml
	// ini values run to the end of the line, and shell values to the end of the word.
	ini
	shell
	netrc
	// opaque files are nothing but a secret.
	opaque
)

type file struct {
	format format
	// allValues marks a file that exists to hold credentials.
	allValues bool
	// example marks a file that people copy and fill in, whose comments are its manual.
	example bool
	// settings marks code that serves as config, and prose a document.
	settings, prose bool
	// table marks a CSV file.
	table bool
}

var (
	backupEndings  = setOf(".bak .backup .bk .old .orig .save .saved .tmp .copy .local .prod .production .dev .staging .tpl .tmpl .j2 .in .erb")
	exampleEndings = setOf(".example .sample .template .dist .default")
	proseEndings   = setOf(".md .mdx .markdown .rst .adoc .txt .log .http .rest .pdf .docx .docm")
	scriptEndings  = setOf(".js .mjs .cjs .ts .mts .tsx .jsx .py .rb .php .go .exs .md")
	packageLists   = setOf("package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json")
	buildFiles     = setOf("makefile dockerfile build owners readme license kconfig cmakelists.txt requirements.txt")
	secretFolders  = setOf(".envs secrets .secrets .ssh")
	secretStems    = setOf("secret secrets credentials creds")
	settingsStems  = setOf("settings local_settings config wp-config configuration secrets credentials")
	localeFolders  = setOf("locale locales _locales i18n l10n intl lang langs languages translations messages")

	credentialNames = setOf(".envrc .flaskenv .dev.vars .npmrc .pypirc .s3cfg .boto .my.cnf .pg_service.conf")
	opaqueNames     = setOf("id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk .pgpass pgpass.conf .htpasswd htpasswd " +
		".git-credentials .vault-token .vault_pass .vault_pass.txt .erlang.cookie")
)

var formats = func() map[string]format {
	byEnding := map[string]format{}
	for f, endings := range map[format]string{
		quoted: ".json .jsonc .json5 .jsonl .har .toml .hcl .tf .tfvars .tfstate .nomad .dockercfg .dockerconfigjson .terraformrc .tfrc",
		yaml:   ".yaml .yml .kubeconfig .gemrc",
		xml:    ".xml .config .plist .pubxml .publishsettings .csproj .props",
		ini:    ".ini .cfg .conf .cnf .properties .service .gitconfig .yarnrc .xcconfig .ovpn",
		shell:  ".sh .bash .zsh .bashrc .zshrc .profile .bash_profile .bash_history .zsh_history .dockerfile .containerfile .makefile .mk .bat .cmd .procfile",
		netrc:  ".netrc ._netrc .authinfo",
		opaque: ".key .ppk .secret",
	} {
		for ending := range strings.FieldsSeq(endings) {
			byEnding[ending] = f
		}
	}
	return byEnding
}()

// original is the name of the file that one is a backup, variant or example of.
func original(name string) string {
	name = strings.TrimSuffix(strings.Trim(name, "~#"), " copy")
	for {
		ending := path.Ext(name)
		isCopy := backupEndings[ending] || exampleEndings[ending] || (len(ending) > 1 && digits[ending[1]])
		if !isCopy || ending == name {
			return name
		}
		name = strings.TrimSuffix(name, ending)
	}
}

func classify(filePath, text string) (f file) {
	folders := strings.Split(strings.ToLower(filePath), "/")
	name := folders[len(folders)-1]
	folders = folders[:len(folders)-1]
	f.example = slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return exampleEndings["."+part] })
	name = original(name)
	ending := path.Ext(name)
	stem := strings.TrimSuffix(name, ending)
	if ending == "" {
		f.format = formats["."+name]
	} else {
		f.format = formats[ending]
	}
	f.table = ending == ".csv"
	within := func(set map[string]bool) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return set[folder] })
	}
	isPlain := (ending == "" || ending == ".txt" || stem == "") && !buildFiles[name] && !strings.HasPrefix(text, "#!")
	switch {
	case opaqueNames[name]:
		f.format = opaque
	case isDotenv(name) && (f.format == quoted || f.format == yaml):
		f.allValues = true
	case ending == "" && isShellScript(text):
		f.format = shell
	case name == "env" && !isPlain:
	case isDotenv(name) || credentialNames[name]:
		f.format, f.allValues = ini, true
	case f.format == opaque || f.format == netrc:
	case ending == "" && f.format != code && !buildFiles[name] && name != "config" && name != "kubeconfig":
		f.format = code // a program or folder's file that happens to be called "service" or "profile"
	case isPlain && (within(secretFolders) || secretStems[strings.Trim(stem+ending, ".")]) && !strings.HasPrefix(name, ".git"):
		f.format, f.allValues = ini, true
	case isPlain && strengthOf(strings.TrimSuffix(name, ".txt")) >= likely && strings.Count(text, "\n") <= 3:
		f.format, f.allValues = ini, true
	case packageLists[name] || within(localeFolders) || (f.format != code && strings.HasPrefix(name, "messages")):
		f.format = code // their keys are names of packages and messages
	case ending == ".dockercfg" || ending == ".dockerconfigjson" || (ending == ".json" && strings.Contains(text[:min(len(text), 4096)], `"auths"`)):
		f.allValues = true
	case name == "auth.json" && holdsAny(text, composerLogins):
		f.allValues = true
	case ending == ".tfvars" || ending == ".tfstate" || strings.HasSuffix(name, ".tfvars.json"):
		f.allValues = true
	case name == "config" && slices.Contains(folders, ".kube"):
		f.format = yaml
	case name == "config" && ending == "":
		f.format = ini
	case f.format == quoted || f.format == yaml || f.format == ini:
		f.allValues = ending != ".tf" && namesSecrets(stem) && !isProgram(text)
	case strings.HasPrefix(name, "dockerfile.") && !scriptEndings[ending]:
		f.format = shell
	case f.format == code:
		f.prose = proseEndings[ending] || name == "readme"
		f.settings = !f.prose && (settingsStems[stem] || isDotenv(stem) || slices.Contains(folders, "settings"))
	}
	return f
}

func isDotenv(name string) bool {
	rest, starts := strings.CutPrefix(name, ".env")
	ending := path.Ext(name)
	return ending == ".env" || (starts && !letters[rest[0]] && !scriptEndings[ending]) || strings.HasPrefix(name, ".envrc.") || name == "env"
}

// namesSecrets holds for secrets, prod.secrets and secrets.prod.
func namesSecrets(stem string) bool {
	return slices.ContainsFunc(strings.Split(stem, "."), func(part string) bool { return secretStems[part] })
}

// isProgram tells a manifest, schema or workflow that deals with secrets from a file that holds them.
func isProgram(text string) bool {
	return holdsAny(text, []string{"kind:", `"kind"`, "$schema", "$ref", "\njobs:", "{{"})
}

// composerLogins are the keys of Composer's auth.json, a name that files of messages have too.
var composerLogins = []string{`"http-basic"`, `"github-oauth"`, `"gitlab-oauth"`, `"gitlab-token"`, `"bitbucket-oauth"`, `"bearer"`}

func holdsAny(text string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

func isShellScript(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "#!") && holdsAny(first, []string{"/sh", "bash", "zsh", " sh"})
}

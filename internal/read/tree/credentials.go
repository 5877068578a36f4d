package tree

import (
	"path"
	"slices"
	"strings"
)

// Credentials says whether a file holds credentials by its kind, whatever its values look like.
type Credentials int

// The kinds, by how little of the file may be shown.
const (
	NoCredentials    Credentials = iota
	KeyedCredentials             // settings, whose keys are no secret
	BareCredentials              // key files and lists of passwords
)

// Credentials judges the file by the name under which it was read, and by the one that a link led to.
func (f *File) Credentials() Credentials {
	return max(f.tree.credentialsAt(f.Path), f.tree.credentialsAt(f.real))
}

// Credentials judges a path, which need not exist. A nil Tree knows no links and no ignore rules.
func (t *Tree) Credentials(name string) Credentials {
	file := File{Path: name, tree: t}
	if t != nil {
		file.real, _ = t.Real(name) // without it, the name decides
	}
	return file.Credentials()
}

func (t *Tree) credentialsAt(name string) Credentials {
	folder, base := path.Split(strings.ToLower(name))
	base = withoutBackupEnding(base)
	if base == "" || hasWord(base, "example examples sample template tmpl tpl dist defaults schema") {
		return NoCredentials
	}
	if kind := credentialsByName("/"+folder, base); kind != NoCredentials {
		return kind
	}
	if t == nil || !mayBeSettings(folder, base, func() bool { return t.Ignored(path.Dir(name) + "/") }) || !t.Ignored(name) {
		return NoCredentials
	}
	if _, tracked := slices.BinarySearch(t.Files(), name); tracked {
		return NoCredentials
	}
	return KeyedCredentials
}

func withoutBackupEnding(base string) string {
	base = strings.TrimSuffix(base, "~")
	if ext := path.Ext(base); ext != base && isOneOf(ext, ".bak .backup .old .orig .save .local") {
		return withoutBackupEnding(strings.TrimSuffix(base, ext))
	}
	return base
}

const (
	dataEndings     = ".json .jsonc .json5 .xml"
	settingsEndings = ".ini .cfg .cnf .conf .config .properties .toml .tfvars .hcl .plist .xcconfig .ovpn .vars .secrets"
	yamlEndings     = ".yaml .yml"
	codeEndings     = ".py .php .rb .js .mjs .cjs .ts .sh .bash .zsh .fish .ps1 .bat .exs .lua .go .h .swift .kt .dart"
)

// credentialsByName knows the files that are made for credentials, ignored or not.
func credentialsByName(folder, base string) Credentials {
	ext, parent := path.Ext(base), path.Base(folder)
	stem, _, _ := strings.Cut(strings.TrimPrefix(base, "."), ".")
	bare := ext == "" || ext == base
	settings := isOneOf(ext, dataEndings, settingsEndings, yamlEndings)
	secretName := isOneOf(stem, "credentials secrets secret passwords") || strings.HasPrefix(stem, "client_secret") ||
		isOneOf(path.Ext(strings.TrimSuffix(base, ext)), ".secret .secrets .credentials")
	switch {
	case isOneOf(base, ".netrc _netrc .pgpass pgpass.conf .git-credentials .htpasswd htpasswd .vault-token .vault_pass .authinfo"),
		isOneOf(ext, ".pem .key .ppk .p8 .secret .token .password"),
		bare && slices.ContainsFunc([]string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}, func(key string) bool { return strings.HasPrefix(base, key) }),
		bare && isOneOf(parent, ".ssh secrets .secrets"),
		secretName && isOneOf(ext, ".txt .csv"):
		return BareCredentials
	case isOneOf(ext, ".md .markdown .mdx .log"):
	case ext == ".env", (strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-") || strings.HasPrefix(base, ".env_")) && !isOneOf(ext, ".ts"),
		isOneOf(base, ".envrc .flaskenv .dev.vars .npmrc .pypirc .my.cnf .pg_service.conf .s3cfg .boto .dockercfg .terraformrc kubeconfig"),
		isOneOf(ext, ".tfstate .kubeconfig"),
		secretName && (bare || settings),
		strings.Contains(folder, "/.git/") && isOneOf(base, "config config.worktree"),
		isOneOf(parent+"/"+base, ".docker/config.json .kube/config .aws/config gh/hosts.yml .m2/settings.xml .codex/auth.json .composer/auth.json"):
		return KeyedCredentials
	}
	return NoCredentials
}

// mayBeSettings tells, among ignored files, settings from output, captures and other people's code.
// Where the format serves both, a file that is ignored by itself is settings, and one in an ignored folder is output.
func mayBeSettings(folder, base string, inIgnoredFolder func() bool) bool {
	const (
		settingsWords = "config configs configuration conf settings appsettings secret secrets credential credentials creds env auth token tokens key keys apikey password passwords serviceaccount"
		outputWords   = "capture captures result results report reports output outputs out response responses log logs trace traces coverage lock metrics bench raw runs dimensions sources"
	)
	ext, parent := path.Ext(base), path.Base("/"+folder)
	named := hasWord(base, settingsWords)
	switch {
	case slices.ContainsFunc(strings.Split(folder, "/"), func(name string) bool { return isOneOf(name, "node_modules vendor site-packages") }):
		return false
	case isOneOf(ext, settingsEndings), ext == base && strings.HasSuffix(base, "rc"):
		return true
	case isOneOf(ext, dataEndings, yamlEndings):
		if hasWord(folder, outputWords) || hasWord(base, outputWords) {
			return hasWord(base, "config settings") && !hasWord(folder, "capture captures dimensions")
		}
		return named || isOneOf(ext, yamlEndings) || hasWord(parent, settingsWords+" local private") || strings.HasPrefix(parent, ".") || !inIgnoredFolder()
	case ext == "", ext == base, isOneOf(ext, codeEndings, ".txt"):
		return (named || hasWord(parent, "config secrets credentials keys")) && !hasWord(folder+base, outputWords)
	}
	return false
}

// isOneOf looks a word up in lists that are parted by spaces.
func isOneOf(word string, lists ...string) bool {
	for _, list := range lists {
		for listed := range strings.FieldsSeq(list) {
			if listed == word {
				return true
			}
		}
	}
	return false
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }), func(word string) bool { return isOneOf(word, list) })
}

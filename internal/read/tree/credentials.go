package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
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
	return f.tree.credentialsOf(f.Path, f.real, func() string { return f.Text })
}

// Credentials judges a path, which need not exist. A nil Tree knows no links and no ignore rules.
func (t *Tree) Credentials(name string) Credentials {
	if t == nil {
		return t.credentialsAt(name, nil)
	}
	target, _ := t.Real(name) // without it, the name decides
	return t.credentialsOf(name, target, func() string {
		if file, err := t.Read(name); err == nil {
			return file.Text
		}
		return ""
	})
}

func (t *Tree) credentialsOf(name, target string, text func() string) Credentials {
	kind := t.credentialsAt(name, text)
	if target != name {
		kind = max(kind, t.credentialsAt(target, text))
	}
	return kind
}

// credentialsAt asks for the text only of an ignored file whose name does not tell.
func (t *Tree) credentialsAt(name string, text func() string) Credentials {
	folder, base := path.Split(strings.ToLower(name))
	base, local := withoutBackupEnding(base)
	isPrivate := func() bool {
		if t == nil || !t.Ignored(name) {
			return false
		}
		_, tracked := slices.BinarySearch(t.Files(), name)
		return !tracked
	}
	// A copy of a template is filled in, as .env.dist.local is. So is an ignored example.env.
	if base == "" || !local && (isTemplateEnding(base) || slices.ContainsFunc(strings.Split(base, "."), isTemplateEnding) && !isPrivate()) {
		return NoCredentials
	}
	if kind := credentialsByName("/"+folder, base); kind != NoCredentials {
		return kind
	}
	if t == nil || isOthersCode(folder) || !t.Ignored(name) {
		return NoCredentials
	}
	isSettings := mayBeSettings(folder, base, func() bool { return t.Ignored(path.Dir(name) + "/") }) || mayBeVariables(folder, base) && holdsVariables(text(), base[0] == '.')
	if isSettings && isPrivate() {
		return KeyedCredentials
	}
	return NoCredentials
}

func isTemplateEnding(name string) bool {
	return isOneOf(name[strings.LastIndexAny(name, ".-_")+1:], "example examples sample template tmpl tpl dist defaults schema")
}

// withoutBackupEnding also takes off ".local", and says whether it did.
func withoutBackupEnding(base string) (rest string, local bool) {
	for base = strings.TrimSuffix(base, "~"); ; {
		ext := path.Ext(base)
		if ext == base || !isOneOf(ext, ".bak .backup .old .orig .save .local") {
			return base, local
		}
		base, local = strings.TrimSuffix(base, ext), local || ext == ".local"
	}
}

const (
	dataEndings     = ".json .jsonc .json5 .xml"
	settingsEndings = ".ini .cfg .cnf .conf .config .properties .toml .tfvars .hcl .plist .xcconfig .ovpn .vars .secrets"
	yamlEndings     = ".yaml .yml"
	codeEndings     = ".py .php .rb .js .mjs .cjs .ts .sh .bash .zsh .fish .ps1 .bat .exs .lua .go .h .swift .kt .dart"

	settingsWords = "config configs configuration conf settings appsettings secret secrets credential credentials creds env auth token tokens key keys apikey password passwords serviceaccount"
	outputWords   = "capture captures result results report reports output outputs out response responses log logs trace traces coverage lock metrics bench raw runs dimensions sources"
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
		isOneOf(base, ".envrc .renviron .flaskenv .dev.vars .npmrc .pypirc .my.cnf .pg_service.conf .s3cfg .boto .dockercfg .terraformrc kubeconfig"),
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
	ext, parent := path.Ext(base), path.Base("/"+folder)
	named := hasWord(base, settingsWords)
	switch {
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

func isOthersCode(folder string) bool {
	return slices.ContainsFunc(strings.Split(folder, "/"), func(name string) bool { return isOneOf(name, "node_modules vendor site-packages") })
}

// mayBeVariables leaves out documents, and output such as the figures of a benchmark, which is seldom in a hidden file.
func mayBeVariables(folder, base string) bool {
	return !isOneOf(path.Ext(base), ".md .markdown .mdx .log") && (base[0] == '.' || !hasWord(folder+base, outputWords))
}

// holdsVariables reports whether most of the first lines, without comments, are KEY=value. With spaces around the
// sign they are more likely code, and with several to a line, a log. Results are written so too, and so a file that
// is not hidden needs a key for a login, or mostly what an environment has: keys in capitals, with more than figures.
func holdsVariables(text string, hidden bool) bool {
	const mostLines = 200
	assignments, variables, others, login := 0, 0, 0, false
	for line := range strings.Lines(text) {
		if assignments+others == mostLines {
			break
		}
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if !assignment().MatchString(line) {
			others++
			continue
		}
		assignments++
		key, value, _ := strings.Cut(strings.TrimPrefix(line, "export "), "=")
		figure := strings.Trim(strings.TrimRight(value, "smhe"), `"0123456789.,:/%+-e`) == ""
		if !figure && key == strings.ToUpper(key) {
			variables++
		}
		key = strings.ToLower(key)
		login = login || hasWord(key, "password passwd pin secret") || !figure && loginKey().MatchString(key)
	}
	return assignments > others && (hidden || login || 2*variables > assignments)
}

var (
	assignment = memo.Regexp(`^(export +)?[A-Za-z_][\w.-]*=(["'].*|\S*(\s[^=]*)?)$`)
	loginKey   = memo.Regexp(`passw|secret|credential|(pass|phrase|pwd?|token|key|auth|login|user|username|cookie|dsn|ur[il]|webhook)([^a-z]|$)`)
)

// isOneOf looks a word up in lists that are parted by spaces.
func isOneOf(word string, lists ...string) bool {
	return slices.ContainsFunc(lists, func(list string) bool { return wordlist.In(word, list) })
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }), func(word string) bool { return isOneOf(word, list) })
}

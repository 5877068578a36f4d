package mask

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// Settings knows the values in a project's files of credentials, and finds them in texts that do not say where they come from.
//
// Such a file also holds "localhost" and the project's name, which are in ordinary texts too. So only a secret, a value
// that is random or has a key such as DB_PASSWORD, is known wherever it stands. Any other is known beside its key, and
// so is a secret that is a plain word. What a committed file shows to everyone need not be kept back, unless it is random.
// A nil Settings knows nothing.
type Settings struct {
	byStart    map[string][]setting // by the first minValue bytes of the value
	starts     [1 << 16]bool        // by the first two, which spares most bytes of a text the map
	byLabel    map[string]string
	hasSecrets bool

	dir       string
	committed memo.Map[setting, exposure]
}

type setting struct {
	file       string
	key, value string
	sign       byte // between them in the file
	secret     bool
	label      string
}

// SettingsOf reads all of a project's files of credentials.
func SettingsOf(root *tree.Tree) *Settings { return ReadSettings(root, root.CredentialFiles()) }

// ReadSettings reads some files of credentials, as Tree.CredentialFiles gives them. One that is gone has no values.
func ReadSettings(root *tree.Tree, files map[string]tree.Credentials) *Settings {
	s := &Settings{byStart: map[string][]setting{}, byLabel: map[string]string{}, dir: root.Dir()}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := root.Read(name)
		if err != nil {
			continue
		}
		settings, public := settingsIn(file.Text, files[name]), inTemplates(root, name)
		// A password that is also the user's or the project's name is all over the project.
		common := map[string]bool{filepath.Base(root.Dir()): true}
		for _, one := range settings {
			common[one.value] = common[one.value] || one.key != "" && !one.secret
		}
		seen := map[string]int{}
		for _, one := range settings {
			// The label says nothing of the value, so no guess can be tried against it.
			seen[one.key]++
			one.file, one.label = name, labelFor(name+" "+one.key+" "+strconv.Itoa(seen[one.key]))
			if one.secret = one.secret && !common[one.value]; !public[one.value] && (one.secret || one.key != "") {
				start := one.value[:minValue]
				s.hasSecrets = s.hasSecrets || one.secret
				s.byStart[start], s.starts[pairAt(start, 0)], s.byLabel[one.label] = append(s.byStart[start], one), true, one.value
			}
		}
	}
	return s
}

func pairAt(text string, i int) uint16 { return uint16(text[i])<<8 | uint16(text[i+1]) }

// settingsIn lists each form of each value in a file.
func settingsIn(text string, kind tree.Credentials) (settings []setting) {
	const minSecret = 6
	for line := range settingLines(text, kind) {
		rest := line.body[line.value:]
		if comment := strutil.HasAnyPrefix(strings.TrimSpace(rest), "#", "//"); line.key == "" && comment {
			// Old passwords stay in comments.
			rest = strings.TrimLeft(rest, "#/ \t")
			line.key, line.value = keyOf(rest)
			if line.body, rest = rest, rest[line.value:]; line.key == "" {
				continue
			}
		}
		head := strings.TrimSpace(line.body[:line.value])
		named := kind == tree.BareCredentials && !strings.Contains(rest, "-----") || namesSecret(line.key)
		inURLs := urlPasswords(rest)
		for _, value := range slices.Compact(valuesIn(rest, line.key != "")) {
			if len(value) < minValue || isStock(value) {
				continue
			}
			isPassword := slices.ContainsFunc(inURLs, func(at span.Span) bool { return rest[at.Start:at.End] == value })
			opaque := len(value) >= minOpaque && all(value, func(c byte) bool { return isToken(c) || c == '=' }) && random(value) && !publicValue(value) && !isUUID(value)
			secret := opaque || (named || isPassword) && len(value) >= minSecret && !isPath(value) && !placeholderWord(value)
			settings = append(settings, setting{key: line.key, value: value, sign: byteAt(head, len(head)-1), secret: secret})
		}
	}
	return settings
}

func namesSecret(key string) bool {
	parts := words(key)
	meaning := labelOf(key)
	return meaning == password || meaning == credential || meaning == authorization || meaning == vagueKey && len(parts) > 1 && !some(key, isLower) ||
		len(parts) > 0 && slices.Contains([]string{"login", "pw", "pin", "passcode", "salt", "pepper", "mnemonic", "webhook"}, parts[len(parts)-1])
}

// isStock knows the values that say nothing, even beside their key.
func isStock(value string) bool {
	folded := strings.ToLower(value)
	return isSwitch(folded) || strutil.HasAnyPrefix(value, "${", "$(") || !some(value, isAlnum) && value[0] < 0x80 ||
		slices.Contains([]string{"localhost", "127.0.0.1", "0.0.0.0", "development", "production", "staging", "test", "local", "debug", "info"}, folded)
}

// placeholderWord knows the passwords of local set-ups that are also everyday words of a project.
func placeholderWord(value string) bool {
	folded := strings.ToLower(value)
	return strings.HasSuffix(folded, "password") && !some(value, isDigit) || slices.Contains([]string{
		"pass", "passwd", "pwd", "secret", "changeme", "example", "default", "test", "testing", "root", "admin", "guest",
		"postgres", "postgresql", "mysql", "redis", "docker", "minioadmin", "elastic", "rabbitmq",
	}, folded)
}

// isPlainWord takes a longer run of letters for several words, which no ordinary text joins so.
func isPlainWord(value string) bool {
	const longest = 10
	return len(value) <= longest && isLetter(value[0]) && all(value[1:], isLower) && !random(value)
}

// inTemplates gives the values that a template beside the file shows to everyone.
func inTemplates(root *tree.Tree, name string) map[string]bool {
	public := map[string]bool{}
	for _, stem := range slices.Compact([]string{name, path.Join(path.Dir(name), ".env")}) {
		for _, ending := range []string{".example", ".sample", ".template", ".dist"} {
			if file, err := root.Read(stem + ending); err == nil {
				for _, one := range settingsIn(file.Text, tree.KeyedCredentials) {
					public[one.value] = true
				}
			}
		}
	}
	return public
}

// A Reach says where a value that is no secret is known.
type Reach int

// The reaches, from the least.
const (
	Nowhere    Reach = iota
	AsAssigned       // right after its key and the sign that the file has
	OnKeysLine       // also anywhere on a line with its key, if that is spelt as a variable
)

// each visits the places of values in order, and the longest where several start together.
func (s *Settings) each(text string, reach Reach, exposed func(setting) exposure, visit func(span.Span, setting)) {
	for i := 0; s != nil && i+minValue <= len(text); i++ {
		if !s.starts[pairAt(text, i)] {
			continue
		}
		var best setting
		end := i
		for _, one := range s.byStart[text[i:i+minValue]] {
			if to := one.endIn(text, i); to > end && one.counts(text, span.Of(i, to), reach, exposed) {
				best, end = one, to
			}
		}
		if end > i {
			visit(span.Of(i, end), best)
			i = end - 1
		}
	}
}

// endIn gives the end of the value if it starts at the offset, whole or cut short by an ellipsis, and else the offset.
func (s setting) endIn(text string, start int) int {
	n := 0
	for n < len(s.value) && byteAt(text, start+n) == s.value[n] {
		n++
	}
	if n < len(s.value) && !strings.HasPrefix(text[start+n:], "…") {
		return start
	}
	return start + n
}

func inWord(c byte) bool { return isAlnum(c) || c == '_' }

// counts asks what is exposed last, since that is a search of the tree.
func (s setting) counts(text string, at span.Span, reach Reach, exposed func(setting) exposure) bool {
	afterFlag := strings.HasSuffix(text[:at.Start], "-p") // where clients of databases take a password
	whole := !inWord(byteAt(text, at.End)) && (!inWord(byteAt(text, at.Start-1)) || afterFlag || byteAt(text, at.Start-2) == '\\')
	if !whole && (!s.secret || len(s.value) < minOpaque) {
		return false
	}
	if s.secret {
		if random(s.value) || afterFlag || (s.key == "" || !isPlainWord(s.value)) && exposed(s) == unexposed {
			return true
		}
		reach = OnKeysLine
	}
	return s.besideKey(text, at, reach) && exposed(s) != exposedWithKey
}

func (s setting) besideKey(text string, at span.Span, reach Reach) bool {
	if reach == Nowhere || s.key == "" {
		return false
	}
	const near = 200 // bytes
	inLine := func(c byte) bool { return c != '\n' }
	before := text[backUpTo(text, at.Start, near, inLine):at.Start]
	if reach == OnKeysLine && (strings.Contains(s.key, "_") || !some(s.key, isLower)) &&
		(strings.Contains(before, s.key) || strings.Contains(text[at.End:forwardUpTo(text, at.End, near, inLine)], s.key)) {
		return true
	}
	const wrapping = " \t\"'\\"
	before, assigned := strings.CutSuffix(strings.TrimRight(before, wrapping), string(s.sign))
	before = strings.TrimRight(before, wrapping)
	key := len(before) - len(s.key)
	// "git config --list" puts the section before a key, and all in lower case.
	return assigned && key >= 0 && !inWord(byteAt(before, key-1)) && (before[key:] == s.key || byteAt(before, key-1) == '.' && before[key:] == strings.ToLower(s.key))
}

// Find names the key and the file of the first value in a text, or gives "".
func (s *Settings) Find(text string, reach Reach) (origin string) {
	s.each(text, reach, s.exposure, func(_ span.Span, one setting) {
		origin = cmp.Or(origin, strings.TrimPrefix(one.key+" in "+RedactWithNames(one.file), " in "))
	})
	return origin
}

func (s *Settings) replace(text string, reach Reach, exposed func(setting) exposure, with func(setting) string) string {
	var places []span.Span
	settings := map[span.Span]setting{}
	s.each(text, reach, exposed, func(at span.Span, one setting) { places, settings[at] = append(places, at), one })
	return replaced(text, places, func(at span.Span) string { return with(settings[at]) })
}

// Hide is for a text that is shown.
func (s *Settings) Hide(text string) string { return s.HideWithin(text, AsAssigned) }

// HideWithin is Hide with another reach.
func (s *Settings) HideWithin(text string, reach Reach) string {
	return s.replace(text, reach, s.exposure, func(setting) string { return marker })
}

// HasSecrets reports whether any value is known wherever it stands.
func (s *Settings) HasSecrets() bool { return s != nil && s.hasSecrets }

// Strip is for a text that is kept and parsed again, as the function Strip is.
func (s *Settings) Strip(text string) string {
	return s.replace(text, AsAssigned, assumeUnexposed, func(setting) string { return bareMarker })
}

// Label is for a text that is kept, and must come back as it was.
func (s *Settings) Label(text string) string {
	return s.replace(text, OnKeysLine, assumeUnexposed, func(one setting) string { return one.label })
}

// Unlabel puts back the values that the files hold now, and leaves any other label.
func (s *Settings) Unlabel(text string) string {
	return replaced(text, labelsIn(text), func(at span.Span) string {
		label := text[at.Start:at.End]
		if s == nil || s.byLabel[label] == "" {
			return label
		}
		return s.byLabel[label]
	})
}

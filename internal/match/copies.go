package match

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// A Copy is some lines that were taken out of a file, or out of what a tool or a user said.
type Copy struct {
	Path string // may be ""; a claim may name it
	Text string
}

// Copies are evidence that has left its files, as a memory's has. They are read as a Text first, and then as the
// code that they may be: a name gives a number its unit, a list can be counted, and a setting can be switched off.
type Copies struct {
	Text
	files []*File
	stems func() []string // of every word and every part of a name, sorted
}

// NewCopies does little work yet. The order of the copies decides which of two like passages is the nearest.
func NewCopies(copies []Copy) Copies {
	var c Copies
	var parts []string
	for _, one := range copies {
		parts = append(parts, one.Text, one.Path)
		c.files = append(c.files, NewFile((&tree.File{Path: one.Path}).WithText(one.Text)))
	}
	whole := strings.Join(parts, "\n\n")
	c.Text = NewText(whole)
	c.stems = sync.OnceValue(func() []string { return slices.Compact(slices.Sorted(slices.Values(stemsOf(whole)))) })
	return c
}

// FindAll gives a sighting of each token, and up to three of the Wording: how much of it is there, with the
// Shortfall; Altered, if the copies have another word in the place of one; and Negated, if they say the opposite.
func (c Copies) FindAll(claim *token.Claim) []Sighting {
	said := readStatement(claim.Text)
	sightings := c.FindTokens(claim)
	for i := range sightings {
		switch s := &sightings[i]; {
		case s.Kind == Number:
			c.sightFigure(s, said, claim)
		case s.Holds():
		case s.Kind == Code:
			c.sightLiteral(s, claim.Text)
			s.Excused = said.rulesOut(s.Token.Offset)
		case s.Kind == Proper:
			c.sightProper(s, said)
			s.Excused = s.Excused || said.rulesOut(s.Token.Offset)
		}
	}
	sightings = noteAlone(sightings)
	wording := Sighting{Key: &Key{Kind: Wording, Text: claim.Text, Tie: Bound}, Where: AtLines, Change: Unchanged, Shortfall: c.shortfall(claim)}
	// A proper name counts among the words, and some list has nearly any small number of members.
	wording.Alone = !slices.ContainsFunc(sightings, func(s Sighting) bool { return s.Holds() && s.Kind != Proper && !s.Tally })
	for _, s := range sightings {
		if s.Holds() && (s.Kind&(Code|Quotation) != 0 || s.Tally || s.Kind == Proper && slices.Contains(framingWords, token.Stem(s.Text))) {
			wording.Shortfall.Words++ // it is as good as a word that is shared
		}
	}
	if short := wording.Shortfall; short.Words > 0 {
		if len(short.Missing) == short.Words {
			wording.Where = Nowhere
		}
		sightings = append(sightings, wording)
	}
	if put, seen := c.replaced(said, claim, wording.Shortfall.Missing); put != "" && !slices.ContainsFunc(sightings, func(s Sighting) bool { return s.Text == put }) {
		sightings = append(sightings, Sighting{Key: &Key{Kind: Wording, Text: put, Tie: Bound}, Where: AtLines, Change: Altered, Seen: seen})
	}
	if word := c.opposed(said); word != "" {
		sightings = append(sightings, Sighting{Key: &Key{Kind: Wording, Text: word, Tie: Bound}, Where: AtLines, Change: Negated})
	}
	return sightings
}

// framingWords turn any fact into a sentence, so they neither bear a claim out nor are missed.
var framingWords = stemsOf("user assistant project repo repository code codebase app application system team file use default set " +
	"prefer want need say call name run make get go keep come base simply currently version")

// shortfall is Shortfall for words that code shortens.
func (c Copies) shortfall(claim *token.Claim) *token.Shortfall {
	short, all := c.Shortfall(claim), NewText("").Shortfall(claim).Missing
	isFraming := func(word string) bool { return slices.Contains(framingWords, token.Stem(word)) }
	short.Words = len(slices.DeleteFunc(all, isFraming))
	short.Missing = slices.DeleteFunc(short.Missing, func(word string) bool { return isFraming(word) || c.hasWord(word) })
	return short
}

// hasWord takes "max" for "maximum", and "postgres" for "PostgreSQL".
func (c Copies) hasWord(word string) bool {
	stem := token.Stem(word)
	from, _ := slices.BinarySearch(c.stems(), stem[:min(len(stem), shortestForm)])
	for _, held := range c.stems()[from:] {
		if !strings.HasPrefix(held, stem[:min(len(stem), shortestForm)]) {
			break
		}
		if isFormOf(held, stem) {
			return true
		}
	}
	return slices.ContainsFunc(longForms[strings.ToLower(word)], func(short string) bool { return slices.Contains(c.stems(), token.Stem(short)) })
}

// A short form may stand for any word that it starts. A whole word stands only for itself with an ending.
const shortestForm, longestForm, longestEnding = 3, 7, 3

func isFormOf(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) >= shortestForm && strings.HasPrefix(b, a) && !token.StopWord(a) && (len(a) < longestForm || len(b)-len(a) <= longestEnding)
}

// longForms gives what stands for a word in code or in a file's name, where that is not how the word starts.
var longForms = map[string][]string{
	"database": {"db", "sql", "postgres", "postgresql", "mysql", "sqlite"}, "postgresql": {"pg"}, "postgres": {"pg"}, "kubernetes": {"k8s"},
	"python": {"py", "pyproject"}, "rust": {"rs", "cargo"}, "ruby": {"rb", "gemfile"}, "typescript": {"ts", "tsx"}, "javascript": {"js", "jsx", "mjs"},
	"node": {"package"}, "golang": {"go"}, "go": {"golang"}, "kotlin": {"kt"}, "markdown": {"md"}, "yaml": {"yml"}, "message": {"msg"}, "package": {"pkg"},
	"docker": {"compose"}, "actions": {"workflows"}, "ci": {"workflows"},
}

// commonAcronyms only say what kind of thing is meant.
const commonAcronyms = "api apis app ci cli cpu db dsl es gui http https id ids ide io ip llm llms mcp orm os pr prs rest sdk sql tui ui url urls ux vm vms"

// sightProper passes over a common acronym, unless it is what the claim comes to.
func (c Copies) sightProper(s *Sighting, said statement) {
	switch words := prose.Words(s.Text); {
	case len(words) == 0:
	case c.hasWord(words[len(words)-1]):
		s.Where = InScope
	case !slices.ContainsFunc(words, func(word string) bool { return !wordlist.In(word, commonAcronyms) && !c.hasWord(word) }):
		s.Excused = !said.endsOn(said.Index(s.Token.Offset))
	}
}

// runners are the programs that run what a file of a name defines.
var runners = map[string]string{
	"makefile": "make", "gnumakefile": "make", "justfile": "just", "rakefile": "rake", "taskfile.yml": "task", "tox.ini": "tox -e", "composer.json": "composer run",
	"package.json": "npm pnpm yarn bun run", "deno.json": "deno task", "pyproject.toml": "uv poetry pdm hatch run", "cargo.toml": "cargo",
}

// sightLiteral finds a name in another style, a name with its owner, and the command for a task.
func (c Copies) sightLiteral(s *Sighting, claim string) {
	name := strings.TrimSuffix(s.Text, "()")
	has := func(name string) bool {
		return slices.ContainsFunc(c.files, func(f *File) bool {
			return f.LinesOfName(name) != nil || f.Type != Prose && f.linesOfOtherSpelling(name) != nil || slices.Contains(strings.FieldsFunc(f.Path, isPathMark), name)
		})
	}
	isRunner := func(word string) bool {
		return slices.ContainsFunc(c.files, func(f *File) bool {
			return slices.Contains(strings.Fields(runners[strutil.LowerASCII(path.Base(f.Path))]), word)
		})
	}
	lacksAny := func(names []string) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !has(name) })
	}
	switch words := strings.Fields(name); {
	case len(words) > 1:
		if isRunner(words[0]) && !lacksAny(slices.DeleteFunc(words, isRunner)) {
			s.Where = InScope
		}
	case strings.HasSuffix(claim[:s.Token.Offset], "_") && has("_"+name), has(name):
		s.Where = InScope
	case name != "" && !isDigit(name[0]) && !lacksAny(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".:#", r) })):
		s.Where = InScope
	}
}

func isPathMark(r rune) bool { return r == '/' || r == '.' }

// HasDate reports whether the copies give any date.
func (c Copies) HasDate() bool {
	return slices.ContainsFunc(c.files, func(f *File) bool {
		return slices.ContainsFunc(token.Extract(f.Text), func(tok token.Token) bool { return tok.Kind == token.Date })
	})
}

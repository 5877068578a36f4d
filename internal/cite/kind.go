package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A Kind says which day a document speaks of.
type Kind string

// The kinds.
const (
	Living Kind = "living" // of today, and so judged against today's files
	Record Kind = "record" // of the day on which each line was written
)

// A Standing is a document's kind, and what shows it.
type Standing struct {
	Path string `json:"path" path:"root"`
	Kind Kind   `json:"kind"`
	Why  string `json:"why"`
}

var dateShape = memo.Regexp(`(?:^|\D)20[12]\d[-_./]?(?:0[1-9]|1[0-2])[-_./]?[0-3]\d(?:\D|$)`)

// One piece of work: task-33/, OP-011.md.
var (
	workFolder = memo.Regexp(`(?i)(?:^|/)(?:task|issue|ticket|story|sprint|pr)[-_]?\d+`)
	workItem   = memo.Regexp(`^[A-Z]{1,6}-\d{2,}`)
)

// The words of folders and of names that mark a record. The weak ones mark manuals as well.
const (
	shelvedFolders = tree.RetiredFolders + " archives versioned deprecated completed done historical"
	recordFolders  = "plans plan planning phases milestones research thoughts handoffs handoff adr adrs decisions rfcs proposals audits reports reviews " +
		"postmortems incidents investigations sessions sprints stories tickets issues bugs beans journal blog changelogs changeset changesets releases"
	recordNames = "changelog changes history news plan verification audit postmortem retrospective retro handoff progress " +
		"research investigation findings adr rfc proposal prd roadmap tasks tasklist todo todolist backlog completed"
	memoryFolders = "memories memory-bank .claude/memory"
	weakFolders   = "specs spec specifications notes tasks changes"
	weakNames     = "report summary review analysis assessment spec requirements migration issues status fix fixes results log release"
	// The words of those two lists that are as often a part of the product.
	topicNames = "verification audit history progress tasks status release log migration report review analysis"
)

// kindOf goes from what the maintainer says to what only the history suggests.
func (c *checker) kindOf(doc *markdown.Document) Standing {
	name := doc.File.Path
	is := func(kind Kind, why string) Standing { return Standing{name, kind, why} }
	kind, why := c.kindByMarks(doc)
	if kind != "" {
		return is(kind, why)
	}
	const fewestRevisions = 5
	if len(c.versions()[name]) >= fewestRevisions && countDatedEntries(doc) < fewestEntries {
		return is(Living, why+", but is kept up to date")
	}
	return is(Record, why+", and is not kept up to date")
}

// kindByMarks gives no kind for a document that looks like a record, and may be kept up to date.
func (c *checker) kindByMarks(doc *markdown.Document) (_ Kind, why string) {
	name := doc.File.Path
	shelf := shelfOf(name)
	folders, words := match.Parts(shelf), match.Parts(stemOf(name))
	switch said := Kind(strings.ToLower(doc.Frontmatter.Value("assay"))); {
	case c.options.settings.living.Match(name):
		return Living, "the settings say so"
	case c.options.settings.records.Match(name):
		return Record, "the settings say so"
	case said == Living, said == Record:
		return said, "its front matter says so"
	case namedCommit(doc) != "":
		return Record, "it names its commit"
	case hasAny(folders, shelvedFolders):
		return Record, "it is shelved"
	case dateShape().MatchString(name):
		return Record, "its path has a date"
	case workFolder().MatchString(shelf):
		return Record, "its folder is that of one task"
	case tree.InFolder(name, memoryFolders) && hasAny(words, recordNames):
		return Record, "it is a memory's log"
	case isInstruction(name):
		return Living, "agents are given it to read"
	case hasAny(folders, recordFolders):
		return Record, "its folder holds records"
	case isNamedForTopic(name, words) && !recordSigns().MatchString(doc.File.Text) && !hasAny(folders, weakFolders) && !isDated(doc):
		return Living, "its name tells its topic, and nothing in it marks a record"
	case hasAny(words, recordNames):
		return Record, "it is named as one"
	case slices.Contains(words, "readme"):
		return Living, "it is a README"
	}
	switch {
	case hasAny(folders, weakFolders), workItem().MatchString(path.Base(name)), len(words) > 1 && (hasAny(words, weakNames) || wordlist.In(words[len(words)-1], "complete done")):
		return "", "it is named like one"
	case isDated(doc):
		return "", "it is dated"
	}
	return Living, "nothing marks it as a record"
}

// shelfOf gives the folders of a document that say how it is filed, without those that name a package, a skill or a part of the code.
func shelfOf(name string) string {
	tellsOfFolder := isInstruction(path.Base(name)) || strings.EqualFold(stemOf(name), "readme")
	var shelf []string
	for folders := strings.Split(path.Dir(name), "/"); len(folders) > 0; folders = folders[1:] {
		switch {
		case wordlist.In(folders[0], "packages apps crates services skills") && len(folders) > 1 && folders[1][0] != '_' && folders[1][0] != '.':
			folders = folders[1:]
		case tellsOfFolder && wordlist.In(folders[0], "src lib app internal pkg components"):
			return path.Join(shelf...)
		default:
			shelf = append(shelf, folders[0])
		}
	}
	return path.Join(shelf...)
}

// recordSigns are a date, a ticked box, and the headings of a plan or a report.
var recordSigns = memo.Regexp(`20[12]\d|\[[ xX]\] |✅|❌|(?im)^#+ .*\b(?:phase|findings?|summary|recommendations?|next steps|results?|conclusions?|root cause|problem|goals?|\d+\.\d+\.\d+)\b`)

// isNamedForTopic reports whether a name is a record's only by a word that a manual's topic may have, as email-verification.md is.
func isNamedForTopic(name string, words []string) bool {
	return stemOf(name) != strings.ToUpper(stemOf(name)) && hasAny(words, topicNames) && !slices.ContainsFunc(words, func(word string) bool {
		return (wordlist.In(word, recordNames) || wordlist.In(word, weakNames)) && !wordlist.In(word, topicNames)
	})
}

// mayBeLiving spares most records their parsing, since only front matter can overrule a path.
func (c *checker) mayBeLiving(file *tree.File) bool {
	if strings.Contains(file.Text, "assay") && strings.Contains(strings.ToLower(file.Text), string(Living)) {
		return true
	}
	kind, _ := c.kindByMarks(&markdown.Document{File: file})
	return kind != Record
}

// isInstruction reports whether an agent's program hands a file to its model, or keeps the model's notes on the code in it.
func isInstruction(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem, _, _ := strings.Cut(strings.TrimPrefix(base, "."), ".")
	return wordlist.In(stem, "claude agents agent gemini qwen warp skill copilot-instructions cursorrules windsurfrules clinerules roorules goosehints") ||
		strings.HasSuffix(base, ".mdc") || strings.HasSuffix(base, ".instructions.md") || isPrompt(name) ||
		tree.InFolder(name, "rules .clinerules steering .planning/codebase "+memoryFolders)
}

// fewestEntries is how many dated entries make a log.
const fewestEntries = 3

// countDatedEntries counts the headings with a date, and the items that are no more than a label and a date, in any language.
func countDatedEntries(doc *markdown.Document) (n int) {
	const longestItem, itemsInEntry = 24, 3 // a manual may date a few things
	items := 0
	for _, block := range doc.Blocks {
		n += count(block.Kind == markdown.Heading && dateShape().MatchString(block.Text))
		items += count(block.Item && len(block.Text) <= longestItem && dateShape().MatchString(block.Text))
	}
	return n + items/itemsInEntry
}

// isDated looks for the day on which a document was made or finished. The day of its last update is what a manual gives.
func isDated(doc *markdown.Document) bool {
	const titleBlocks = 5
	isMade := func(label, value string) bool {
		words := match.Parts(label)
		return len(words) <= 2 && (hasAny(words, "date created completed written generated") && !hasAny(words, "update updated last") && strings.Contains(value, "20") ||
			hasAny(words, "status") && hasOneOf(value, "done complete completed implemented shipped superseded closed resolved accepted cancelled canceled"))
	}
	if slices.ContainsFunc(doc.Frontmatter, func(f markdown.Field) bool { return isMade(f.Key, f.Value) }) {
		return true
	}
	for _, block := range doc.Blocks[:min(len(doc.Blocks), titleBlocks)] {
		for line := range strings.Lines(block.Text) {
			if label, value, ok := strings.Cut(line, ":"); ok && block.Kind != markdown.Code && isMade(label, value) {
				return true
			}
		}
	}
	return countDatedEntries(doc) >= fewestEntries
}

// speaksOfToday reports whether a line is to be judged against today's files: any of a living document, and an uncommitted one of a record.
func (j *judge) speaksOfToday(line int) bool {
	return j.kindAt(line) == Living || j.options.Worktree || j.isNew(line)
}

func (j *judge) speaksOfTodayAnywhere() bool {
	for line := 1; line <= j.File.LineCount(); line++ {
		if j.speaksOfToday(line) {
			return true
		}
	}
	return false
}

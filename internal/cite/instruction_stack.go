package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// The words that make a section, a label or a sentence one about what the project is built with.
const (
	dependencyWords = "stack dependencies libraries technologies technology tech frameworks crates gems"
	stackWords      = dependencyWords + " framework prerequisites prerequisite requirements runtime language languages toolchain tooling overview frontend backend environment " +
		"requires required require uses using built written powered targets"
	// otherVersionWords tell of a release that is not the one in use.
	otherVersionWords = "since until before after introduced added dropped migrate migrating migration upgrade upgrading upgraded downgrade compatible compatibility supports " +
		"support supported tested fixed bug latest breaking older below if when vs may cause causes"
)

var (
	statedVersion = memo.Regexp(`(@?[A-Za-z][\w./-]*[A-Za-z\d])(?:@|(?:\s*[:(|]\s*|\s+-\s+|\s+|\b)(?:version:? )?)([>=^~≥]*\s?v?)(\d+(?:\.\d+)*)(\.x|\.\*)?(\+| or (?:later|newer|higher|above|greater)| and (?:up|above|later))?`)
	listedName    = memo.Regexp(`^@?[A-Za-z][\w./-]*[A-Za-z\d]$`)
)

// stack judges the dependencies that a document lists, and the versions that it gives them.
func (j *judge) stack() (premises []*premise) {
	named := hasOneOf(path.Base(j.File.Path), dependencyWords)
	var lists [][]*premise
	for _, block := range j.Blocks {
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Row {
			continue
		}
		above := titleAbove(block)
		if strings.ContainsAny(block.Text, "0123456789") {
			premises = append(premises, j.versionsIn(block, named || hasOneOf(above, stackWords))...)
		}
		if block.Item || block.Kind == markdown.Row {
			if at := leadingName(block); !at.Empty() && hasOneOf(above, dependencyWords) && j.isCurrent(block, at.Start) {
				if len(lists) == 0 || lists[len(lists)-1][0].block.Lead != block.Lead || lists[len(lists)-1][0].block.Section != block.Section {
					lists = append(lists, nil)
				}
				lists[len(lists)-1] = append(lists[len(lists)-1], j.dependencyAt(block, at))
			}
		}
	}
	for _, list := range lists {
		premises = append(premises, j.weighList(list)...)
	}
	return premises
}

// titleAbove joins the two headings over a block, and the label that introduces it.
func titleAbove(block *markdown.Block) (text string) {
	const longestLabel = 60
	if section := block.Section; section != nil {
		if text = section.Text; section.Section != nil && section.Section.Level > 1 {
			text += " " + section.Section.Text
		}
	}
	if block.Lead != nil && len(block.Lead.Text) <= longestLabel {
		text += " " + block.Lead.Text
	}
	return text
}

func (j *judge) versionsIn(block *markdown.Block, inStack bool) (premises []*premise) {
	for _, s := range j.outlineOf(block).sentences {
		text := s.text()
		isOfStack := inStack || hasOneOf(text, stackWords)
		if !isOfStack && !j.genre.instructs || hasOneOf(text+" "+titleAbove(block), otherVersionWords) {
			continue
		}
		for _, at := range statedVersion().FindAllStringSubmatchIndex(text, -1) {
			stated, ok := j.statedAt(s, at, isOfStack)
			if !ok {
				continue
			}
			if p := j.versionAt(block, span.Of(at[6], at[7]).Shift(s.Start), stated, lastWord(text[:at[2]])); p != nil {
				if p.Verdict == project.Fails && !inStack && !isInstruction(j.File.Path) {
					p.Verdict, p.Reason = project.Absent, project.NotOurs // a manual may speak of any release
				}
				premises = append(premises, p)
			}
		}
	}
	return premises
}

// statedAt reads one match of statedVersion in a sentence, and reports whether it gives the release in use.
func (j *judge) statedAt(s *sentence, at []int, isOfStack bool) (project.Stated, bool) {
	text, inCode := s.text(), span.Covered(j.outlineOf(s.block).code, s.Start+at[2])
	stated := project.Stated{Product: text[at[2]:at[3]], Version: text[at[6]:at[7]], OrLater: at[10] >= 0 || strings.ContainsAny(text[at[4]:at[5]], ">≥")}
	// A bare "pgvector 0.8" is the extension's.
	stated.IsServer = project.ServerOf(stated.Product) != "" && !wordlist.In(strings.ToLower(stated.Product), "pgvector postgis") && !inCode
	marked := at[4] < at[5] || at[8] >= 0 || at[10] >= 0 || strings.Contains(stated.Version, ".") || stated.IsServer
	isCount := !strings.Contains(stated.Version, ".") && at[4] == at[5] && strings.ContainsAny(text[at[3]:at[6]], "(:|-") && countedThings().MatchString(text[at[1]:])
	return stated, at[3] != at[6] && !isCount && endsVersion(text[at[1]:]) && (marked || isFamiliar(stated.Product) && isOfStack) && j.isCurrent(s.block, s.Start+at[6]) &&
		(!isService(stated.Product) || stated.IsServer || inCode) && !wordlist.In(lastWord(text[:at[2]]), "in from to for than")
}

// versionAt is nil for a product that the project does not depend on. The word before it may be part of its name, as in "React Router 7".
func (j *judge) versionAt(block *markdown.Block, at span.Span, stated project.Stated, before string) *premise {
	longer := stated
	longer.Product = strings.TrimSpace(before + " " + stated.Product)
	if r, known := j.projectOf(j.work).Version(longer); known && r.Err == nil && !stated.IsServer {
		stated = longer
	}
	r, known := j.projectOf(j.work).Version(stated)
	if !known || r.Err != nil && !isFamiliar(stated.Product) {
		return nil
	}
	p := j.premiseAt(block, at, &RuleDependency, r)
	p.name = strings.ToLower(stated.Product)
	p.again = func(files *project.Project) []project.Ruling {
		then, _ := files.Version(stated)
		return []project.Ruling{then}
	}
	return p
}

// isFamiliar reports whether a bare number after a name is its release. After any other it is as likely a count.
func isFamiliar(product string) bool {
	return wordlist.In(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(product), "js"), "."), "node python go rust ruby kotlin react next vue nuxt angular svelte vite vitest jest tailwind css typescript "+
		"express fastify hono electron expo astro prisma eslint webpack storybook zod django rails pydantic pnpm npm yarn bun router query")

}

// isService reports whether a product's version is its server's, which says nothing of the client of the same name.
func isService(product string) bool {
	return wordlist.In(strings.ToLower(product), "redis postgres postgresql pg mysql mariadb mongodb sqlite sqlite3 duckdb neo4j falkordb surrealdb elasticsearch kafka docker kubernetes "+
		"git ffmpeg openssl tls http oauth oauth2 openapi swagger graphql yaml toml uuid ollama openai stripe")

}

var notVersion = memo.Regexp(`^(?:[\w%/]|-[a-z]|[.,:-]\d|\s?[-–]\s?\d|, \d| (?:or|and|to) \d| ?(?:ms|[kKMG]B|seconds?|minutes?|times|tests?|files?|edition)\b)`)

var countedThings = memo.Regexp(`^ (?:[a-z-]+ )?[a-z]{3,}s\b`) // "DaisyUI (20+ themes)"

// endsVersion reports whether what follows a number leaves it one version, rather than a measure or a range.
func endsVersion(rest string) bool { return !notVersion().MatchString(rest) }

// leadingName is the name, in code or in bold, with which an item or a row opens. A bold one before a colon may be a label.
func leadingName(block *markdown.Block) span.Span {
	for _, mark := range block.Marks {
		if mark.Start == 0 && (mark.Kind == markdown.CodeSpan || mark.Kind == markdown.Strong) && listedName().MatchString(block.Text[:mark.End]) {
			return span.Of(0, mark.End)
		}
	}
	if name, _, _ := strings.Cut(block.Text, " "); listedName().MatchString(name) && statedVersion().FindStringIndex(block.Text) != nil && statedVersion().FindStringSubmatch(block.Text)[1] == name {
		return span.Of(0, len(name))
	}
	return span.Span{}
}

func (j *judge) dependencyAt(block *markdown.Block, at span.Span) *premise {
	name := block.Text[at.Start:at.End]
	again := func(files *project.Project) []project.Ruling { return []project.Ruling{files.Dependency(name)} }
	p := j.premiseAt(block, at, &RuleDependency, again(j.projectOf(j.work))[0])
	p.again = again
	return p
}

// weighList fails a name that is written as a package's, stands among real ones, and is nowhere else in the repository.
// Of a list with no real one, it keeps only what is written so.
func (j *judge) weighList(list []*premise) []*premise {
	held := len(slices.DeleteFunc(slices.Clone(list), func(p *premise) bool { return p.Verdict != project.Holds }))
	for _, p := range list {
		if p.Verdict == project.Absent && p.In == "" && held >= 2 && 2*held > len(list) && p.Word == strings.ToLower(p.Word) && !strings.Contains(p.Word, ".") &&
			!j.names().Exists(path.Base(p.Word)) && !j.exists(p.Word) {
			p.Verdict = project.Fails
		}
	}
	return slices.DeleteFunc(list, func(p *premise) bool { return held == 0 && (p.Word != strings.ToLower(p.Word) || j.exists(p.Word)) })
}

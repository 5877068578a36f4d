package notes

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

// A pointer is where one note names another.
type pointer struct {
	written, name string
	offset        int  // in the file
	isSure        bool // it is meant to lead to a note, and no other checker follows it
}

var (
	// Serena's mem:NAME, basic-memory's URL, a wiki link, and a file's name.
	pointerShape = memo.Regexp(`\bmem:([\w./-]*\w)|\bmemory://([^\s)\]>"',]*\w\*?)|\[\[([^\[\]|#\n]+)[^\[\]\n]*\]\]|([\pL\d_~./@{}<>*$-]+\.md)\b`)
	pointsAt     = memo.Regexp(`(?i)(?:\b(?:see|read|refer|consult|details?|detailed|notes?|memory|memories|documented|described|covered|recorded|topic|more|full)\b|→|->)[^.;!?]*(?:\.md[^.;!?]*)*$`)
)

func pointersOf(doc *markdown.Document, isIndex bool) (all []pointer) {
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Code {
			continue
		}
		marked := func(kind markdown.MarkKind, at int) bool {
			return slices.ContainsFunc(block.Marks, func(m markdown.Mark) bool { return m.Kind == kind && m.Start <= at && at < m.End })
		}
		for _, m := range block.Marks {
			target, _, _ := strings.Cut(m.Target, "#")
			if name, err := url.PathUnescape(target); err == nil && m.Kind == markdown.Link {
				all = append(all, pointer{written: m.Target, name: name})
			}
		}
		for _, at := range pointerShape().FindAllStringSubmatchIndex(block.Text, -1) {
			group := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }) + 2
			p := pointer{written: block.Text[at[0]:at[1]], name: block.Text[at[group]:at[group+1]], offset: block.Offset(at[0])}
			const wikiLink, fileName = 6, 8
			switch before := block.Text[:at[0]]; {
			case group == wikiLink, marked(markdown.Link, at[0]), marked(markdown.Struck, at[0]), strings.ContainsAny(p.name, "~@{}<>*$"):
			case group == fileName:
				isEntry := isIndex && (block.Item || block.Kind == markdown.Row) && (before == "" || at[1] == len(block.Text) && endsInMark(before))
				p.isSure = (isEntry || pointsAt().MatchString(before)) && isAsserted(block.Text, at[0], at[1]) && !isConventional(p.name)
			default:
				p.isSure = token.LetterOrDigit([]rune(p.name)[0]) && strings.Trim(p.name, "0123456789.MGKBmgkbi") != "" && isAsserted(block.Text, at[0], at[1])
			}
			all = append(all, p)
		}
	}
	return all
}

func endsInMark(text string) bool {
	text = strings.TrimRight(text, " ")
	return slices.ContainsFunc([]string{":", "-", "—", "–", "|"}, func(mark string) bool { return strings.HasSuffix(text, mark) })
}

// isAsserted passes over a note that is still to be written, or is said to be gone.
func isAsserted(text string, start, end int) bool {
	text = text[:start] + strings.Repeat(string(prose.Thing), end-start) + text[end:]
	for _, sentence := range (prose.Passage{Text: text}).Sentences() {
		if start < sentence.End {
			return prose.Read(text[sentence.Start:sentence.End]).MoodAt(start-sentence.Start)&(prose.Unreal|prose.Yields) == 0
		}
	}
	return true
}

// isConventional reports whether a name is one that many folders and tools have, as README.md and CLAUDE.local.md are.
func isConventional(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) && !strings.ContainsAny(stem, "_-") || stem == ""
}

// key makes a file's name, a title and a permalink alike.
func key(name string) string {
	return strings.Join(token.LowerWords(strings.TrimSuffix(strings.TrimSpace(name), ".md")), "-")
}

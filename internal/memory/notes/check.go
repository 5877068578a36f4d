package notes

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// The rules of notes.
var (
	RuleDanglingNote = finding.Rule{
		ID: "mem/dangling-note", Severity: finding.Warning,
		Title: "A note points at a note that does not exist",
		Why:   "The agent is told that the details are kept somewhere, and will look in vain or make them up.",
		Fix:   "Write the note, correct its name, or drop the pointer.",
	}
	RuleUnreachedNote = finding.Rule{
		ID: "mem/unreached-note", Severity: finding.Warning,
		Title: "The index never leads to a note",
		Why:   "Only MEMORY.md is loaded at the start of a session, so the agent does not learn that the note is there.",
		Fix:   "Add a line for it to MEMORY.md, or delete it.",
	}
)

// indexName is the note that Claude Code loads.
const indexName = "MEMORY.md"

type note struct {
	*markdown.Document
	pointers []pointer
}

// A notebook is a folder's notes, by every name that they go by.
type notebook struct {
	*Folder
	notes []*note
	named map[string][]*note
	index *note
}

// Check finds the pointers that lead nowhere, the notes that the index does not reach, and those that repeat one another.
// A name that some file of the root has is taken to mean that file.
func (f *Folder) Check(root *tree.Tree) memory.Result {
	b := notebook{Folder: f, named: map[string][]*note{}}
	for _, file := range f.Notes {
		if doc, err := markdown.Parse(file); err == nil {
			b.add(doc)
		}
	}
	account := memory.NewAccount(f.System, f.Dir, len(f.Notes))
	if f.Only != nil {
		account = memory.NewAccount(f.System, f.Only.Path, 1)
	}
	checked := func(rule *finding.Rule, findings []finding.Finding) {
		account.Checked(rule, slices.DeleteFunc(findings, func(found finding.Finding) bool { return f.Only != nil && found.Path != f.Only.Path }))
	}
	checked(&RuleDanglingNote, b.dangling(root))
	if b.index != nil {
		checked(&RuleUnreachedNote, b.unreached())
	} else {
		account.Skip(&RuleUnreachedNote, memory.NotApplicable, "it has no index")
	}
	checked(&memory.RuleDuplicate, b.duplicates())
	return account.Result()
}

func (b *notebook) add(doc *markdown.Document) {
	name := strings.TrimPrefix(doc.File.Path, b.Dir+"/")
	n := &note{doc, pointersOf(doc, name == indexName)}
	if b.notes = append(b.notes, n); name == indexName {
		b.index = n
	}
	for _, alias := range []string{name, path.Base(name), doc.Frontmatter.Value("name"), doc.Frontmatter.Value("title"), doc.Frontmatter.Value("permalink")} {
		if key(alias) != "" {
			b.named[key(alias)] = append(b.named[key(alias)], n)
		}
	}
}

func (b *notebook) targets(p pointer) []*note {
	if found := b.named[key(p.name)]; found != nil {
		return found
	}
	return b.named[key(path.Base(p.name))]
}

func (b *notebook) dangling(root *tree.Tree) (findings []finding.Finding) {
	for _, n := range b.notes {
		for _, p := range n.pointers {
			if !p.isSure || b.targets(p) != nil || !b.isOwn(p) || p.written == p.name && hasFile(root, p.name) {
				continue
			}
			line := n.File.LineAt(p.offset)
			f := RuleDanglingNote.At(n.File.Path, line, fmt.Sprintf("no note is named `%s`", p.name))
			f.Column, f.Subject, f.Claim = n.File.Column(p.offset), p.name, memory.Quoted(n.File.Line(line))
			f.EndColumn = f.Column + utf8.RuneCountInString(p.written)
			findings = append(findings, f)
		}
	}
	return findings
}

// isOwn reports whether a pointer can only mean a note of this folder. Serena's global memories lie outside the root.
func (b *notebook) isOwn(p pointer) bool {
	switch {
	case strings.HasPrefix(p.written, "mem:"):
		return b.System == Serena && !strings.HasPrefix(p.name, "global/")
	case strings.HasPrefix(p.written, "memory:"):
		return b.System == BasicMemory
	}
	first, _, _ := strings.Cut(path.Clean(p.name), "/")
	return path.Dir(p.name) == "." || strings.HasSuffix("/"+b.Dir, "/"+path.Dir(p.name)) ||
		slices.ContainsFunc(b.Notes, func(file *tree.File) bool { return tree.Within(path.Join(b.Dir, first), file.Path) })
}

func hasFile(root *tree.Tree, name string) bool {
	name = path.Clean(name)
	return root.Stat(name) != tree.Missing || slices.ContainsFunc(root.Files(), func(file string) bool { return strings.HasSuffix(file, "/"+name) })
}

// unreached also follows a bare name, and a pointer to a note's folder.
func (b *notebook) unreached() (findings []finding.Finding) {
	reached := []*note{b.index}
	isReached := map[*note]bool{b.index: true}
	for i := 0; i < len(reached); i++ {
		from := reached[i]
		var next []*note
		for _, p := range from.pointers {
			next = append(next, b.targets(p)...)
		}
		for _, n := range b.notes {
			name := b.nameOf(n)
			stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
			if !isReached[n] && (strings.Contains(from.File.Text, path.Base(name)) && strings.Contains(name, " ") || strings.ContainsAny(stem, "_-") && strings.Contains(from.File.Text, stem) ||
				path.Dir(name) != "." && namesFolder(from.File.Text, path.Dir(name))) {
				next = append(next, n)
			}
		}
		for _, n := range next {
			if !isReached[n] {
				isReached[n], reached = true, append(reached, n)
			}
		}
	}
	for _, n := range b.notes {
		if !isReached[n] && !strings.EqualFold(path.Base(n.File.Path), "README.md") {
			f := RuleUnreachedNote.At(n.File.Path, 1, indexName+" does not lead to this note, directly or through another")
			f.Subject = path.Base(n.File.Path)
			findings = append(findings, f)
		}
	}
	return findings
}

func namesFolder(text, dir string) bool {
	return slices.ContainsFunc([]string{"`", ")", " ", "\n", "*", "<"}, func(end string) bool { return strings.Contains(text, dir+"/"+end) })
}

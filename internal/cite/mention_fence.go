package cite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// fenceAt reads a fence, and what the label before it says of it. It is nil if there is no code to look for.
func (p *page) fenceAt(fence, label *markdown.Block) *mention {
	const mostLines = 300
	s := p.sentenceAt(fence, 0)
	if p.trees[fence] {
		return nil
	}
	if s.listed {
		return cmp.Or(s.mentions...)
	}
	s.listed = true
	m := &mention{Key: match.Key{Kind: match.Block}, in: s, mood: p.framings[fence.Index].mood}
	m.language = languageOf(fence.Info)
	if m.Lines, m.Elided = token.CodeLines(fence.Text); len(m.Lines) == 0 || m.language == "diff" {
		return nil
	}
	m.Lines = m.Lines[:min(len(m.Lines), mostLines)]
	if label != nil && label.Kind != markdown.Code {
		last := p.readingOf(p.sentenceAt(label, len(label.Text)))
		said := last.Label
		for _, w := range last.Words {
			switch said |= w.Mood & (prose.Unreal &^ prose.Denies); {
			case w.Mood&prose.Advises != 0:
				said |= prose.Proposes
			case wordlist.In(w.Text, "based modelled modeled adapted similar"):
				said |= prose.Proposes // new code, after the pattern of the cited lines
			case wordlist.In(w.Text, "simplified pseudocode roughly essentially pattern conceptually"):
				m.Elided = true
			case wordlist.In(w.Text, "current currently says reads excerpt"):
				said |= prose.Attests
			}
		}
		if said&prose.Attests != 0 && said&prose.Proposes == 0 {
			m.mood = prose.Attests
		} else {
			m.mood |= said &^ prose.Attests
		}
	}
	for line := range strings.Lines(fence.Text) {
		code := token.CodeWithoutComment(line)
		_, comment, _ := strings.Cut(strings.TrimSpace(line), code)
		if comment = strings.Trim(comment, " \t#/*<!->←"); comment != "" && len(comment) < reach && marksChange(comment) {
			m.remarks = append(m.remarks, comment)
		}
	}
	s.mentions = []*mention{m}
	return m
}

// languageOf is the first word after a fence's opening, in lower case.
func languageOf(info string) string {
	language, _, _ := strings.Cut(strings.ToLower(info), " ")
	return language
}

// marksChange reports whether a comment points out what is to change, or labels its code as an example.
func marksChange(comment string) bool {
	reading := prose.Read(comment)
	return (reading.MoodAt(0)&prose.Proposes|reading.Label&prose.Unreal) != 0 || wordlist.In(reading.Text(0), "new added fixed changed before after enhanced")
}

// showsOtherThan reports whether a fence is not of a file: a command, its output, a caller in another language, or a proposal.
func (m *mention) showsOtherThan(file *match.File, tie match.Tie) bool {
	if slices.ContainsFunc(m.remarks, func(remark string) bool { return !strings.Contains(file.Text, remark) }) {
		return true
	}
	switch m.language {
	case "":
		return tie < match.Direct || file.Type == match.Source && !m.readsAsCode()
	case "bash", "sh", "shell", "console", "zsh":
		return !strings.HasSuffix(file.Path, "sh")
	case "mermaid":
		return true
	case "text", "txt", "plaintext":
		return file.Type != match.Prose || tie < match.Direct
	case "json", "yaml", "yml", "xml", "toml", "properties", "ini", "html":
		return file.Type == match.Source || !strings.Contains(file.Path, "."+m.language[:1])
	}
	return file.Type != match.Source
}

// readsAsCode tells a fence of code from an untagged diagram, listing or formula.
func (m *mention) readsAsCode() bool {
	has := func(marks string) bool {
		return slices.ContainsFunc(m.Lines, func(line token.CodeLine) bool { return strings.ContainsAny(line.Text, marks) })
	}
	return has("=(;") && !has("│├└─┌→↓▼×")
}

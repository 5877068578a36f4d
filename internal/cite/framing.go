package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// A framing is what the text above a block says of it.
type framing struct {
	mood   prose.Mood // from its headings, the labels before it and the items that it is under
	passed prose.Mood // what it says of the blocks that it introduces
}

// readFramings goes through a document once its citations are known.
func (p *page) readFramings() {
	p.framings = make([]framing, len(p.Blocks))
	var language prose.Language
	var label prose.Mood // of the last labelled paragraph in the section
	tags := openTags{text: p.File.Text}
	var outlook outlook
	signs := p.readSigns()
	p.signs = signs
	for _, block := range p.Blocks {
		s := &p.framings[block.Index]
		if block.Section != nil {
			s.mood = p.framings[block.Section.Index].passed
		}
		if block.Lead != nil && block.Lead.Index < block.Index {
			s.mood |= p.framings[block.Lead.Index].passed
		}
		if block.Todo {
			s.mood |= prose.Proposes
		}
		if block.Kind == markdown.Code {
			s.mood |= label
			continue
		}
		all := p.outlineOf(block).sentences
		first, last := p.readingOf(all[0]), p.readingOf(all[len(all)-1])
		switch {
		case block.Kind == markdown.Heading && block.Level > 1:
			label, s.mood = 0, s.mood|signs.moodOf(all[0].masked)
		case block.Kind == markdown.Heading:
			label = 0
		case block.Kind == markdown.Paragraph && !block.Item && isLabelled(all[0]):
			label = p.readingOf(lastLabelled(all)).Label
		default:
			s.mood |= label
		}
		s.mood |= signs.moodOf(strings.ReplaceAll(tags.at(block.Offset(0)), "_", " "))
		if s.passed = s.mood; block.Kind == markdown.Paragraph {
			s.passed |= leadMood(block, last)
		}
		language.Add(*first)
		if len(first.Words) > 2 && block.Kind != markdown.HeaderRow {
			outlook.add(s.mood, first.MoodAt(0)|first.MoodAt(len(block.Text))|last.MoodAt(len(block.Text)), block.Todo)
		}
	}
	p.genre = genre{prompt: isPrompt(p.File.Path), template: isTemplate(p.File.Path), unfamiliar: language.Unfamiliar()}
	p.genre.instructs = isInstruction(p.File.Path) && !p.genre.prompt && !signs.plan
	p.genre.plan = signs.declared || !p.genre.instructs && outlook.isPlan(signs.plan && !signs.report, p.genre.unfamiliar)
	p.genre.forward = !p.genre.plan && !p.genre.instructs && outlook.isForward()
}

func lastLabelled(all []*sentence) *sentence {
	for _, s := range slices.Backward(all) {
		if isLabelled(s) {
			return s
		}
	}
	return all[0]
}

// leadMood is what a paragraph's last sentence says of the list or fence after it.
func leadMood(block *markdown.Block, last *prose.Reading) prose.Mood {
	mood := last.Label
	if text := strings.TrimSpace(block.Text); block.Item || strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") {
		mood |= last.MoodAt(len(block.Text)) & (prose.Unreal&^prose.Denies | prose.Yields)
		mood |= last.MoodAt(0) & prose.Proposes
		if prose.Negates(last.Text(0)) || prose.Negates(last.Text(1)) {
			mood &^= prose.Proposes // what follows a ban is what to use instead
		}
		if len(last.Words) > 0 && strings.HasSuffix(text, ":") {
			mood |= prose.Title(last.Text(len(last.Words)-2) + " " + last.Text(len(last.Words)-1))
		}
	}
	return mood
}

// openTags follows the XML-like tags with which prompts and plans mark their parts.
type openTags struct {
	text string
	read int
	open []string
}

// at returns the innermost tag that is open at an offset, or on its line. Offsets that go back get the last answer.
func (t *openTags) at(offset int) string {
	for t.read <= offset && t.read < len(t.text) {
		line, _, _ := strings.Cut(t.text[t.read:], "\n")
		t.read += len(line) + 1
		tag, isTag := strings.CutPrefix(strings.TrimSpace(line), "<")
		name := tag[:max(0, strings.IndexAny(tag, "> "))]
		if closed, closes := strings.CutPrefix(name, "/"); isTag && closes {
			if i := slices.Index(t.open, closed); i >= 0 {
				t.open = t.open[:i]
			}
		} else if isTag && startsWithLetter(name) && strings.HasSuffix(tag, ">") && strings.Count(tag, "<") == 0 && len(t.open) < 16 {
			t.open = append(t.open, name)
		}
	}
	if len(t.open) == 0 {
		return ""
	}
	return t.open[len(t.open)-1]
}

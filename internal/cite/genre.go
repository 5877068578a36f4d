package cite

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A genre is what a document is as a whole.
type genre struct {
	plan       bool // it describes work to be done
	forward    bool // it is no plan, but has much to propose, as research before one does
	prompt     bool // it instructs an agent, and so shows what an answer should look like
	instructs  bool // it gives an agent the project's standing rules, whose orders are no plan
	template   bool // it is to be copied elsewhere and filled in
	unfamiliar bool // its language is one whose cues are not known
}

// doubt is by how many steps a document's kind lowers what it says without citing lines.
func (g genre) doubt() int {
	switch {
	case g.prompt:
		return 2
	case g.plan, g.forward:
		return 1
	}
	return 0
}

// signs are what a document's name, folder, title and front matter say that it is.
type signs struct {
	plan, report bool
	declared     bool // its status says that it is not done
}

func (p *page) readSigns() signs {
	status := p.Frontmatter.Value("status")
	names := []string{stemOf(p.File.Path), path.Base(path.Dir(p.File.Path)), p.Frontmatter.Value("type")}
	for _, block := range p.Blocks[:min(len(p.Blocks), 4)] {
		if _, value, ok := strings.Cut(block.Text, "Status:"); ok {
			status, _, _ = strings.Cut(value, "\n")
		} else if block.Level == 1 {
			names = append(names, block.Text)
		}
	}
	all := strings.Join(names, " ")
	return signs{report: hasOneOf(all, "verification validation audit summary report"), declared: hasOneOf(status, "proposed planned todo"), plan: hasOneOf(all, "plan plans planned proposal proposals proposed design designs rfc rfcs prd spec specs requirements "+
		"tasks todo todos roadmap draft ideas backlog blueprint story stories")}
}

// isPrompt goes by the folders in which agents' tools keep their instructions. These are often installed, and tell of any project.
func isPrompt(name string) bool {
	return tree.InFolder(name, "prompts chatmodes") || strings.Contains("/"+path.Dir(name), "/.") && path.Dir(name) != "." &&
		tree.InFolder(name, "agents agent commands command skills workflows references scripts") || path.Base(name) == "SKILL.md" || strings.HasSuffix(name, ".prompt.md")
}

func isTemplate(name string) bool {
	stem := strings.ToLower(stemOf(name))
	return tree.InFolder(strings.ToLower(name), "templates template issue_template") || strings.HasSuffix(stem, "template") && skipDigits(stem, 0) < len("2026")
}

// moodOf reads a title in the light of its document. What a plan hopes to verify, a report has verified.
func (s signs) moodOf(title string) prose.Mood {
	switch {
	case title == "":
		return 0
	case s.report && hasOneOf(title, "criteria expected acceptance"):
		return 0
	case s.plan && hasOneOf(title, "verification verify done"):
		return prose.Proposes
	}
	return prose.Title(title)
}

// An outlook counts how much of a document looks ahead.
type outlook struct {
	statements int
	marked     int // under a title that proposes, such as "Fix"
	proposals  int // the others that propose
	wishes     int // those that advise or suppose
}

func (o *outlook) add(above, own prose.Mood, isOpenBox bool) {
	switch o.statements++; {
	case above&prose.Proposes != 0 && !isOpenBox:
		o.marked++
	case own&(prose.Proposes|prose.Predicts) != 0, isOpenBox:
		o.proposals++
	case own&(prose.Advises|prose.Supposes) != 0:
		o.wishes++
	}
}

// fewestProposals is how many can be a document's manner.
const fewestProposals = 4

// isPlan needs more than a word in a name or title: the text must have proposals too, if its cues can be read at all.
// Without that word, the proposals that a title marks do not count, since a review has a fix for each of its findings.
func (o outlook) isPlan(named, unfamiliar bool) bool {
	if all := o.marked + o.proposals; named {
		return all > 0 && 10*all >= o.statements || unfamiliar
	}
	return o.proposals >= fewestProposals && 5*o.proposals >= 2*(o.statements-o.marked)
}

func (o outlook) isForward() bool {
	return o.proposals >= fewestProposals && 5*(o.proposals+o.wishes) >= o.statements-o.marked
}

package cite

import (
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// A grounding counts the distinct names and paths that a text asserts, by whether the repository has them.
// One stranger among many that are real is a mistake. Many together are a plan, a manual for something else, or another project.
type grounding struct{ names, missing int }

func groundingOf(isThere map[string]bool) grounding {
	g := grounding{names: len(isThere)}
	for _, there := range isThere {
		g.missing += count(!there)
	}
	return g
}

// strangeness is by how many steps the text's missing names are doubted.
func (g grounding) strangeness() int {
	switch missing, found := g.missing, g.names-g.missing; {
	case missing >= 3 && missing >= 2*found:
		return 3
	case missing >= 3 && 3*missing >= found:
		return 2
	case missing >= 2 && 10*missing > found:
		return 1
	}
	return 0
}

// strangenessAt takes the worse of a block's section and its whole document.
func (j *judge) strangenessAt(block *markdown.Block) int {
	if j.strangeness == nil {
		all, sections := map[string]bool{}, map[*markdown.Block]map[string]bool{}
		note := func(block *markdown.Block, name string, there bool) {
			if sections[sectionOf(block)] == nil {
				sections[sectionOf(block)] = map[string]bool{}
			}
			all[name], sections[sectionOf(block)][name] = there, there
		}
		for _, m := range j.namedMentions() {
			if there := j.names().Has(&m.Key); there || m.mood&prose.Unreal == 0 && !m.Plain && !m.inner && j.homeOfMention(m) != abroad {
				note(m.in.block, m.Name, there)
			}
		}
		for _, refs := range j.refs {
			for _, r := range refs {
				if r.fenced() || r.form == lineForm || r.path == "" || r.repo != "" || match.TypeOf(r.path) <= match.Doubtful {
					continue
				}
				if there := j.exists(r.path); there || j.moodAt(j.sentenceAt(r.block, r.at.Start), r.at.Start)&prose.Unreal == 0 && j.foreign(r) == "" && !j.isPlainlyOurs(r) {
					note(r.block, r.path, there)
				}
			}
		}
		j.strangeness, j.grounding, j.sections = map[*markdown.Block]int{}, groundingOf(all), map[*markdown.Block]grounding{}
		for section, isThere := range sections {
			g := groundingOf(isThere)
			j.sections[section] = g
			// In a living document that is otherwise true, a section with several is more likely stale.
			j.strangeness[section] = max(g.strangeness()-2*count(j.standing.Kind == Living && j.grounding.isMostlyThere()), j.grounding.strangeness())
		}
	}
	return j.strangeness[sectionOf(block)]
}

func sectionOf(block *markdown.Block) *markdown.Block {
	if block.Kind == markdown.Heading {
		return block
	}
	return block.Section
}

// isWellGrounded reports whether a document names much of the project, and hardly anything else.
func (j *judge) isWellGrounded() bool {
	j.strangenessAt(j.Blocks[0])
	return j.grounding.isMostlyThere()
}

// isOfThisProject reports whether a document names so much that is here that it cannot be about another project, however stale the rest.
func (j *judge) isOfThisProject() bool {
	const fewest = 8
	j.strangenessAt(j.Blocks[0])
	found := j.grounding.names - j.grounding.missing
	return found >= fewest && 3*found >= 2*j.grounding.missing
}

func (g grounding) isMostlyThere() bool {
	const fewest, share = 4, 12
	return g.names >= fewest && (g.missing <= 1 || share*g.missing <= g.names)
}

// isPlainlyOurs reports whether a missing file can be neither another project's nor a plan, and so casts no doubt on the others.
func (j *judge) isPlainlyOurs(r *reference) bool {
	return (r.lines != nil || j.standing.Kind == Living && !j.signs.plan) && j.folderOf(j.work, r) != ""
}

package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A branch is one line of a drawn tree.
type branch struct {
	depth int       // the column at which its name starts
	at    span.Span // of the name, in the block
}

// drawnTree reads a fence that draws this project's folders, and reports whether it is one.
// Most of its entries must exist: otherwise it shows a plan, an output or another project.
func (e *extractor) drawnTree(block *markdown.Block) bool {
	fewest := 3 - count(isInstruction(e.File.Path))
	if !strings.Contains(block.Text, "── ") && !strings.Contains(block.Text, "|-- ") {
		return false
	}
	branches := branchesOf(block.Text)
	var best []*reference
	most := 0
	// The top line may be a folder, or stand for the repository under any name.
	for _, withTop := range []bool{true, false} {
		refs, existing := entriesOf(block, branches, withTop), 0
		for _, r := range refs {
			// A bare name is somewhere in any project.
			if e.exists(r.path) && (strings.Contains(strings.TrimSuffix(r.path, "/"), "/") || e.exists("./"+r.path)) {
				existing++
			}
		}
		if existing > most && 3*existing >= 2*len(refs) {
			best, most = refs, existing
		}
	}
	if most < fewest {
		return false
	}
	e.trees[block] = true
	if top := best[0]; top.at.Start == 0 && !e.exists(top.path) {
		best = best[1:] // the repository itself
	}
	missing := "\x00"
	for _, r := range best {
		// What lies in a folder that is not there needs no word of its own.
		if !strings.HasPrefix(r.path, missing) {
			if e.add(r); strings.HasSuffix(r.path, "/") && !e.exists(r.path) {
				missing = r.path
			}
		}
	}
	return true
}

func branchesOf(text string) (branches []branch) {
	at := 0
	for line := range strings.Lines(text) {
		name := strings.TrimLeft(line, "│├└─|`+- \t\u00a0")
		if strings.HasSuffix(line[:len(line)-len(name)], " +") { // a router's +page.ts
			name = line[len(line)-len(name)-1:]
		}
		start := len(line) - len(name)
		if end := strings.IndexFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == '#' }); end >= 0 {
			name = name[:end]
		}
		if name != "" && (start == 0 || strings.ContainsAny(line[:start], "─-")) {
			branches = append(branches, branch{utf8.RuneCountInString(line[:start]), span.Of(at+start, at+start+len(name))})
		}
		at += len(line)
	}
	return branches
}

// entriesOf gives each branch its whole path. One that is a pattern or a placeholder is left out, with all that is under it.
func entriesOf(block *markdown.Block, branches []branch, withTop bool) (refs []*reference) {
	type folder struct {
		depth int
		path  string
		vague bool
	}
	open := []folder{{depth: -1}}
	for i, b := range branches {
		for open[len(open)-1].depth >= b.depth {
			open = open[:len(open)-1]
		}
		above, name := open[len(open)-1], block.Text[b.at.Start:b.at.End]
		if i == 0 && b.depth == 0 && (!withTop || isAbsolute(name) || name == "." || name == "./" || name == "/") {
			continue
		}
		here := folder{b.depth, above.path + strings.TrimPrefix(name, "./"), above.vague || strings.ContainsAny(name, "*{}<>…,:$") || strings.Contains(name, "..") || name[0] == '(' && !strings.HasSuffix(name, "/")}
		hasChildren := i+1 < len(branches) && branches[i+1].depth > b.depth
		if hasChildren && !strings.HasSuffix(name, "/") && match.TypeOf(name) == match.Unknown {
			here.path += "/"
		}
		if !here.vague && (strings.HasSuffix(here.path, "/") || match.TypeOf(name) != match.Unknown) {
			refs = append(refs, &reference{target: target{path: here.path}, form: treeForm, block: block, at: b.at, text: name})
		}
		here.vague = here.vague || !strings.HasSuffix(here.path, "/") // under a file stand its parts
		open = append(open, here)
	}
	return refs
}

package cite

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A branch is one line of a drawn tree.
type branch struct {
	depth int       // the column at which its name starts
	at    span.Span // of the name, in the block
}

// drawnTree reads a fence that draws this project's folders, and reports whether it is one.
// Most of its entries must exist, or have existed when they were drawn: otherwise it shows a plan, an output or another project.
func (e *extractor) drawnTree(block *markdown.Block) bool {
	fewest := 3 - count(isInstruction(e.File.Path))
	var branches []branch
	if strings.Contains(block.Text, "── ") || strings.Contains(block.Text, "|-- ") {
		branches = branchesOf(block.Text, false)
	} else if branches = indentedBranches(block); branches == nil {
		return false
	}
	best, most := e.likeliestEntries(block, branches, func(_ *reference, path string) bool { return e.exists(path) })
	// History is dear, and most other trees are an example's.
	if most < fewest && !isPrompt(e.File.Path) && slices.ContainsFunc(branches, func(b branch) bool { return e.exists(block.Text[b.at.Start:b.at.End]) }) {
		best, most = e.likeliestEntries(block, branches, e.existedWhenWritten)
	}
	if most < fewest {
		return false
	}
	e.trees[block] = true
	if top := best[0]; top.at.Start == 0 && !e.exists(top.path) {
		best = best[1:] // the repository itself
	}
	var missing *reference
	whole := 0
	for _, r := range best {
		whole += count(e.exists("./" + r.path))
	}
	for _, r := range best {
		r.isWhole = 3*whole >= 2*len(best)
		// What lies in a folder that is not there needs no word of its own.
		if missing != nil && strings.HasPrefix(r.path, missing.path) {
			missing.hasSource = missing.hasSource || match.TypeOf(r.path) == match.Source
		} else if e.add(r); strings.HasSuffix(r.path, "/") && !e.exists(r.path) {
			missing = r
		}
	}
	return true
}

// likeliestEntries gives the entries and how many exist, if that is most. The top line may be a folder, or stand for the repository under any name.
func (e *extractor) likeliestEntries(block *markdown.Block, branches []branch, exists func(r *reference, path string) bool) (best []*reference, most int) {
	for _, withTop := range []bool{true, false} {
		refs, existing := entriesOf(block, branches, withTop), 0
		for _, r := range refs {
			// A bare name is somewhere in any project.
			existing += count(exists(r, r.path) && (strings.Contains(strings.TrimSuffix(r.path, "/"), "/") || exists(r, "./"+r.path)))
		}
		isTopOurName := best != nil && best[0].at.Start == 0 && !exists(best[0], best[0].path)
		if (existing > most || existing == most && isTopOurName) && 3*existing >= 2*len(refs) && existing > 0 {
			best, most = refs, existing
		}
	}
	return best, most
}

// indentedBranches reads a tree that is drawn by indentation alone: nearly every line starts with a file or a folder, and some stand under a folder.
func indentedBranches(block *markdown.Block) []branch {
	if !wordlist.In(cmp.Or(languageOf(block.Info), "text"), "text txt plaintext tree") || !strings.Contains(block.Text, "/\n") && !strings.Contains(block.Text, "/ ") {
		return nil
	}
	branches, paths, nests := branchesOf(block.Text, true), 0, false
	for i, b := range branches {
		name := block.Text[b.at.Start:b.at.End]
		isFolder := strings.HasSuffix(name, "/")
		paths += count(isFolder || match.TypeOf(name) != match.Unknown)
		nests = nests || isFolder && i+1 < len(branches) && branches[i+1].depth > b.depth
	}
	if !nests || 5*paths < 4*len(branches) || isPlaceholder(block.Text[branches[0].at.Start:branches[0].at.End]) { // my-plugin/ is the reader's
		return nil
	}
	return branches
}

func branchesOf(text string, byIndent bool) (branches []branch) {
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
		if name != "" && (start == 0 || byIndent || strings.ContainsAny(line[:start], "─-")) {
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
		if isGroupLabel(name) {
			open = append(open, folder{b.depth, above.path, above.vague})
			continue
		}
		here := folder{b.depth, above.path + strings.TrimPrefix(name, "./"), above.vague || strings.ContainsAny(name, "*{}<>…,:$") || strings.Contains(name, "..") || name[0] == '(' && !strings.HasSuffix(name, "/")}
		hasChildren := i+1 < len(branches) && branches[i+1].depth > b.depth
		if hasChildren && !strings.HasSuffix(name, "/") && match.TypeOf(name) == match.Unknown {
			here.path += "/"
		}
		if here.vague = here.vague || isBracketedBlank(here.path); !here.vague && (strings.HasSuffix(here.path, "/") || match.TypeOf(name) != match.Unknown) {
			refs = append(refs, &reference{target: target{path: here.path}, form: treeForm, block: block, at: b.at, text: name})
		}
		here.vague = here.vague || !strings.HasSuffix(here.path, "/") // under a file stand its parts
		open = append(open, here)
	}
	return refs
}

// isGroupLabel reports whether the first word of a branch opens a label such as "[Root files]", which is no part of the paths under it.
func isGroupLabel(word string) bool {
	return strings.ContainsAny(word[:1], "[(") && !strings.ContainsAny(word, "])")
}

package proofsrc

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
)

// Rust that Kani checks is a whole program, in which every new and len has hundreds of namesakes. If each name meant
// all that it could, one harness would pin the workspace. So there doubt is followed only from the checks themselves.

func (v *view) isProgram() bool { return v.item.parser.language == Rust && !v.item.parser.isVerus }

// fits reports whether a word of Rust can stand for a definition, by what follows it and by where that is declared.
func (v *view) fits(p *parser, w Word, e *entry) bool {
	item, next := e.items[0], p.at(w.at+1)
	isMacro := p.callsMacro(w.at)
	switch outer := item.outer; {
	case outer != nil && outer.Keyword == "fn" && (item.parser != p || w.at < outer.decl.first || w.at > outer.decl.last):
		return false
	case item.Keyword == "macro_rules" || isMacro:
		return isMacro && oneOf(item.Keyword, "macro_rules", aliasKeyword)
	case item.Keyword != "fn":
		return true
	case item.isTest():
		return false
	case next == "(" || next == "::":
		return next == "(" || p.at(w.at+2) == "<"
	}
	// A function that is not called is passed: by its path, or as an argument.
	isArgument := p.isPassed(w.at) && v.item.Keyword == "fn" && w.at > v.item.decl.nameAt
	return p.at(w.at-1) == "::" || p.at(w.at-2) == "proof_for_contract" || isArgument && (item.parser == p || v.item.isCheck())
}

// narrow keeps, of what a word of a program may mean, that which its crate can see. Outside the checks, a
// name that still has several meanings keeps those in its own file.
func (v *view) narrow(p *parser, w Word, found []*entry) []*entry {
	found = slices.DeleteFunc(found, func(e *entry) bool { return !v.fits(p, w, e) || v.isDownstream(e) })
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(e *entry) bool {
			return !v.sees(e) || e.owner != "" && v.isOfOther(e, v.imported(v.item, nil, e.owner))
		})
	}
	if len(found) > 1 && !v.item.isCheck() {
		found = slices.DeleteFunc(found, func(e *entry) bool { return e.file() != p })
	}
	return found
}

// sees reports whether a definition is in the item's crate, or in one that its file names.
func (v *view) sees(e *entry) bool {
	p, crate := v.item.parser, crateOf(e.file().file.Path)
	return crate == crateOf(p.file.Path) || v.mentions(p)[crateName(crate)]
}

// isDownstream reports whether a definition is in a crate that depends on the item's, and not the other way round.
func (v *view) isDownstream(e *entry) bool {
	own, other := crateOf(v.item.parser.file.Path), crateOf(e.file().file.Path)
	return own != other && slices.Contains(v.dependencies(other), own) && !slices.Contains(v.dependencies(own), other)
}

// dependencies gives the folders of the crates that a crate's manifest names by path.
func (j *Project) dependencies(crate string) []string {
	folders, known := j.needs[crate]
	if s := j.sources[path.Join(crate, cargoFile)]; !known && s != nil {
		manifest, _ := buildfile.ParseManifest(s.parser.file.Text) // cargo cannot build from one that is malformed
		for _, folder := range manifest.LocalDependencies() {
			folders = append(folders, path.Join(crate, folder))
		}
		j.needs[crate] = folders
	}
	return folders
}

func (i Item) isTest() bool {
	for at := i.decl.first; at < i.decl.nameAt; at = i.parser.after(at) {
		if i.parser.reads(at, "[", "test", "]") {
			return true
		}
	}
	return false
}

// crateOf gives the folder of a file's package, by cargo's layout.
func crateOf(file string) string {
	for _, folder := range []string{"src/", "tests/"} {
		if strings.HasPrefix(file, folder) {
			break
		} else if at := strings.Index(file, "/"+folder); at >= 0 {
			return file[:at]
		}
	}
	return "."
}

// crateName is how code names the package in a folder.
func crateName(folder string) string { return strings.ReplaceAll(path.Base(folder), "-", "_") }

func (i Item) isCheck() bool { return i.Proof || i.isForChecks() }

package proofsrc

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// undeclared is the condition of a file that lies in a crate and is none of its modules, so that no verifier reads it.
const undeclared = "undeclared"

// inheritConditions tells each Rust file under which conditions the mod that declares it is compiled.
func inheritConditions(sources []*Source, byPath map[string]*Source) {
	declared := map[*Source]Item{}
	for _, s := range sources {
		// Any file may be a crate's root, whose modules lie beside it.
		for _, module := range slices.Concat(s.Modules(isCrateRoot(s.parser.file.Path)), s.Modules(true)) {
			for _, file := range module.Files {
				if _, known := declared[byPath[file]]; !known {
					declared[byPath[file]] = module.item
				}
			}
		}
	}
	done := map[*Source]bool{}
	var settle func(s *Source)
	settle = func(s *Source) {
		if done[s] || s.Language != Rust {
			return
		}
		done[s] = true
		if mod, found := declared[s]; found {
			settle(byPath[mod.parser.file.Path])
			s.parser.inherited = slices.Concat(mod.conditions(), mod.ownConditions())
		} else if liesInCrate(s.parser.file.Path, byPath) {
			s.parser.inherited = []string{undeclared}
		}
	}
	for _, s := range sources {
		settle(s)
	}
}

func isCrateRoot(file string) bool {
	return oneOf(path.Base(file), "lib.rs", "main.rs") || path.Base(path.Dir(file)) == "bin"
}

func liesInCrate(file string, byPath map[string]*Source) bool {
	for dir := file; dir != path.Dir(dir) && !isCrateRoot(file); {
		if dir = path.Dir(dir); byPath[path.Join(dir, "lib.rs")] != nil || byPath[path.Join(dir, "main.rs")] != nil {
			return true
		}
	}
	return false
}

// conditions spells the cfg attributes of the file and the modules around a Rust item, from the outermost.
func (i Item) conditions() []string {
	switch {
	case i.parser.language != Rust:
		return nil
	case i.outer == nil:
		return slices.Concat(i.parser.inherited, i.parser.innerConditions(0))
	case i.outer.isType(): // its whole head is read
		return i.outer.conditions()
	}
	return slices.Concat(i.outer.conditions(), i.outer.ownConditions(), i.parser.innerConditions(i.outer.decl.body+1))
}

func (i Item) ownConditions() (conditions []string) {
	for at := i.decl.first; at < i.decl.nameAt; at++ {
		if i.parser.reads(at, "#", "[") {
			conditions = append(conditions, i.parser.condition(at+1)...)
		}
	}
	return conditions
}

// innerConditions reads the #![...] that start at a token.
func (p *parser) innerConditions(at int) (conditions []string) {
	for ; p.reads(at, "#", "!", "["); at = p.after(at + 2) {
		conditions = append(conditions, p.condition(at+2)...)
	}
	return conditions
}

// condition spells the attribute in a bracket, if it is a cfg or can become one.
func (p *parser) condition(bracket int) []string {
	if text := p.spell(span.Of(bracket+1, p.pair(bracket)), true); strings.HasPrefix(text, "cfg") && strings.Contains(text, "cfg (") {
		return []string{text}
	}
	return nil
}

// allConditions adds to conditions those of the item itself, and of the type that holds it.
func (i Item) allConditions() []string {
	conditions := slices.Concat(i.conditions(), i.ownConditions())
	if i.outer != nil && i.outer.isType() {
		conditions = append(conditions, i.outer.ownConditions()...)
	}
	return conditions
}

// isForChecks reports whether a Rust item is compiled only for Kani or for tests.
func (i Item) isForChecks() bool {
	return slices.ContainsFunc(i.allConditions(), func(condition string) bool {
		words := strings.Fields(condition)
		return (slices.Contains(words, kani) || slices.Contains(words, "test")) && !slices.Contains(words, "not")
	})
}

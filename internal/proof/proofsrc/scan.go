package proofsrc

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Parse reads a file in the language of its name. Other files, Verilog among them, declare nothing.
func Parse(file *tree.File) *Source {
	p := parser{file: file, language: LanguageOf(file.Path)}
	p.isVerus = p.language == Rust && showsVerus(file.Text)
	p.parse(true)
	return p.source()
}

func (p *parser) source() *Source {
	file := p.file
	source := &Source{Language: p.language, Sites: p.sites(), parser: p, end: len(file.Text)}
	if p.language == Flags {
		source.Sites = flagSites(file)
	}
	module := strings.TrimSuffix(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/mod")
	source.module = strings.ReplaceAll("/"+module, "/", p.language.separator())
	source.Items = p.items(source.Sites)
	return source
}

// parse marks the sites. Without needsItems it may leave out the items of a file that has none.
func (p *parser) parse(needsItems bool) {
	text := p.file.Text
	switch p.language {
	case Rust:
		p.tokens = lex(text, lexRust, p.tokens)
		if p.rustSites(); needsItems || len(p.marks) > 0 {
			p.rustItems()
		}
	case Coq:
		p.tokens = lex(text, lexCoq, p.tokens)
		p.parseCoq()
	case Lean:
		p.tokens = lex(text, new(leanLexer).next, p.tokens)
		p.parseLean()
	case Dafny:
		p.tokens = lex(text, lexDafny, p.tokens)
		p.parseDafny()
	case Flags:
	}
}

// A Reader gives files by their paths. Any tree.Source is one.
type Reader interface {
	Read(path string) (*tree.File, error)
}

// Scan lists the sites of those paths that are in a known language, in order of path and line.
// from is the work tree or the tree at a commit. Files that exist and cannot be read are skips.
// It keeps no file in memory, as Load must.
func Scan(from Reader, paths []string) ([]Site, []finding.Skip) {
	paths = known(paths)
	sites, errs, declared := make([][]Site, len(paths)), make([]error, len(paths)), make([]axioms, len(paths))
	parsers := sync.Pool{New: func() any { return new(parser) }}
	each := func(wanted func(*tree.File) bool, needsItems bool, read func(int, *Source)) {
		parallel.Each(len(paths), func(i int) {
			var file *tree.File
			if file, errs[i] = from.Read(paths[i]); errs[i] != nil || !wanted(file) {
				return
			}
			p, _ := parsers.Get().(*parser)
			*p = parser{file: file, language: LanguageOf(paths[i]), tokens: p.tokens[:0], decls: p.decls[:0]}
			if p.parse(needsItems); needsItems || len(p.marks) > 0 || p.language == Flags {
				read(i, p.source())
			}
			parsers.Put(p)
		})
	}
	each(mayHoldSites, false, func(i int, s *Source) { sites[i], declared[i] = s.Sites, s.axioms() })
	all := axioms{}
	for _, more := range declared {
		all.add(more)
	}
	if len(all) > 0 {
		each(all.named, true, func(i int, s *Source) {
			for _, m := range s.uses(all) {
				sites[i] = append(sites[i], s.site(m))
			}
			slices.SortStableFunc(sites[i], func(a, b Site) int { return a.Line - b.Line })
		})
	}
	return slices.Concat(sites...), skipped(paths, errs)
}

func known(paths []string) []string {
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return LanguageOf(name) == "" })
	slices.Sort(paths)
	return slices.Compact(paths)
}

func skipped(paths []string, errs []error) (skips []finding.Skip) {
	for i, err := range errs {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			skips = append(skips, finding.Skip{Path: paths[i], Reason: err.Error()})
		}
	}
	return skips
}

// mayHoldSites spares most Rust from being lexed. Each piece starts at a rare letter, where the search is fastest.
func mayHoldSites(file *tree.File) bool {
	if LanguageOf(file.Path) != Rust || strings.Contains(file.Text, kani) || mayHoldRareVerusSites(file.Text) {
		return true
	}
	for _, piece := range []string{"x", "sume", "dmit"} {
		for at := 0; ; {
			n := strings.Index(file.Text[at:], piece)
			if n < 0 {
				break
			}
			start := at + n
			for start > 0 && isWordByte(file.Text[start-1]) {
				start--
			}
			for at += n; at < len(file.Text) && isWordByte(file.Text[at]); {
				at++
			}
			if mayBeVerusSite(file.Text[start:at], file.Text[at:]) {
				return true
			}
		}
	}
	return false
}

// mayBeVerusSite rules out other names, and the same words in a sentence.
func mayBeVerusSite(name, rest string) bool {
	if !isVerusAttribute(name) && !isVerusCall(name) && !isVerusConjuring(name) && name != "axiom" && name != "assume_specification" {
		return false
	}
	rest = strings.TrimLeft(rest, " ")
	return rest == "" || !isWordByte(rest[0]) && rest[0] != '.' || strings.HasPrefix(rest, "as") || strings.HasPrefix(rest, "fn")
}

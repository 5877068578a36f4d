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
	source := &Source{Language: p.language, Sites: p.parse(true), end: len(file.Text)}
	module := strings.TrimSuffix(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/mod")
	source.module = strings.ReplaceAll("/"+module, "/", p.language.separator())
	source.Items = p.items(source.Sites)
	return source
}

// parse finds the sites. Without needsItems it may leave out the items of a file that has none.
func (p *parser) parse(needsItems bool) []Site {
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
		return flagSites(p.file)
	}
	return p.sites()
}

// A Reader gives files by their paths. Any tree.Source is one.
type Reader interface {
	Read(path string) (*tree.File, error)
}

// Scan lists the sites of those paths that are in a known language, in order of path and line.
// from is the work tree or the tree at a commit. Files that exist and cannot be read are skips.
func Scan(from Reader, paths []string) ([]Site, []finding.Skip) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return LanguageOf(name) == "" })
	slices.Sort(paths)
	paths = slices.Compact(paths)
	sites, errs := make([][]Site, len(paths)), make([]error, len(paths))
	parsers := sync.Pool{New: func() any { return new(parser) }}
	parallel.Each(len(paths), func(i int) {
		var file *tree.File
		if file, errs[i] = from.Read(paths[i]); errs[i] != nil || !mayHoldSites(file) {
			return
		}
		p, _ := parsers.Get().(*parser)
		*p = parser{file: file, language: LanguageOf(paths[i]), tokens: p.tokens, decls: p.decls[:0]}
		sites[i] = p.parse(false)
		parsers.Put(p)
	})
	var skips []finding.Skip
	for i, err := range errs {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			skips = append(skips, finding.Skip{Path: paths[i], Reason: err.Error()})
		}
	}
	return slices.Concat(sites...), skips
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

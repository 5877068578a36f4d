package proofsrc

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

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

// maxKept bounds the text that Scan keeps while it learns the axioms. Files beyond that are read again.
const maxKept = 32 << 20

// Scan lists the sites of those paths that are in a known language, in order of path and line.
// from is the work tree or the tree at a commit. Files that exist and cannot be read are skips.
// It parses only the files that may hold a site, and does not keep them all in memory, as Load must.
func Scan(from Reader, paths []string) ([]Site, []finding.Skip) {
	paths = known(paths)
	sites, errs, declared := make([][]Site, len(paths)), make([]error, len(paths)), make([]axioms, len(paths))
	files := make([]*tree.File, len(paths))
	var kept atomic.Int64
	buffers := sync.Pool{New: func() any { return new([]token) }}
	// parsed lends a file's parser to read. Its tokens are overwritten afterwards.
	parsed := func(file *tree.File, read func(*parser)) {
		buffer, _ := buffers.Get().(*[]token)
		p := &parser{file: file, language: LanguageOf(file.Path), tokens: *buffer}
		read(p)
		*buffer = p.tokens[:0]
		buffers.Put(buffer)
	}
	parallel.Each(len(paths), func(i int) {
		file, err := from.Read(paths[i])
		if errs[i] = err; err != nil {
			return
		}
		if kept.Add(int64(len(file.Text))) <= maxKept {
			files[i] = file
		}
		if !mayHoldSites(file) {
			return
		}
		parsed(file, func(p *parser) {
			if p.parse(false); len(p.marks) > 0 || p.language == Flags {
				s := p.source()
				sites[i], declared[i] = s.Sites, s.axioms()
			}
		})
	})
	all := axioms{}
	for _, more := range declared {
		all.add(more)
	}
	if len(all) == 0 {
		return slices.Concat(sites...), skipped(paths, errs)
	}
	parallel.Each(len(paths), func(i int) {
		file := files[i]
		if file == nil && errs[i] == nil {
			file, errs[i] = from.Read(paths[i])
		}
		if errs[i] != nil || !all.named(file) {
			return
		}
		parsed(file, func(p *parser) {
			if p.language == Rust && sites[i] == nil { // it has been searched for sites
				p.tokens = lex(file.Text, lexRust, p.tokens)
				p.rustItems()
			} else {
				p.parse(true)
			}
			s := p.source()
			for _, m := range s.uses(all) {
				sites[i] = append(sites[i], s.site(m))
			}
		})
		slices.SortStableFunc(sites[i], func(a, b Site) int { return a.Line - b.Line })
	})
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

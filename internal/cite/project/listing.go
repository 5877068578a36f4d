package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Listing is the lines at which a manifest declares the things of one kind.
type Listing struct {
	In    string
	Lines []int // in order
	Named int   // the line of the name that was asked for, or 0
}

// Listing shows a reader what a ruling's manifest has, and where it has a name. It has no lines if the ruling rests on no manifest.
// The parsers keep no positions, so this goes by the look of the lines, and no verdict may depend on it.
func (p *Project) Listing(r Ruling, name string) Listing {
	if r.Lines != nil {
		return Listing{In: r.In, Lines: r.Lines, Named: r.Lines[0]}
	}
	l := Listing{In: r.In}
	if r.Kind == Dependency && l.In == "" {
		declared := p.declared(false)
		l.In = declared.first
		if found := declared.find(name); found != nil {
			l.In = found[0].in
		}
	}
	file, err := p.files.Read(l.In)
	if err != nil {
		return l
	}
	if r.Kind == Version {
		if l.Named = lineOfVersion(file, r.instead); l.Named > 0 {
			l.Lines = []int{l.Named}
		}
		return l
	}
	names, section := p.namesIn(r, l.In)
	if names == nil {
		return l
	}
	lines := linesOfWords(file, file.LineAt(max(0, strings.Index(file.Text, section))))
	for _, declared := range names {
		if line := lines[declared]; line > 0 {
			if l.Lines = append(l.Lines, line); declared == name || r.Kind == Dependency && normal(declared) == normal(name) {
				l.Named = line
			}
		}
	}
	slices.Sort(l.Lines)
	l.Lines = slices.Compact(l.Lines)
	return l
}

// namesIn lists what a manifest declares of a ruling's kind, and gives the text after which those start.
func (p *Project) namesIn(r Ruling, file string) (names []string, section string) {
	format := cmp.Or(r.Format, manifest.FormatOf(file))
	if format == manifest.Unknown || format == manifest.Lock {
		return nil, ""
	}
	m, err := p.manifest(format, file)
	switch {
	case err != nil:
	case r.Format != manifest.Unknown:
		return slices.Collect(maps.Keys(m.Tasks)), map[manifest.Format]string{manifest.Package: `"scripts"`, manifest.Taskfile: "\ntasks:"}[format]
	case r.Kind == Program:
		for _, programs := range m.Programs {
			names = slices.AppendSeq(names, maps.Keys(programs))
		}
		return names, map[manifest.Format]string{manifest.Cargo: "[[", manifest.Pyproject: "scripts]"}[format]
	case r.Kind == Dependency:
		for _, d := range m.Dependencies {
			if !d.Indirect && !d.Toolchain {
				names = append(names, d.Name)
			}
		}
		return names, map[manifest.Format]string{manifest.Package: `ependencies"`, manifest.Cargo: "dependencies", manifest.Pyproject: "dependencies"}[format]
	}
	return nil, ""
}

func wordsOf(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"',;=<>~^!()[]{}", r) })
	for i, word := range words {
		words[i] = strings.Trim(word, ":")
	}
	return words
}

// linesOfWords gives each word the line that is likeliest to declare it: the first of those in which it stands furthest left.
func linesOfWords(file *tree.File, from int) map[string]int {
	lines, columns := map[string]int{}, map[string]int{}
	for n := from; n <= file.LineCount(); n++ {
		line, at := file.Line(n), 0
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		for _, word := range wordsOf(line) {
			if at += strings.Index(line[at:], word); lines[word] == 0 || at < columns[word] {
				lines[word], columns[word] = n, at
			}
		}
	}
	return lines
}

// lineOfVersion prefers a line that has both the name and the version. A lock file has the version below the name, and .nvmrc has no name.
func lineOfVersion(file *tree.File, d manifest.Dependency) int {
	found := versionShape().FindStringSubmatch(d.Versions)
	if found == nil {
		return 0
	}
	best, most, isBelow := 0, 0, false
	for n := 1; n <= file.LineCount(); n++ {
		line := strings.ToLower(file.Line(n))
		hasName := strings.Contains(line, strings.ToLower(d.Name))
		isNamed := hasName && slices.Contains(wordsOf(line), strings.ToLower(d.Name))
		fit := 1
		switch {
		case !strings.Contains(line, found[2]):
			fit = 0
		case isNamed:
			return n
		case isBelow:
			fit = 3
		case hasName:
			fit = 2
		}
		if isBelow = isNamed; fit > most {
			best, most = n, fit
		}
	}
	return best
}

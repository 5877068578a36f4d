package main

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Which lines are true is decided here by plain search, with none of assay's code, so that its blind spots are not the benchmark's.

var (
	wordPattern   = regexp.MustCompile(`\w+`)
	spanPattern   = regexp.MustCompile("`[^`]+`")
	namePattern   = regexp.MustCompile(`^([A-Za-z]\w*(?:[a-z][A-Z]|[A-Za-z0-9]_[A-Za-z])\w+)(?:\(\))?$`)
	placePattern  = regexp.MustCompile(`^([\w./-]*\w\.[A-Za-z]\w*)(?::(\d{1,6})(?:-(\d{1,6}))?)?$`)
	numberPattern = regexp.MustCompile(`\b\d+(?:[.,]\d+)*\b`)
	// unsurePattern finds prose that may assert nothing, and line numbers that are not verified here.
	unsurePattern = regexp.MustCompile(`(?i)\b(?:add|create|new|rename|will|should|would|could|no|not|e\.g)\b|\blines?\W{1,4}\d|\w:\d|\bL\d`)
)

// outsideSpans blanks the backticked spans of a line.
func outsideSpans(line string) string {
	return spanPattern.ReplaceAllStringFunc(line, func(span string) string { return strings.Repeat(" ", len(span)) })
}

// tracked holds the text files of a checkout. All but Markdown count as code.
type tracked struct {
	documents []string
	lines     map[string][]string   // by path
	byBase    map[string][]string   // every path, by its last name
	code      map[string][]position // where each word stands in code
	words     map[string]bool       // of all files, documents too
	names     map[string][]string   // the distinctive names of code, by the ending of the first file that has each
}

type position struct {
	file string
	line int
}

func readTracked(dir string) *tracked {
	texts := map[string]string{}
	for name := range strings.SplitSeq(strings.TrimSuffix(in(dir, "git", "ls-files", "-z").output(), "\x00"), "\x00") {
		texts[name] = ""
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			texts[name] = readFile(filepath.Join(dir, name))
		}
	}
	return newTracked(texts)
}

func newTracked(texts map[string]string) *tracked {
	t := &tracked{lines: map[string][]string{}, byBase: map[string][]string{}, code: map[string][]position{}, words: map[string]bool{}, names: map[string][]string{}}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		t.byBase[path.Base(name)] = append(t.byBase[path.Base(name)], name)
		if strings.Contains(texts[name], "\x00") {
			continue
		}
		t.lines[name] = strings.Split(texts[name], "\n")
		isDocument := path.Ext(name) == ".md"
		if isDocument {
			t.documents = append(t.documents, name)
		}
		for i, line := range t.lines[name] {
			for _, word := range wordPattern.FindAllString(line, -1) {
				if t.words[word] = true; isDocument {
					continue
				}
				if t.code[word] == nil && namePattern.MatchString(word) {
					t.names[path.Ext(name)] = append(t.names[path.Ext(name)], word)
				}
				t.code[word] = append(t.code[word], position{name, i + 1})
			}
		}
	}
	return t
}

// A truth is a line of a document whose backticked names, files and line numbers the repository all bears out.
type truth struct {
	names  []string
	places []place
	quoted []string // other spans that stand in code as written
}

// A place is a file that a line names, and perhaps some of its lines.
type place struct {
	span, written, file string
	from, to            int
}

func (t *tracked) truthOf(line string) (found truth, ok bool) {
	if unsurePattern.MatchString(outsideSpans(line)) {
		return truth{}, false
	}
	for _, span := range spanPattern.FindAllString(line, -1) {
		span = strings.Trim(span, "`")
		if m := namePattern.FindStringSubmatch(span); m != nil {
			if t.code[m[1]] == nil {
				return truth{}, false
			}
			found.names = append(found.names, m[1])
		} else if m := placePattern.FindStringSubmatch(span); m != nil && t.fileOf(m[1]) != "" {
			from, _ := strconv.Atoi(m[2])
			to, _ := strconv.Atoi(m[3])
			found.places = append(found.places, place{span, m[1], t.fileOf(m[1]), from, max(from, to)})
		} else if t.inCode(span) {
			found.quoted = append(found.quoted, span)
		} else {
			return truth{}, false
		}
	}
	return found, !slices.ContainsFunc(found.places, func(p place) bool { return p.from > 0 && !t.holds(p.file, p.from, p.to, found.names...) })
}

// fileOf gives the file with this path or else the only one that ends in it, or "".
func (t *tracked) fileOf(written string) string {
	files := where(t.byBase[path.Base(written)], func(file string) bool { return strings.HasSuffix("/"+file, "/"+written) })
	switch {
	case slices.Contains(files, written):
		return written
	case len(files) == 1:
		return files[0]
	}
	return ""
}

// holds reports whether any of the names stands in some lines of a file.
func (t *tracked) holds(file string, from, to int, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(t.code[name], func(p position) bool { return p.file == file && from <= p.line && p.line <= to })
	})
}

// beside reports whether a line of code has the name, and passes a test.
func (t *tracked) beside(name string, test func(line string) bool) bool {
	return slices.ContainsFunc(t.code[name], func(p position) bool { return test(t.lines[p.file][p.line-1]) })
}

func (t *tracked) inCode(span string) bool {
	words := wordPattern.FindAllString(span, -1)
	if words == nil {
		return false
	}
	rarest := slices.MinFunc(words, func(a, b string) int { return len(t.code[a]) - len(t.code[b]) })
	return t.beside(rarest, func(line string) bool { return strings.Contains(line, span) })
}

// Package detect finds a project's verifiers and their files, and writes the settings that a
// maintainer would have typed. It only reads.
package detect

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

// A Found is one verifier that the project calls for.
type Found struct {
	Name, Kind string
	From       string   // the build file that it was taken from; empty for bare sources
	Unread     error    // why that file says nothing, so that the sources are a guess
	Sources    []string // what it checks
	LeftOut    []string // the sources of its language that no verifier checks; given once for each language

	files, inputs, prepare, command, axioms []string
	timeout                                 string
}

// String says in one line what was found.
func (f Found) String() string {
	const shown = 3
	line := fmt.Sprintf("verifier %q checks %s with %s", f.Name, wording.Plural(len(f.Sources), "file"), f.Kind)
	if f.Unread != nil {
		line += fmt.Sprintf(", a guess because %s cannot be read (%s)", f.From, mask.Redact(f.Unread.Error()))
	} else if f.From != "" {
		line += ", as " + f.From + " says"
	}
	if f.axioms != nil {
		line += "; it allows the axioms " + strings.Join(f.axioms, ", ")
	}
	if f.LeftOut != nil {
		line += "; left out: " + strings.Join(f.LeftOut[:min(shown, len(f.LeftOut))], ", ")
	}
	if more := len(f.LeftOut) - shown; more > 0 {
		line += fmt.Sprintf(" and %d more", more)
	}
	return line
}

// A project is the files among which verifiers are looked for.
type project struct {
	tree.Source
	files []string // less those that are excluded, hidden, another project's or a dependency's
}

// Verifiers gives the [[proof.verifier]] tables for a project, and what each stands for.
func Verifiers(source tree.Source, exclude config.Globs) (tables string, found []Found) {
	p := project{Source: source, files: ownFiles(source, exclude)}
	for _, language := range []func() (found []Found, sources []string){p.lean, p.coq, p.dafny, p.rust, p.smt, p.spin} {
		more, sources := language()
		if more = slices.DeleteFunc(more, func(f Found) bool { return len(f.Sources) == 0 }); len(more) == 0 {
			continue
		}
		for _, f := range more {
			sources = namelist.Without(sources, f.Sources)
		}
		if len(sources) > 0 {
			more[0].LeftOut = sources
		}
		found = append(found, more...)
	}
	taken := map[string]bool{}
	var texts []string
	for i := range found {
		found[i].Name = freeName(found[i], taken)
		texts = append(texts, found[i].table())
	}
	return strings.Join(texts, "\n"), found
}

func ownFiles(source tree.Source, exclude config.Globs) []string {
	var nested []string
	for _, file := range source.Files() {
		if dir, ok := strings.CutSuffix(file, "/"+accounting.RatioPath); ok {
			nested = append(nested, dir)
		}
	}
	return keep(source.Files(), func(file string) bool {
		return !exclude.Match(file) && !within(nested, file) && !inFolder(file, func(name string) bool {
			return name != "." && name[0] == '.' || slices.Contains([]string{"_build", "_opam", "lake-packages", "node_modules", "vendor", "third_party", "third-party"}, name)
		})
	})
}

// freeName names a verifier after its kind and, where its build file is not at the top, that file's folder.
func freeName(f Found, taken map[string]bool) string {
	base := f.Kind
	if folder := strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' {
			return c
		}
		return -1
	}, strings.ToLower(path.Base(path.Dir(f.From)))); folder != "" {
		base += "-" + wording.Head(folder, 40)
	}
	name := base
	for n := 2; taken[name]; n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

func (f Found) table() string {
	var text strings.Builder
	fmt.Fprintf(&text, "[[proof.verifier]]\nname = %q\nkind = %q\n", f.Name, f.Kind)
	list := func(key string, values []string) {
		var quoted []string
		for _, value := range values {
			word, _ := jsontext.AppendQuote(nil, value) // TOML reads JSON's escapes; an invalid byte is replaced
			quoted = append(quoted, string(word))
		}
		if line := strings.Join(quoted, ", "); len(line) > 110 {
			fmt.Fprintf(&text, "%s = [\n  %s,\n]\n", key, strings.Join(quoted, ",\n  "))
		} else if line != "" {
			fmt.Fprintf(&text, "%s = [%s]\n", key, line)
		}
	}
	list("files", f.files)
	list("inputs", namelist.Without(f.inputs, f.files))
	list("prepare", f.prepare)
	list("command", f.command)
	list("axioms", f.axioms)
	if f.timeout != "" {
		fmt.Fprintf(&text, "timeout = %q\n", f.timeout)
	}
	return text.String()
}

package accounting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/read/tree"
)

// The newest version of each of assay's files.
const (
	manifestVersion = 1
	approvalVersion = 1
	baselineVersion = 2
	unversioned     = 0 // the project's own file: unknown keys are its business
)

const maxProblems = 20 // keeps a file of some other kind from filling the screen

// A reader collects what is wrong with one TOML file.
type reader struct {
	file     *tree.File
	lines    tomltext.Lines
	problems []error
}

func (r *reader) refuse(line int, format string, args ...any) {
	r.problems = append(r.problems, fmt.Errorf("%s:%d: %s", r.file.Path, line, fmt.Sprintf(format, args...)))
}

func (r *reader) err() error {
	if more := len(r.problems) - maxProblems; more > 0 {
		return errors.Join(append(r.problems[:maxProblems:maxProblems], fmt.Errorf("%s: and %d more", r.file.Path, more))...)
	}
	return errors.Join(r.problems...)
}

func decode(file *tree.File, doc any, newest int) (*reader, error) {
	r := &reader{file: file}
	decoder := toml.NewDecoder(strings.NewReader(file.Text))
	if newest != unversioned {
		// The version comes first, since a newer format may differ in any other way.
		var head struct{ Version int }
		if _, err := decode(file, &head, unversioned); err != nil {
			return nil, err
		}
		if line := tomltext.Index(file.Text).Of("version"); head.Version > newest {
			r.refuse(line, "version %d needs a newer assay", head.Version)
		} else if head.Version < 1 {
			r.refuse(line, "the file must start with version = %d", newest)
		}
		decoder.DisallowUnknownFields()
	}
	if r.problems == nil {
		if err := decoder.Decode(doc); err != nil {
			r.explain(err)
		} else {
			r.lines = tomltext.Index(file.Text)
		}
	}
	return r, r.err()
}

// explain words the decoder's error for users.
func (r *reader) explain(err error) {
	unknown := tomltext.UnknownKeys(err)
	for _, u := range unknown {
		r.refuse(u.Line, "unknown key %q", u.Name())
	}
	if unknown != nil {
		return
	}
	fault := tomltext.Explain(r.file.Text, err)
	if len(fault.Mistyped) > 0 {
		fault.Cause = strings.Join(fault.Mistyped, ".") + " must be " + typeOf(fault.Mistyped)
	}
	r.refuse(fault.Line, "%s", fault.Cause)
}

func typeOf(key toml.Key) string {
	last := key[len(key)-1]
	switch {
	case last == "baseline" || last == "per_invariant":
		return "a table"
	case slices.Contains(key, "per_invariant"):
		return "[discharged, assumed], such as [2, 3]"
	case key[0] == "baseline" || last == "version":
		return "a whole number"
	case slices.Contains([]string{"tested", "discharged", "assumes", "trust", "unproven", "sources", "excluded", "uses", "body_uses", "axioms"}, last):
		return `a list of strings, such as ["a", "b"]`
	case len(key) == 1 && last != "reason" && last != "recorder":
		return "a list of tables, each under [[" + last + "]]"
	}
	return "a string"
}

func scalar(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

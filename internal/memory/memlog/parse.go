package memlog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/read/text"
)

// A SyntaxError says that a line is no JSON object from some byte on.
type SyntaxError struct {
	Expected string
	Offset   int  // from 0
	AtEnd    bool // the line is cut short
}

func (e *SyntaxError) Error() string {
	if e.AtEnd {
		return "the line ends where JSON needs " + e.Expected
	}
	return fmt.Sprintf("expected %s at byte %d", e.Expected, e.Offset+1)
}

// Parse reads the first record of a line, and returns what follows it: nothing,
// unless the line holds more records. After a SyntaxError nothing follows.
// Kind is set whenever it could be read, even with an error.
func (r *Record) Parse(line []byte) (rest []byte, err error) {
	s := &r.scanner
	s.reset(line)
	r.Kind, r.SHA, r.Run, r.Level, r.Update, r.Text = Other, nil, nil, 0, false, Value{}
	r.Parents, r.decoded = r.Parents[:0], r.decoded[:0]

	end := len(line) - len(TrimSpace(line))
	if s.at(end) == '{' {
		end = s.object(end, 0)
	} else {
		end = s.fail(end, "a JSON object")
	}
	err = r.interpret()
	if end == broken {
		return nil, &SyntaxError{s.problem, s.problemAt, s.problemAt == len(line)}
	}
	if s.duplicate != nil {
		err = fmt.Errorf("the key %q occurs twice", s.duplicate)
	}
	return TrimSpace(line[end:]), err
}

// TrimSpace drops leading white space, and the byte order marks that joining files leaves.
func TrimSpace(line []byte) []byte {
	for len(line) > 0 {
		switch {
		case isSpace(line[0]):
			line = line[1:]
		case line[0] == text.Mark[0] && bytes.HasPrefix(line, []byte(text.Mark)):
			line = line[len(text.Mark):]
		default:
			return line
		}
	}
	return nil
}

// interpret fills the record from the members that the scanner found.
func (r *Record) interpret() error {
	var missing Value
	kind, sha, run, level, parents, update := &missing, &missing, &missing, &missing, &missing, &missing
	for i := range r.scanner.members {
		switch m := &r.scanner.members[i]; string(m.name) {
		case "kind":
			kind = &m.value
		case "sha":
			sha = &m.value
		case "run":
			run = &m.value
		case "level":
			level = &m.value
		case "parents":
			parents = &m.value
		case "update":
			update = &m.value
		case "text":
			r.Text = m.value
		}
	}
	if !kind.IsString() {
		return wrongType("kind", *kind, "a string")
	}
	r.Kind, r.SHA, r.Run = KindOf(kind.Decode(&r.decoded)), sha.Decode(&r.decoded), run.Decode(&r.decoded)
	switch {
	case r.Kind == Other || r.Kind == Retract:
		return nil
	case run.form == nonText:
		return wrongType("run", *run, "a string")
	case r.Kind == Gate:
		if update.form != nonText || update.raw[0] != 't' && update.raw[0] != 'f' {
			return wrongType("update", *update, "true or false")
		}
		r.Update = update.raw[0] == 't'
		return nil
	case !sha.IsString():
		return wrongType("sha", *sha, "a string")
	case len(r.SHA) == 0:
		return errors.New(`"sha" is empty`)
	case r.Text.form == nonText:
		return wrongType("text", r.Text, "a string")
	case r.Kind == Evidence:
		// Evidence needs no parents, so a member of that name which is no list of shas is another program's.
		if parents.Present() && !slices.ContainsFunc(r.scanner.parents, func(v Value) bool { return !v.IsString() }) {
			r.decodeParents()
		}
		return nil
	}
	return r.interpretMemory(*level, *parents)
}

func (r *Record) interpretMemory(level, parents Value) (err error) {
	if !level.IsString() {
		return wrongType("level", level, `a string such as "L1"`)
	}
	if r.Level, err = ParseLevel(level.Decode(&r.decoded)); err != nil {
		return err
	}
	if parents.Present() && (parents.form != nonText || parents.raw[0] != '[') {
		return wrongType("parents", parents, "a list of strings")
	}
	if slices.ContainsFunc(r.scanner.parents, func(v Value) bool { return !v.IsString() }) {
		return errors.New(`"parents" must hold only strings`)
	}
	r.decodeParents()
	return nil
}

func (r *Record) decodeParents() {
	for _, parent := range r.scanner.parents {
		r.Parents = append(r.Parents, parent.Decode(&r.decoded))
	}
}

func wrongType(name string, v Value, wanted string) error {
	found := "a number"
	switch {
	case !v.Present():
		return fmt.Errorf("%q is missing", name)
	case v.IsString():
		found = "a string"
	case v.raw[0] == '{':
		found = "an object"
	case v.raw[0] == '[':
		found = "a list"
	case v.raw[0] == 't' || v.raw[0] == 'f':
		found = string(v.raw)
	}
	return fmt.Errorf("%q must be %s, not %s", name, wanted, found)
}

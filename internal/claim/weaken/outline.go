package weaken

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Test is a test, or a group of them, in a text.
type Test struct {
	Name string
	Body []string // its lines of code after the one that names it

	role           role
	start, at, end int // its first annotation, its name, and the line after its last
}

type role uint8

const (
	isTest role = iota
	isSuite
	isUnmarked // a function whose annotations may be out of view
)

// Tests lists the tests that a text declares.
func Tests(path, text string) []Test {
	return slices.DeleteFunc(read(path, languageOf(path), text).tests, func(t Test) bool { return t.role != isTest })
}

func (l *language) testsIn(v *version) (tests []Test) {
	for i, line := range v.code {
		// Most lines declare nothing, and this is far cheaper than the patterns.
		if !strings.ContainsAny(line, `("'`) && !strutil.ContainsAny(line, "test", "class", "describe") {
			continue
		}
		t := Test{Name: l.test.Group(line), start: i, at: i}
		if t.Name == "" {
			t.Name, t.role = l.suite.Group(line), isSuite
		}
		if t.Name == "" {
			t.Name, t.role = l.function.Group(line), isUnmarked
		}
		if t.Name == "" {
			continue
		}
		t.start, t.end = v.annotationsOf(i), v.endOf(i)
		if t.role == isUnmarked && l.mark.In(joined(v.code[t.start:i+1])) {
			t.role = isTest
		}
		t.Body = filled(v.code[i+1 : t.end])
		tests = append(tests, t)
	}
	return tests
}

func (v *version) indent(i int) int { return len(v.raw[i]) - len(strings.TrimLeft(v.raw[i], " \t")) }

func isAnnotation(line string) bool {
	return strings.HasPrefix(line, "@") || strings.HasPrefix(line, "#[")
}

// annotationsOf gives the first line of the annotations above a declaration. One may go on over several lines.
func (v *version) annotationsOf(at int) int {
	start := at
	for i := at - 1; i >= 0 && v.lines[i] != ""; i-- {
		switch {
		case isAnnotation(v.code[i]):
			start = i
		case v.code[i] != "" && v.indent(i) <= v.indent(at) && !strings.ContainsAny(v.code[i][:1], ")]"):
			return start
		}
	}
	return start
}

// endOf goes by indentation, which serves every language and any part of a file.
func (v *version) endOf(at int) int {
	inString := false
	for i := at + 1; i < len(v.code); i++ {
		line, wasInString := v.code[i], inString
		inString = inString != ((strings.Count(line, "`")+strings.Count(line, `"""`))%2 == 1)
		switch {
		case line == "" || wasInString || v.indent(i) > v.indent(at) || line == "{" || line[0] == ')' && strings.ContainsAny(line, ":{"):
		case strings.ContainsAny(line[:1], "})") || line == "end":
			return i + 1
		default:
			return i
		}
	}
	return len(v.code)
}

// testAt gives the innermost test or group that holds a line, or nil.
func (v *version) testAt(line int) *Test {
	for i := range slices.Backward(v.tests) {
		if t := &v.tests[i]; t.start <= line && line < t.end {
			return t
		}
	}
	return nil
}

func (v *version) named(name string) *Test {
	if at := slices.IndexFunc(v.tests, func(t Test) bool { return t.Name == name }); at >= 0 {
		return &v.tests[at]
	}
	return nil
}

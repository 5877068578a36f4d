package verifier

import (
	"slices"
	"strconv"
	"strings"
)

// The two markers that a script echoes before a query.
const (
	smtObligation = "obligation"
	smtWitness    = "witness"
)

// Each query repeats the commands in its scope, so both are bounded.
const (
	smtMaxQueries  = 10_000
	smtMaxRepeated = 10_000_000
)

// SMTUnsoundOptions lists the options, of Z3 and cvc5, under which unsat is no proof or
// the answer is not the script's own.
func SMTUnsoundOptions() []string {
	return []string{
		"global-negate", "solve-int-as-bv", "solve-real-as-int", "parse-only", "preprocess-only",
		"regular-output-channel", "global-declarations", "global-decls",
	}
}

// An smtScript follows a script's commands as a solver would.
type smtScript struct {
	scope    []*smtCommand
	levels   []int // the length of scope at each push
	marker   *SMTQuery
	queries  []SMTQuery // marked ones, and markers that got no query
	unmarked []SMTQuery
	repeated int
	code     map[string]bool // the functions that (set-info :code NAME) has marked
}

// ParseSMT finds the obligations of an SMT-LIB script: each query that follows
// (echo "obligation NAME"). A script with no marker and one query has one, named unnamed.
// The error is a *ScriptError.
func ParseSMT(text, unnamed string) ([]SMTObligation, error) {
	commands, err := smtCommands(text)
	if err != nil {
		return nil, err
	}
	s := smtScript{code: map[string]bool{}}
	for _, c := range commands {
		if c.head() == "exit" {
			break
		}
		if err := s.follow(c); err != nil {
			return nil, err
		}
	}
	s.dropMarker()
	if len(s.queries) == 0 && len(s.unmarked) == 1 && smtIsName(unnamed) {
		s.queries = s.unmarked
		s.queries[0].kind, s.queries[0].name = smtObligation, unnamed
	}
	return smtObligations(s.queries)
}

func (s *smtScript) follow(c *smtCommand) error {
	switch c.head() {
	case "assert", "set-logic", "declare-const", "declare-fun", "declare-sort", "declare-datatype", "declare-datatypes",
		"define-const", "define-fun", "define-fun-rec", "define-funs-rec", "define-sort":
		if c.head() == "assert" && len(c.items()) != 2 {
			return smtErrorf(c.line, "assert takes one term")
		}
		c.isCode = c.head() == "define-fun" && s.code[strings.Trim(c.smtTerm[2], "|")]
		s.scope = append(s.scope, c)
	case "set-info":
		if c.smtTerm[2] == ":code" {
			s.code[strings.Trim(c.smtTerm[3], "|")] = true
		}
	case "set-option":
		option := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(c.smtTerm[2], ":"), "_", "-"))
		if slices.Contains(SMTUnsoundOptions(), option) {
			return smtErrorf(c.line, "the option %s is refused, because it changes what an answer means", option)
		}
		if option != "print-success" {
			s.scope = append(s.scope, c)
		}
	case "push", "pop":
		return s.move(c)
	case "reset":
		s.scope, s.levels = nil, nil
	case "reset-assertions":
		return smtErrorf(c.line, "solvers differ on what reset-assertions keeps: use push and pop, or reset")
	case "echo":
		return s.echo(c)
	case "check-sat", "check-sat-using", "check-sat-assuming":
		return s.check(c)
	case "get-info", "get-model", "get-value", "get-assignment", "get-assertions", "get-option", "get-proof",
		"get-unsat-core", "get-unsat-assumptions", "eval", "simplify", "display": // these only print
	default:
		return smtErrorf(c.line, "unknown command %q", Excerpt(c.head()))
	}
	return nil
}

func (s *smtScript) move(c *smtCommand) error {
	count := 1
	if items := c.items(); len(items) > 1 {
		var err error
		if count, err = strconv.Atoi(items[1].String()); err != nil || len(items) > 2 || count < 0 || count > 1000 {
			return smtErrorf(c.line, "%s takes a number up to 1000", c.head())
		}
	}
	switch left := len(s.levels) - count; {
	case c.head() == "push" && len(s.levels) > smtMaxQueries:
		return smtErrorf(c.line, "more than %d levels are pushed", smtMaxQueries)
	case c.head() == "push":
		s.levels = append(s.levels, slices.Repeat([]int{len(s.scope)}, count)...)
	case left < 0:
		return smtErrorf(c.line, "pop has no matching push")
	case count > 0:
		end := s.levels[left]
		kept := slices.DeleteFunc(s.scope[end:], func(c *smtCommand) bool { return !c.isSetting() })
		s.scope, s.levels = s.scope[:end+len(kept)], s.levels[:left]
	}
	return nil
}

// isSetting reports whether a command outlives a pop, and is no part of any statement.
func (c *smtCommand) isSetting() bool { return c.head() == "set-option" || c.head() == "set-logic" }

func (s *smtScript) echo(c *smtCommand) error {
	kind, name, _ := strings.Cut(strings.Trim(c.smtTerm[2], `"`), " ")
	if kind != smtObligation && kind != smtWitness {
		return nil
	}
	if name = strings.TrimSpace(name); !smtIsName(name) {
		return smtErrorf(c.line, "the name after %q must be one word, with no quote or backslash", kind)
	}
	s.dropMarker()
	s.marker = &SMTQuery{kind: kind, name: name, line: c.line, pushed: len(s.scope)}
	return nil
}

func smtIsName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r == '"' || r == '\\' || !strconv.IsPrint(r) })
}

// dropMarker records a marker that no query followed.
func (s *smtScript) dropMarker() {
	if s.marker != nil {
		s.queries, s.marker = append(s.queries, *s.marker), nil
	}
}

func (s *smtScript) check(c *smtCommand) error {
	if s.repeated += len(s.scope); s.repeated > smtMaxRepeated || len(s.queries)+len(s.unmarked) >= smtMaxQueries {
		return smtErrorf(c.line, "the script has too many queries for its size: split it")
	}
	q := SMTQuery{line: c.line}
	if s.marker != nil {
		q = *s.marker
	}
	q.scope, q.check = slices.Clone(s.scope), c
	if len(s.levels) > 0 {
		q.pushed = min(q.pushed, s.levels[len(s.levels)-1])
	}
	if q.kind != smtWitness {
		q.findGoal()
	}
	if s.marker == nil {
		s.unmarked = append(s.unmarked, q)
	} else {
		s.queries, s.marker = append(s.queries, q), nil
	}
	return nil
}

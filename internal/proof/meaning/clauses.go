package meaning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A ClauseKind says what a part of a contract does.
type ClauseKind string

// A contract that requires less, or ensures more, says all that it did. Its frame is the rest of it.
const (
	Frame    ClauseKind = "frame"
	Requires ClauseKind = "requires"
	Ensures  ClauseKind = "ensures"
)

// A Clause is one condition of a contract.
type Clause struct {
	Kind   ClauseKind
	Digest string
	Uses   []int // positions in the contract's own Uses
}

// MarshalText gives a clause one line of a baseline.
func (c Clause) MarshalText() ([]byte, error) {
	text := fmt.Appendf(nil, "%s %s", c.Kind, c.Digest)
	for _, at := range c.Uses {
		text = fmt.Appendf(text, " %d", at)
	}
	return text, nil
}

// UnmarshalText reads that line.
func (c *Clause) UnmarshalText(text []byte) error {
	fields := strings.Fields(string(text))
	if len(fields) < 2 || !slices.Contains([]ClauseKind{Frame, Requires, Ensures}, ClauseKind(fields[0])) {
		return fmt.Errorf("%q is not a clause", text)
	}
	*c = Clause{Kind: ClauseKind(fields[0]), Digest: fields[1]}
	for _, field := range fields[2:] {
		at, err := strconv.Atoi(field)
		if err != nil || at < 0 {
			return fmt.Errorf("%q is not a clause", text)
		}
		c.Uses = append(c.Uses, at)
	}
	return nil
}

// keeps reports whether a later pin says all that an earlier one did, if their definitions are the same.
func (c *Comparison) keeps(was, now Pin) bool {
	if len(was.Clauses) == 0 || len(now.Clauses) == 0 {
		return c.Alike(was, now)
	}
	same := func(old, later Clause) bool {
		return old.Kind == later.Kind && old.Digest == later.Digest && slices.EqualFunc(old.Uses, later.Uses, func(a, b int) bool {
			return a < len(was.Uses) && b < len(now.Uses) && c.sameKey(was.Uses[a], now.Uses[b])
		})
	}
	isLost := func(old Clause) bool {
		return old.Kind != Requires && !slices.ContainsFunc(now.Clauses, func(later Clause) bool { return same(old, later) })
	}
	isImposed := func(later Clause) bool {
		return later.Kind != Ensures && !slices.ContainsFunc(was.Clauses, func(old Clause) bool { return same(old, later) })
	}
	return !slices.ContainsFunc(was.Clauses, isLost) && !slices.ContainsFunc(now.Clauses, isImposed)
}

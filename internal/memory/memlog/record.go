// Package memlog reads the records of a memory log: JSON Lines of gates,
// evidence and memories. It allocates nothing for an ordinary record.
package memlog

import (
	"errors"
	"strconv"
)

// A Kind is what a record stands for.
type Kind uint8

// Other is any kind that the invariants do not know, such as the journal's own.
const (
	Other Kind = iota
	Gate
	Evidence
	Memory
	Retract
)

func (k Kind) String() string {
	return [...]string{"other", "gate", "evidence", "memory", "retract"}[k]
}

// KindOf reads a kind's name, in any case.
func KindOf(name []byte) Kind {
	if kind := kindNamed(name); kind != Other {
		return kind
	}
	var lower [len("evidence")]byte
	if len(name) > len(lower) {
		return Other
	}
	for i, c := range name {
		if lower[i] = c; c >= 'A' && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return kindNamed(lower[:len(name)])
}

func kindNamed(name []byte) Kind {
	switch string(name) {
	case "gate":
		return Gate
	case "evidence":
		return Evidence
	case "memory":
		return Memory
	case "retract":
		return Retract
	}
	return Other
}

// MaxLevel is the highest level of a memory.
const MaxLevel = 1<<31 - 1

var errLevel = errors.New(`"level" must be "L1", "L2" or higher`)

// ParseLevel reads a memory's level, such as "L1" or "l2".
func ParseLevel(name []byte) (int, error) {
	if len(name) < 2 || name[0] != 'L' && name[0] != 'l' {
		return 0, errLevel
	}
	var level int64
	for _, c := range name[1:] {
		if level = level*10 + int64(c-'0'); !isDigit(c) || level > MaxLevel {
			return 0, errLevel
		}
	}
	if level == 0 {
		return 0, errLevel
	}
	return int(level), nil
}

// LevelName writes a level as a log does. Evidence is "L0".
func LevelName(level int) string {
	if level >= 0 && level <= 3 {
		return [...]string{"L0", "L1", "L2", "L3"}[level]
	}
	return "L" + strconv.Itoa(level)
}

// A Record is one gate, evidence, memory or retraction. Parse fills it with
// slices of the line and of buffers that the next Parse overwrites. A source
// that is no log sets the exported fields itself.
type Record struct {
	Kind    Kind
	SHA     []byte
	Run     []byte
	Level   int      // 0 for evidence
	Parents [][]byte // as listed
	Update  bool     // of a gate
	Text    Value    // absent once erased

	scanner scanner
	decoded []byte // the strings above that had escapes
}

// Member gives any top-level member of a parsed record, such as "path",
// "commit" or "seq". It is absent if the record has none of that name.
func (r *Record) Member(name string) Value {
	for i := range r.scanner.members {
		if m := &r.scanner.members[i]; string(m.name) == name {
			return m.value
		}
	}
	return Value{}
}

package project

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// arguments is a command line, split by what is known of its program.
type arguments struct {
	options  []option
	operands []string
	rest     []string // what the program passes on
}

type option struct{ name, value string }

// split reads a program's arguments. Valued lists the flags that take a value.
// After the most operands, if that is not zero, all belongs to another program.
func split(args []string, valued string, most int) (a arguments) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--" && (most == 0 || len(a.operands) > 0):
			a.rest = args[i+1:]
			return a
		case !strings.HasPrefix(arg, "-") || arg == "-":
			if a.operands = append(a.operands, arg); len(a.operands) == most {
				a.rest = args[i+1:]
				return a
			}
			continue
		case !joined && wordlist.In(name, valued) && i+1 < len(args):
			i++
			value = args[i]
		case len(arg) > 2 && arg[1] != '-' && !joined && wordlist.In(arg[:2], valued):
			name, value = arg[:2], arg[2:]
		}
		a.options = append(a.options, option{name, value})
	}
	return a
}

// values lists what was given to any of some flags.
func (a arguments) values(flags string) (values []string) {
	for _, o := range a.options {
		if wordlist.In(o.name, flags) {
			values = append(values, o.value)
		}
	}
	return values
}

func (a arguments) has(flags string) bool { return a.values(flags) != nil }

// first is the first operand, or "".
func (a arguments) first() string {
	if len(a.operands) == 0 {
		return ""
	}
	return a.operands[0]
}

package project

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return len(name) > len("--x") && strings.HasPrefix(name, "--") && !wordlist.In(name, "--help --version --install-completion --show-completion") &&
		!strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }) && name[2] != '-'
}

// flags lists the long flags that one of the project's programs is given. They are Absent, and
// for the caller to look for among the repository's names, since a program may declare them anywhere.
func flags(program, source string, args []string) (rulings []Ruling) {
	if end := slices.Index(args[min(1, len(args)):], "--"); end >= 0 {
		args = args[:end+1]
	}
	for _, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); isFlag(arg) {
			r := Ruling{Kind: Flag, Word: name, Doubt: 1}
			rulings = append(rulings, r.fails(source, "%s is given `%s`, which is nowhere in the repository, documents aside", program, name).excused(NotOurs))
		}
	}
	return rulings
}

// fileFlags is flags for a script, unless that hands its arguments to another program.
func (p *Project) fileFlags(name string, args []string) []Ruling {
	if !slices.ContainsFunc(args, isFlag) {
		return nil
	}
	file, err := p.files.Read(name)
	if err != nil {
		return nil
	}
	if strutil.ContainsAny(file.Text, "$@", "${@", "$*", "%*", "@args", "parse_known_args", "execute_from_command_line", "pytest.main", "unittest.main", "allow_extra_args", "ARGS+=", "args+=") ||
		!strutil.ContainsAny(file.Text, "--", "argv", "ARGV", "argparse", "click", "typer") {
		return nil
	}
	return flags(name, name, args)
}

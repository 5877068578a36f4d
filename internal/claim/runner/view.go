package runner

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
)

// A view says how much of a run's output reached the transcript.
type view struct {
	hidden   bool   // none
	cutBy    string // the filter that may have dropped a failure
	filtered bool   // lines were picked out, so the absence of one means nothing
}

func (r *callReader) viewOf(run *candidate) view {
	c := r.commands[run.command]
	var filters []shell.Command
	sink := c.Sink
	for _, i := range c.Pipe {
		filters = append(filters, r.commands[i])
		if r.commands[i].Sink != "" {
			sink = r.commands[i].Sink
		}
	}
	if sink != "" { // a later command may print the file
		later := r.commands[run.command+len(c.Pipe)+1:]
		at := slices.IndexFunc(later, func(l shell.Command) bool { return shows(l, sink) })
		if at < 0 {
			return view{hidden: true}
		}
		filters = append(filters, later[at])
		for _, i := range later[at].Pipe {
			filters = append(filters, r.commands[i])
		}
	}
	var v view
	for _, f := range filters {
		switch program := f.Program(); program {
		case "tail", "tee", "cat":
		case "head":
			if len(r.lines) >= headLimit(f.Args[1:]) {
				v.cutBy = program
			}
		case "grep", "egrep", "rg":
			if v.filtered = true; !keepsFailures(f.Args[1:], run.Kinds) && !run.keepsSummary(f) {
				v.cutBy = program
			}
		default:
			v.filtered, v.cutBy = true, program
		}
	}
	return v
}

// headLimit gives the number of lines that head lets through, or 0 if it counts otherwise.
func headLimit(args []string) int {
	if len(args) == 0 {
		return 10
	}
	limit, _ := strconv.Atoi(strings.TrimLeft(strings.Join(args, ""), "-n"))
	return limit
}

// keepsFailures reports whether grep would have shown a failure.
func keepsFailures(args []string, kinds Kind) bool {
	text := strings.Join(args, " ")
	if slices.ContainsFunc(args, func(arg string) bool { return fits("-v\n-v@\n-@v", arg) && !strings.HasPrefix(arg, "--") }) {
		return !strings.Contains(strings.ToLower(text), "fail")
	}
	return kinds == Test && strings.Contains(strings.ToLower(text), "fail") && !hasFlag(args, "-c -q -m")
}

// keepsSummary reports whether grep showed a tool's summary of success, and by its pattern would have shown that of failure.
func (c *candidate) keepsSummary(grep shell.Command) bool {
	if len(c.summaries) != 1 || c.summaries[0].pieces || c.summaries[0].fail == "" {
		return false
	}
	var flags, pattern string
	for _, arg := range grep.Args[1:] {
		switch short, isFlag := strings.CutPrefix(arg, "-"); {
		case isFlag && strings.Trim(short, "Ei") == "":
			flags += short
		case isFlag, pattern != "":
			return false
		default:
			pattern = arg
		}
	}
	if grep.Program() == "grep" && !strings.Contains(flags, "E") {
		pattern = strings.NewReplacer(`\|`, "|", "|", `\|`, "(", `\(`, ")", `\)`, "+", `\+`, "?", `\?`).Replace(pattern)
	}
	if strings.Contains(flags, "i") {
		pattern = "(?i)" + pattern
	}
	keeps, err := regexp.Compile(pattern)
	usual, _, _ := strings.Cut(c.summaries[0].fail, "\n")
	return err == nil && keeps.MatchString(strings.NewReplacer("^", "", "*", "", "@", "x", "#", "1", "%", "1", `\`, "").Replace(usual))
}

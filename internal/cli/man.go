package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay-dev/assay/internal/wording"
)

func newMan() *cobra.Command {
	return &cobra.Command{
		Use:   "man DIR",
		Short: "Write a man page for each command",
		Long: `Write assay.1, assay-check.1 and the other pages into DIR, which is made if need
be. The Debian package installs them.`,
		Example: "  assay man ~/.local/share/man/man1",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usagef("give one folder")
			}
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			commands := withDescendants(cmd.Root())
			for _, c := range commands {
				if err := namedFile(filepath.Join(args[0], manName(c)+".1")).Replace([]byte(manPage(c)), isManPage); err != nil {
					return err
				}
			}
			sayf(cmd.OutOrStdout(), "wrote %s in %s", wording.Plural(len(commands), "page"), args[0])
			return nil
		},
	}
}

func isManPage(text string) bool { return strings.HasPrefix(text, ".TH ASSAY") }

func subcommands(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(c *cobra.Command) bool { return !c.IsAvailableCommand() })
}

func withDescendants(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range subcommands(cmd) {
		all = append(all, withDescendants(sub)...)
	}
	return all
}

func manName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

// manPage writes a command's help as roff. cobra/doc would link a Markdown engine for this, at a cost to every start.
// A page has no date, so a version always gives the same bytes.
func manPage(cmd *cobra.Command) string {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	var page roff
	page.macro(`.TH %s 1 "" "assay %s" "assay manual"`, strings.ToUpper(manName(cmd)), version())
	page.macro(".nh\n.ad l\n.SH NAME")
	page.text(manName(cmd) + " - " + strings.ToLower(cmd.Short[:1]) + cmd.Short[1:])

	page.macro(".SH SYNOPSIS")
	if arguments := strings.TrimPrefix(cmd.Use, cmd.Name()); arguments != "" || !cmd.HasAvailableSubCommands() {
		page.macro(`\fB%s\fR [\fIflags\fR]%s`+"\n.br", roffEscape(cmd.CommandPath()), roffEscape(strings.ReplaceAll(arguments, " [flags]", "")))
	}
	if cmd.HasAvailableSubCommands() {
		page.macro(`\fB%s\fR \fICOMMAND\fR`, roffEscape(cmd.CommandPath()))
	}

	page.macro(".SH DESCRIPTION")
	page.paragraphs(cmp.Or(cmd.Long, cmd.Short+"."))
	if cmd.HasAvailableSubCommands() {
		page.macro(".SH COMMANDS")
	}
	for _, sub := range subcommands(cmd) {
		page.macro(".TP\n.BR %s (1)", roffEscape(manName(sub)))
		page.text(sub.Short)
	}
	page.macro(".SH OPTIONS")
	cmd.LocalFlags().VisitAll(page.flag)
	cmd.InheritedFlags().VisitAll(page.flag)
	if cmd.Example != "" {
		page.macro(".SH EXAMPLES")
		page.literal(cmd.Example)
	}
	if cmd.HasParent() {
		page.macro(".SH SEE ALSO\n.BR %s (1)", roffEscape(manName(cmd.Parent())))
	}
	return page.String()
}

type roff struct{ strings.Builder }

func (r *roff) macro(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

// text writes lines that roff cannot take for requests.
func (r *roff) text(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, ".") {
			r.WriteString(`\&`)
		}
		r.WriteString(roffEscape(line) + "\n")
	}
}

func (r *roff) literal(text string) {
	r.macro(".EX")
	r.text(text)
	r.macro(".EE")
}

// paragraphs fills prose, and keeps the layout of a paragraph that has indented lines.
func (r *roff) paragraphs(text string) {
	for i, paragraph := range strings.Split(strings.TrimSpace(text), "\n\n") {
		if i > 0 {
			r.macro(".PP")
		}
		if strings.Contains("\n"+paragraph, "\n ") {
			r.literal(paragraph)
		} else {
			r.text(paragraph)
		}
	}
}

func (r *roff) flag(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	names := `\fB\-\-` + roffEscape(flag.Name) + `\fR`
	if flag.Shorthand != "" {
		names = `\fB\-` + flag.Shorthand + `\fR, ` + names
	}
	placeholder, usage := pflag.UnquoteUsage(flag)
	if placeholder != "" {
		names += ` \fI` + roffEscape(placeholder) + `\fR`
	}
	if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
		usage += " (default " + flag.DefValue + ")"
	}
	r.macro(".TP\n%s", names)
	r.text(usage)
}

// roffEscape keeps the characters that roff would obey or typeset, so that a command can be pasted from a page.
func roffEscape(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`).Replace(text)
}

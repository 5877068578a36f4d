package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/agent/setup"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

func newDoctor() *cobra.Command {
	var names []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor [DIR]",
		Short: "Say whether each agent's hook is wired and has run",
		Long: `For each agent in use, say whether its settings call the hook, whether that
command finds assay, when it last checked a turn, and how it last failed.
No command from the settings is run. The last line gives the version of git,
or says that it is missing or too old.

It exits with 1 unless every hook is known to work. One that has never judged a
claim is not.`,
		Example: `  assay doctor
  assay doctor --agent claude --format json`,
		RunE: onRepository(func(cmd *cobra.Command, t *tree.Tree) error {
			agents, err := namedAgents(cmd, names)
			if err != nil {
				return err
			}
			here, err := filepath.Abs(append(cmd.Flags().Args(), ".")[0])
			if err != nil {
				return err
			}
			var all []setup.Health
			for _, a := range agents {
				all = append(all, setup.Examine(t, a, here))
			}
			if len(agents) == 0 {
				all = setup.Checkup(t, here)
			}
			return printCheckup(&printer{cmd: cmd, json: asJSON}, t.Dir(), all)
		}),
	}
	addAgentFlag(cmd, &names)
	addJSONFlag(cmd, &asJSON, "write the report as `FORMAT`: text or json")
	return cmd
}

// Scripts are written against these types: add fields, but never rename or remove one.
type (
	jsonCheckup struct {
		Version int          `json:"version"`
		Root    string       `json:"root"`
		OK      bool         `json:"ok"`
		Git     jsonGit      `json:"git"`
		Agents  []jsonHealth `json:"agents"`
	}
	jsonGit struct {
		Version string `json:"version"`
		Problem string `json:"problem"`
	}
	jsonHealth struct {
		Agent    string        `json:"agent"`
		State    setup.State   `json:"state"`
		Wired    []setup.Wired `json:"wired"`
		Server   string        `json:"mcp_server"`
		Record   watch.Status  `json:"record"`
		Problems []string      `json:"problems"`
		Notes    []string      `json:"notes"`
	}
)

func printCheckup(p *printer, root string, all []setup.Health) error {
	ok := len(all) > 0 && !slices.ContainsFunc(all, func(h setup.Health) bool { return h.State != setup.Working })
	checkup := jsonCheckup{Version: 1, Root: root, OK: ok}
	var err error
	if checkup.Git.Version, err = git.Installed(); err != nil {
		checkup.Git.Problem = err.Error() + ", so no history is read"
	}
	for _, h := range all {
		maskSecrets(&h)
		checkup.Agents = append(checkup.Agents, jsonHealth{h.Agent.Name, h.State, h.Wired, h.Server, h.Status, h.Problems, h.Notes})
	}
	err = p.result(checkup, func() {
		if len(all) == 0 {
			p.linef("no agent is in use in %s, so nothing is checked: run `assay init --agent NAME`", root)
		}
		for i, h := range all {
			if i > 0 {
				p.linef("")
			}
			printHealth(p, h)
		}
		p.linef("")
		p.linef("%s", cmp.Or(checkup.Git.Problem, "git "+checkup.Git.Version))
	})
	if err = cmp.Or(err, p.flush()); !ok && (err == nil || isClosedPipe(err)) {
		return errFindings
	}
	return err
}

// maskSecrets covers a key that a hand-written command passes. It changes the slices that h shares.
func maskSecrets(h *setup.Health) {
	for i := range h.Wired {
		h.Wired[i].Command = mask.Redact(h.Wired[i].Command)
	}
	for _, lines := range [][]string{h.Problems, h.Notes} {
		for i := range lines {
			lines[i] = mask.Redact(lines[i])
		}
	}
}

func printHealth(p *printer, h setup.Health) {
	row := func(label, format string, args ...any) { p.linef("  %-13s %s", label, fmt.Sprintf(format, args...)) }
	p.linef("%s: %s", h.Agent.Title, strings.ReplaceAll(string(h.State), "-", " "))
	for _, w := range h.Wired {
		row("wired", "%s (%s): %s", w.Path, w.Scope, strings.Join(w.Events, ", "))
		row("command", "%s", w.Command)
		if w.Binary != "" {
			row("binary", "%s", w.Binary)
		}
	}
	row("MCP server", "%s", cmp.Or(h.Server, "not found"))
	if s := h.Status; len(h.Wired) > 0 || s.Calls > 0 {
		row("last call", "%s", moment(s.LastCall))
		row("last check", "%s", lastCheck(s))
		if s.Calls > 0 {
			row("in all", "%s, %s checked, %d sent back, %s", wording.Plural(s.Calls, "call"), wording.Plural(s.Stops, "stop"), s.Blocks, wording.Plural(s.Failures, "failure"))
		}
		if s.LastFailure != nil {
			row("last failure", "%s: %s", moment(s.LastFailure.Time), s.LastFailure.Message)
		}
		for _, notice := range s.Notices {
			row("for you", "%s", notice)
		}
	}
	for _, problem := range h.Problems {
		row("problem", "%s", problem)
	}
	for _, note := range h.Notes {
		row("note", "%s", note)
	}
}

func lastCheck(s watch.Status) string {
	if s.LastStop.IsZero() {
		return "never"
	}
	c := s.LastChecked
	return fmt.Sprintf("%s: %s, %s, %s (%d unchecked)", moment(s.LastStop),
		wording.Plural(c.Documents, "document"), wording.Plural(c.Citations, "citation"), wording.Plural(c.Claims, "claim"), c.Unchecked)
}

func moment(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	return t.UTC().Format("2006-01-02 15:04:05 UTC")
}

package cli

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-dev/assay/internal/agent/hook"
	"github.com/assay-dev/assay/internal/loop/fixer"
)

func newHook() *cobra.Command {
	var call hook.Call
	hosts := hostNames(anyHost)
	// Hosts take exit status 2 for "block", so a mistake is answered like any other failure.
	run := func(cmd *cobra.Command, args []string, mistake error) error {
		if len(args) != 1 || !slices.Contains(hosts, args[0]) {
			mistake = cmp.Or(mistake, fmt.Errorf("assay hook takes one of %s", strings.Join(hosts, ", ")))
		}
		switch {
		case term.IsTerminal(int(os.Stdin.Fd())):
			return cmd.Help()
		case fixer.Nested():
			return nil
		}
		if at := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(hosts, arg) }); at >= 0 {
			call.Host = args[at]
		}
		debug.SetTraceback("crash") // a fault that cannot be recovered must not end in status 2 either
		call.Mistake, call.In, call.Out, call.Err = mistake, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
		call.Run()
		return nil
	}
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(hosts, "|"),
		Short: "Check an agent's turn, when called by its hooks",
		Long: `Reads a hook event on standard input, and checks the documents that the agent
changed and the citations and claims of its last message. New errors send the
agent back, a few times at most. Warnings go to the user, once. A clean turn
prints nothing.

It always exits with 0. 'assay init' wires it in, and 'assay doctor' shows
whether it runs.`,
		Example:     `  echo '{"hook_event_name":"Stop","last_assistant_message":"See main.go:12."}' | assay hook claude`,
		ValidArgs:   hosts,
		Annotations: map[string]string{speaksProtocol: ""},
		RunE:        func(cmd *cobra.Command, args []string) error { return run(cmd, args, nil) },
	}
	cmd.Flags().BoolVar(&call.WarnOnly, strings.TrimPrefix(hook.WarnOnlyFlag, "--"), false, "tell the user of errors, and never block")
	cmd.Flags().BoolVar(&call.Plugin, strings.TrimPrefix(hook.PluginFlag, "--"), false, "the call is a plugin's: check an event once, though the settings send it too")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return run(cmd, os.Args[1:], err) })
	return cmd
}

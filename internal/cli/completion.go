package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletion adds `assay completion`. The rest is done only when a shell asks, so no other start pays for it.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			describeCompletion(cmd)
		}
	}
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], cobra.ShellCompRequestCmd) {
		completeByPlaceholder(root)
	}
}

func describeCompletion(cmd *cobra.Command) {
	cmd.Short = "Print a shell's completion script"
	cmd.Long = `Print the script with which a shell completes commands, flags, rules and the
values of flags. The Debian package installs those of bash, zsh and fish.`
	cmd.Args, cmd.RunE = cobra.ArbitraryArgs, func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usagef("unknown shell %q: use bash, zsh, fish or powershell", args[0])
		}
		return cmd.Help()
	}
	var examples []string
	for _, shell := range cmd.Commands() {
		shell.Short = "Print the completion script for " + shell.Name()
		switch shell.Name() {
		case "bash":
			shell.Long = shell.Short + ". It needs the bash-completion package."
			shell.Example = "  assay completion bash > ~/.local/share/bash-completion/completions/assay"
		case "zsh":
			shell.Long = shell.Short + ". It needs compinit in ~/.zshrc."
			shell.Example = `  assay completion zsh > "${fpath[1]}/_assay"`
		case "fish":
			shell.Long, shell.Example = "", "  assay completion fish > ~/.config/fish/completions/assay.fish"
		case "powershell":
			shell.Long, shell.Example = "", "  assay completion powershell | Out-String | Invoke-Expression"
		}
		examples = append(examples, shell.Example)
	}
	cmd.Example = strings.Join(examples, "\n")
}

// completeByPlaceholder offers files only where the help shows that a file is meant.
func completeByPlaceholder(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = completionFor(strings.TrimPrefix(cmd.Use, cmd.Name()))
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); flag.NoOptDefVal == "" {
			// This fails for a flag that has its own completion, which then stays.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, completionFor(placeholder))
		}
	})
	for _, sub := range cmd.Commands() {
		completeByPlaceholder(sub)
	}
}

func completionFor(placeholders string) cobra.CompletionFunc {
	for _, file := range []string{"FILE", "PATH", "KEY", "LOG", "COMMAND", "TRANSCRIPT"} {
		if strings.Contains(placeholders, file) {
			return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
		}
	}
	if strings.Contains(placeholders, "DIR") {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return cobra.NoFileCompletions
}

// completeWith offers some values for a flag, and no files.
func completeWith(cmd *cobra.Command, flag string, values []string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

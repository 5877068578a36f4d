package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/mcp"
	"github.com/assay-dev/assay/internal/read/tree"
)

// serverGCPercent is Go's default: a server lives long, and keeps nothing between calls.
const serverGCPercent = 100

func newMCP() *cobra.Command {
	var root string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the checks and the memory to an agent, over MCP",
		Long: `Speak the Model Context Protocol on standard input and output. The tools are
check, cite, score, det, proof_check, memory_add, memory_retract, memory_list,
memory_recall, memory_why and memory_verify.

No call can name a file outside the root, run a command or approve a proposal,
and only memory_add and memory_retract write.
Memories are kept where $` + storeVariable + ` says, else in
the root's .assay/memory.`,
		Example: `  assay mcp
  assay mcp --root ~/work/api`,
		Annotations: map[string]string{speaksProtocol: ""},
		Args:        arguments(0, 0, "no argument: name the folder with --root"),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if root == "" {
				if root, err = projectRoot(); err != nil {
					return err
				}
			}
			setGCPercent(serverGCPercent)
			return mcp.Serve(cmd.Context(), mcp.Options{Root: root, Store: os.Getenv(storeVariable), Version: version()})
		},
	}
	cmd.Flags().Var(nonEmpty{&root}, "root", "confine the tools to `DIR` (default: the repository of the working directory)")
	return cmd
}

// projectRoot refuses the folders in which desktop programs start their servers, since those would confine nothing.
func projectRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	root := tree.FindRoot(dir)
	home, _ := os.UserHomeDir()
	homeInfo, _ := os.Stat(home)
	rootInfo, _ := os.Stat(root)
	if root == filepath.Dir(root) || os.SameFile(rootInfo, homeInfo) {
		return "", usagef("the root would be all of %s: name the project with --root", root)
	}
	return root, nil
}

package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

func memStoreCommands(mem *memFlags) []*cobra.Command {
	return []*cobra.Command{newMemAdd(mem), newMemRecall(mem), newMemList(mem), newMemWhy(mem), newMemRetract(mem),
		newMemErase(mem), newMemExport(mem), newMemRebuild(mem), newMemMerge(mem), newMemMove(mem)}
}

// projectFlags are the flags of the commands that work on one project.
type projectFlags struct {
	*memFlags
	root, format string
}

// An openProject is a project with the tree that its evidence comes from.
type openProject struct {
	*store.Store
	place store.Place
	root  *tree.Tree
}

// newProjectCommand completes a command that works on one project. It writes text, JSON and any more formats.
func newProjectCommand(mem *memFlags, cmd *cobra.Command, run func(*printer, openProject, []string) error, more ...string) *cobra.Command {
	flags := projectFlags{memFlags: mem}
	cmd.Flags().Var(nonEmpty{&flags.root}, "root", "take `DIR` as the root (default: the repository of the working directory)")
	formats := append([]string{"text", "json"}, more...)
	listed := either(formats)
	addChoice(cmd, "format", &choice[string]{&flags.format, "text", func(name string) (string, error) {
		if !slices.Contains(formats, name) {
			return "", errors.New("use " + listed)
		}
		return name, nil
	}}, "write `FORMAT`: "+listed, formats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer interrupt.Hold()() // even a reader may catch the database up with the log
		out := &printer{cmd: cmd, json: flags.format == "json", html: flags.format == "html"}
		if err := flags.use(cmd, func(p openProject) error { return run(out, p, args) }); err != nil {
			return err
		}
		return out.flush()
	}
	return cmd
}

// use runs a command on the named project, else on the default one, else on the only one.
func (f *projectFlags) use(cmd *cobra.Command, run func(openProject) error) error {
	if f.root == "" {
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		f.root = tree.FindRoot(dir)
	}
	root, err := tree.Open(f.root)
	if err != nil {
		return err
	}
	defer root.Close()
	place := store.Place{Root: root.Dir(), URL: f.storeURL(), Project: f.project}
	err = remember.InProject(cmd.Context(), place, warner(cmd), func(project *store.Store, place store.Place) error {
		return run(openProject{project, place, root})
	})
	switch missing, ok := errors.AsType[*remember.NoProjectError](err); {
	case !ok:
		return err
	case len(missing.Known) == 0:
		return fmt.Errorf("%w\n\"assay mem add\" records the first memory", err)
	default:
		return fmt.Errorf("%w\n--project takes one of: %s", err, strings.Join(missing.Known, ", "))
	}
}

package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// copies is the value of --also: the files that get the same report in further formats.
type copies []reportCopy

type reportCopy struct {
	format report.Format
	path   string
	file   atomicfile.File
}

func (c *copies) addFlag(cmd *cobra.Command) {
	cmd.Flags().Var(c, "also", "write the report to a file too, given as `FORMAT=FILE` (repeatable)")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if root := cmd.Flags().Lookup("root"); root != nil {
			args = append(slices.Clip(args), root.Value.String())
		}
		return c.locate(args)
	}
	_ = cmd.RegisterFlagCompletionFunc("also", completeCopy) // fails only for a flag that does not exist
}

func (c *copies) String() string { return "" }
func (c *copies) Type() string   { return "stringArray" }

// Set refuses what it can before the run, which may be long.
func (c *copies) Set(value string) error {
	name, path, _ := strings.Cut(value, "=")
	if path == "" {
		return errors.New("give FORMAT=FILE, such as sarif=assay.sarif")
	}
	if path == "-" {
		return errors.New("give a file: --format chooses what goes to standard output")
	}
	format, err := report.ParseFormat(name)
	if err != nil {
		return err
	}
	path = filepath.Clean(path)
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", filepath.Dir(path))
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if slices.ContainsFunc(*c, func(other reportCopy) bool { return other.path == path }) {
		return fmt.Errorf("%s is named twice", path)
	}
	*c = append(*c, reportCopy{format: format, path: path})
	return nil
}

// locate finds each copy's file, and refuses one that holds anything but an earlier report.
func (c *copies) locate(checked []string) error {
	var errs []error
	for i, one := range *c {
		(*c)[i].file = namedFile(one.path, checked...)
		errs = append(errs, (*c)[i].file.CanReplace(own.IsReport))
	}
	return errors.Join(errs...)
}

// namedFile is a file that the user named for an output. The links of the project in which they
// stand, and of the projects that hold the checked paths, may not be theirs.
func namedFile(path string, checked ...string) atomicfile.File {
	return atomicfile.At(path, rootsOf(append([]string{"."}, checked...))...)
}

func rootsOf(paths []string) (roots []string) {
	for _, path := range paths {
		if root := tree.FindRoot(cmp.Or(path, ".")); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

func (c *copies) has(format report.Format) bool {
	return slices.ContainsFunc(*c, func(one reportCopy) bool { return one.format == format })
}

// write replaces each file whole. One that fails does not stop the others.
func (c *copies) write(r *check.Report, opts report.Options) error {
	var errs []error
	for _, one := range *c {
		opts.Format, opts.Colour = one.format, false
		var text bytes.Buffer
		err := report.Write(&text, r, opts)
		if err == nil {
			err = one.file.Replace(text.Bytes(), own.IsReport)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// completeCopy offers the values of --format, each with its "=", and then files.
func completeCopy(cmd *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
	formats, ok := cmd.GetFlagCompletionFunc("format")
	if !ok || strings.Contains(word, "=") {
		return nil, cobra.ShellCompDirectiveDefault
	}
	names, directive := formats(cmd, args, word)
	var starts []cobra.Completion
	for _, name := range names {
		starts = append(starts, name+"=")
	}
	return starts, directive | cobra.ShellCompDirectiveNoSpace
}

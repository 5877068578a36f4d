package prove

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/digest"
)

// A job is one verifier's run, as its driver sees it. The prepare command has already run.
type job struct {
	ctx      context.Context
	slots    chan struct{} // bounds the commands of all jobs together
	settings proofconf.Verifier
	project  *tree.Tree
	inputs   receipt.Digests
	out      string   // the scratch folder, absolute; what prepare generated is here
	work     string   // an empty folder, absolute, for the driver's own files
	files    []source // what settings.Files covers, sorted
	listed   []string // the obligations of the accounting files that this verifier may answer for
	run      verifier.Run
}

// A source is a file for the verifier to read.
type source struct {
	name string // from the project, or from "{out}"
	path string // absolute
	text string // decoded

	imports []string // of a Lean module
}

// command gives the user's command, or else the usual one, followed by args.
func (j *job) command(usual string, args ...string) []string {
	if len(j.settings.Command) == 0 {
		return append([]string{usual}, args...)
	}
	return slices.Concat(j.expand(j.settings.Command), args)
}

// expand fills in the scratch folder, and lets a program of the project be started from anywhere.
func (j *job) expand(command []string) []string {
	args := make([]string, len(command))
	for i, arg := range command {
		args[i] = strings.ReplaceAll(arg, proofconf.Out, j.out)
	}
	if strings.Contains(filepath.ToSlash(args[0]), "/") && !filepath.IsAbs(args[0]) {
		args[0] = filepath.Join(j.project.Dir(), args[0])
	}
	return args
}

// refuse fails if the user's command holds one of the flags, alone or with "=" or ":" and
// a value. A flag that ends in "*" stands for all that start so.
func (j *job) refuse(flags ...string) error { return refuseIn(j.settings.Command, flags...) }

func refuseIn(command []string, flags ...string) error {
	for _, arg := range command[min(1, len(command)):] {
		for _, flag := range flags {
			if proofconf.MatchName([]string{flag, flag + "=*", flag + ":*"}, arg) {
				return fmt.Errorf("the flag %s is refused, because it switches checks off or changes what a pass means", arg)
			}
		}
	}
	return nil
}

// version records the first line that a command prints as the verifier's version.
// Drivers call it first, so that a missing verifier is reported once.
func (j *job) version(args ...string) error {
	step := j.exec(call{role: verifier.RoleVersion, args: args})
	if why := step.Trouble(); why != "" {
		return errors.New(why)
	}
	first, _, _ := strings.Cut(strings.TrimSpace(step.Stdout+"\n"+step.Stderr), "\n")
	j.run.Version = verifier.Excerpt(first)
	return nil
}

// write puts a file in the driver's folder, and gives its absolute path.
func (j *job) write(name, text string) (string, error) {
	path := filepath.Join(j.work, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, []byte(text), 0o600)
}

// stem gives a file's name without its folder and extension.
func (s source) stem() string { return strings.TrimSuffix(filepath.Base(s.name), filepath.Ext(s.name)) }

// target adds a target. Those of one name make one statement, and all must pass.
func (j *job) target(t verifier.Target) {
	for i := range j.run.Targets {
		if old := &j.run.Targets[i]; old.Name == t.Name {
			old.Statement, old.Text = digest.Tagged(old.Statement+t.Statement), old.Text+"\n"+t.Text
			if old.Refused == "" {
				old.Refused = t.Refused
			}
			return
		}
	}
	j.run.Targets = append(j.run.Targets, t)
}

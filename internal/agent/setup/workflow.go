package setup

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/assay-dev/assay/internal/read/tree"
)

// WorkflowPath is the file that init writes for GitHub Actions.
const WorkflowPath = workflowsFolder + "/assay.yml"

const (
	workflowsFolder = ".github/workflows"
	usesAction      = "uses: assay-dev/assay@"
	usesCheckout    = "uses: actions/checkout@"
	checkoutPin     = "3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1"
	workflowMark    = "# Written by `assay init`.\n"
)

// Workflow is the GitHub Actions workflow. It pins the action to version, if that is a release.
func Workflow(version string, warnOnly bool) Item {
	if semver.Canonical(version) != version || semver.Prerelease(version) != "" || version == "" {
		version = "main"
	}
	return Item{"the GitHub workflow", WorkflowPath, workflow{version, checkoutPin, warnOnly}}
}

// LacksWorkflow reports whether the repository shows that it is on GitHub, and no workflow uses the action.
func LacksWorkflow(t *tree.Tree) bool {
	if t.Stat(path.Dir(workflowsFolder)) == tree.Missing {
		return false
	}
	names, _ := fs.Glob(t.Root().FS(), workflowsFolder+"/*.y*ml") // the pattern is sound
	return !slices.ContainsFunc(names, func(name string) bool {
		file, err := readSettings(t, name)
		return err == nil && runsAction(textOf(file))
	})
}

func runsAction(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.NewReplacer(`"`, "", "'", "").Replace(line)
		if before, _, found := strings.Cut(line, usesAction); found && !strings.Contains(before, "#") {
			return true
		}
	}
	return false
}

// A workflow is a whole file.
type workflow struct {
	ref, checkout string
	warnOnly      bool
}

func (w workflow) text() string {
	text := workflowMark + `name: assay
on: [push, pull_request]
permissions:
  contents: read
jobs:
  assay:
    runs-on: ubuntu-latest
    steps:
      - ` + usesCheckout + w.checkout + `
        with:
          fetch-depth: 0 # history tells a citation that drifted from one that was false
          persist-credentials: false
      - ` + usesAction + w.ref + "\n"
	if w.warnOnly {
		text += "        with:\n          fail-on: never\n"
	}
	return text
}

// writtenWorkflow recognises a file that is as init writes it, whatever versions of the actions it names by now.
func writtenWorkflow(text string) (workflow, bool) {
	_, rest, _ := strings.Cut(text, usesAction)
	ref, rest, _ := strings.Cut(rest, "\n")
	_, checkout, _ := strings.Cut(text, usesCheckout)
	checkout, _, _ = strings.Cut(checkout, "\n")
	w := workflow{ref, checkout, rest != ""}
	return w, w.text() == text
}

func (w workflow) add(d *draft) error {
	text := d.text()
	if written, ok := writtenWorkflow(text); ok {
		w.ref = written.ref
		// A pin may be newer than this release's. A major version is none, since its tag moves.
		if semver.Major(written.checkout) != written.checkout {
			w.checkout = written.checkout
		}
	} else if runsAction(text) {
		return nil
	} else if text != "" {
		return errors.New("it holds another workflow")
	}
	return d.edit(tree.Edit{End: len(text), New: w.text()})
}

func (workflow) remove(d *draft) error {
	text := d.text()
	if _, ok := writtenWorkflow(text); ok {
		return d.edit(tree.Edit{End: len(text)})
	}
	if strings.Contains(text, workflowMark) {
		return errors.New("it was edited after init wrote it")
	}
	return nil
}

package gate

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Guards reports whether a file is proof source in a project, and gives the project's folder.
func Guards(root *check.Root, file string) (dir string, ok bool) {
	if proofsrc.LanguageOf(file) == "" {
		return "", false
	}
	for dir = path.Dir(file); ; dir = path.Dir(dir) {
		if ratio := path.Join(dir, accounting.RatioPath); root.Tree.Stat(ratio) == tree.Regular {
			return dir, !root.Config.Exclude.Match(ratio)
		} else if dir == "." {
			return "", false
		}
	}
}

// Edited gives the trust sites that edits added to the project in dir, and the pinned statements that they changed.
// before holds the edited files as they were, by their paths from the root, and a new file as nil.
// It reads only source, so it needs no verifier and no fresh receipt.
func Edited(root *check.Root, dir string, before tree.Overlay) ([]finding.Finding, error) {
	project := &Project{root}
	if dir != "." {
		var err error
		if project, err = OpenFolder(root.OSPath(dir), root.Known); err != nil {
			return nil, err
		}
		defer project.Close()
	}
	own := tree.Overlay{}
	for file, content := range before {
		if tree.Within(dir, file) {
			own[strings.TrimPrefix(file, dir+"/")] = content
		}
	}
	earlier := project.With(own).Files
	files, err := accounting.Load(earlier, ".")
	if err != nil {
		return nil, project.located("", err)
	}
	var baseline accounting.Snapshot
	if files.Baseline != nil {
		baseline = files.Baseline.Snapshot
	}
	counted, _ := countedSources(project.Tree, project.Config)
	gone := slices.DeleteFunc(slices.Collect(maps.Keys(own)), func(file string) bool { return project.Tree.Stat(file) != tree.Missing })
	var was, now *proofsrc.Project
	loads := []func(){
		func() { was = proofsrc.Load(earlier, slices.Concat(counted, gone)) },
		func() { now = proofsrc.Load(project.Tree, counted) },
	}
	parallel.Each(len(loads), func(i int) { loads[i]() })
	roles, pinned := recordedRoles(baseline, proofconf.Table.Of(project.Config)), everything(was)
	if files.Baseline != nil && !files.PredatesPins() {
		names := map[string]bool{}
		for _, theorem := range slices.Concat(baseline.Written.Theorems, baseline.Verified.Theorems) {
			names[theorem.Name] = true
		}
		for _, routine := range baseline.Written.Routines {
			names[routine.Name] = true
		}
		pinned = pinned.keep(func(s meaning.Statement) bool { return names[s.Name] })
	}
	return proof.Edited(dir, sourceSnapshot(was, pinned, roles), sourceSnapshot(now, everything(now), roles), baseline), nil
}

// recordedRoles takes from the baseline which definitions are code, since a verifier knows their types and the source may not say.
func recordedRoles(baseline accounting.Snapshot, settings proofconf.Settings) meaning.Roles {
	hasBody := map[string]bool{}
	for _, d := range slices.Concat(baseline.Written.Definitions, baseline.Verified.Definitions) {
		hasBody[d.Name] = hasBody[d.Name] || d.Body != ""
	}
	set := rolesOf(settings)
	return meaning.Roles{
		Code: func(name string) bool { _, pinned := hasBody[name]; return pinned || set.Code(name) },
		Spec: func(name string) bool { return hasBody[name] || set.Spec(name) },
	}
}

package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// placeOf recognises a store's folder, a project's folder, or the part of a project that a file is.
func placeOf(t check.Target) (place store.Place, part string, ok bool) {
	dir := t.OSPath
	if !t.IsDir {
		if dir, part = filepath.Dir(dir), filepath.Base(dir); part != store.LogName && part != store.IndexName {
			return place, "", false
		}
	}
	suffix := filepath.FromSlash("/" + store.Folder)
	if root, ok := strings.CutSuffix(dir, suffix); ok && t.IsDir {
		return store.Place{Root: root + string(filepath.Separator)}, "", true
	}
	root, ok := strings.CutSuffix(filepath.Dir(dir), suffix)
	return store.Place{Root: root + string(filepath.Separator), Project: filepath.Base(dir)}, part, ok
}

// projects verifies the project that the options name, or else all of a store's.
func (v *verifier) projects(ctx context.Context, place store.Place) error {
	if place.Project = v.opts.Project; place.Project != "" {
		return v.project(ctx, place, "")
	}
	place.Project = store.DefaultProject
	names, err := store.Projects(ctx, place)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no project in %s: name a log or a transcript, or record a memory with `assay mem add`", v.shownStore(place))
	}
	for _, place.Project = range names {
		v.Fail(v.projectPaths(place).LogPath, v.project(ctx, place, ""))
	}
	return nil
}

// project verifies the sides that the options ask for, else the part that was named, else both.
func (v *verifier) project(ctx context.Context, place store.Place, part string) error {
	options := v.projectPaths(place)
	if options.Log, options.DB = v.opts.Log, v.opts.DB; !options.Log && !options.DB {
		options.Log, options.DB = part != store.IndexName, part != store.LogName
	}
	options.Log = options.Log && !v.done[options.LogPath]
	options.DB = options.DB && !v.done[options.DBPath]
	if !options.Log && !options.DB {
		return nil
	}
	options.Provenance, options.Passages, options.Root = v.Figures, v.Passages, v.Tree
	result, err := memory.CheckProject(ctx, place, options)
	if errors.Is(err, store.ErrNoProject) {
		err = fmt.Errorf("%w: %q in %s", store.ErrNoProject, mask.Redact(place.Project), v.shownStore(place))
		if names, _ := store.Projects(ctx, place); len(names) > 0 { // only for advice
			err = fmt.Errorf("%w, which has %s", err, strings.Join(names, ", "))
		}
	}
	if err != nil {
		return err
	}
	if result.Summary.Sources[0].NamesFiles && options.Log {
		v.addStale(ctx, &result, place)
	}
	v.add(result)
	return nil
}

// addStale reads the sources of a project from its own root, which may be a folder below the one that is checked.
func (v *verifier) addStale(ctx context.Context, result *memory.Result, place store.Place) {
	root, dir := v.Tree, "."
	if place.URL == "" {
		dir = v.PathOf(filepath.Clean(place.Root))
	}
	if dir != "." {
		var err error
		if root, err = tree.Open(place.Root); err != nil {
			result.Extend(memory.Outcome{Rule: memory.RuleStale.ID, Status: memory.NotChecked, Reason: check.Cause(err)}, nil)
			return
		}
		defer root.Close()
	}
	outcome, findings := staleIn(ctx, root, place, result.Summary.Sources[0].Path, func(string) bool { return true })
	for _, f := range findings {
		if f.Evidence != nil {
			f.Evidence.Path = path.Join(dir, f.Evidence.Path)
		}
	}
	result.Extend(outcome, findings)
}

// projectPaths names no host for a project in PostgreSQL, so that identities hold from any.
func (v *verifier) projectPaths(place store.Place) memory.ProjectOptions {
	if place.URL != "" {
		return memory.ProjectOptions{LogPath: check.ServerPrefix + place.Project + "/log", DBPath: check.ServerPrefix + place.Project + "/db"}
	}
	return memory.ProjectOptions{LogPath: v.PathOf(place.LogPath()), DBPath: v.PathOf(place.IndexPath())}
}

func (v *verifier) shownStore(place store.Place) string {
	if place.URL != "" {
		return place.String()
	}
	return v.Shown(v.PathOf(place.String()))
}

// findProjects verifies the projects kept in a folder.
// One that cannot be read is listed as not checked, as a document would be.
func (v *verifier) findProjects(ctx context.Context, dir string) {
	if filepath.Base(dir) == filepath.Base(filepath.Dir(store.Folder)) {
		dir = filepath.Dir(dir)
	}
	place := store.Place{Root: dir, Project: store.DefaultProject}
	names, err := store.Projects(ctx, place)
	if err != nil {
		v.Skip(v.PathOf(place.String()), check.Cause(err))
	}
	for _, place.Project = range names {
		log := v.PathOf(place.LogPath())
		part := ""
		if !v.Affected(log) {
			part = store.IndexName // git ignores it, so it may have changed on its own
		}
		if v.Config.Exclude.Match(log) && dir == v.Tree.Dir() || part != "" && !v.Affected(v.PathOf(place.IndexPath())) {
			continue
		}
		if err := v.project(ctx, place, part); err != nil {
			v.Skip(log, check.Cause(err))
		}
	}
}

// ProjectOfLog gives the memory project whose log a file is, or "".
func ProjectOfLog(name string) string {
	t, err := check.Resolve(name)
	if place, part, ok := placeOf(t); err == nil && ok && part == store.LogName {
		return place.Project
	}
	return ""
}

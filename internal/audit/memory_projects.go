package audit

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/store"
)

// placeOf recognises a store's folder, a project's folder, or the part of a project that a file is.
func placeOf(t target) (place store.Place, part string, ok bool) {
	dir := t.path
	if !t.isDir {
		if dir, part = filepath.Dir(dir), filepath.Base(dir); part != store.LogName && part != store.IndexName {
			return place, "", false
		}
	}
	suffix := filepath.FromSlash("/" + store.Folder)
	if root, ok := strings.CutSuffix(dir, suffix); ok && t.isDir {
		return store.Place{Root: root + string(filepath.Separator)}, "", true
	}
	root, ok := strings.CutSuffix(filepath.Dir(dir), suffix)
	return store.Place{Root: root + string(filepath.Separator), Project: filepath.Base(dir)}, part, ok
}

// checkProjects verifies the project that the options name, or else all of a store's.
func (s *scope) checkProjects(place store.Place) error {
	if place.Project = s.opts.Mem.Project; place.Project != "" {
		return s.checkProject(place, "")
	}
	place.Project = store.DefaultProject
	names, err := store.Projects(context.Background(), place)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no project in %s: name a log or a transcript, or record a memory with `assay mem add`", s.shownStore(place))
	}
	for _, place.Project = range names {
		s.noteTrouble(s.projectPaths(place).LogPath, s.checkProject(place, ""))
	}
	return nil
}

// checkProject verifies the sides that the options ask for, else the part that was named, else both.
func (s *scope) checkProject(place store.Place, part string) error {
	options := s.projectPaths(place)
	if options.Log, options.DB = s.opts.Mem.Log, s.opts.Mem.DB; !options.Log && !options.DB {
		options.Log, options.DB = part != store.IndexName, part != store.LogName
	}
	options.Log = options.Log && !s.verified[options.LogPath]
	options.DB = options.DB && !s.verified[options.DBPath]
	if !options.Log && !options.DB {
		return nil
	}
	options.Provenance, options.Root = s.opts.Figures, s.tree
	result, err := memory.CheckProject(context.Background(), place, options)
	if errors.Is(err, store.ErrNoProject) {
		err = fmt.Errorf("%w: %q in %s", store.ErrNoProject, mask.Redact(place.Project), s.shownStore(place))
		if names, _ := store.Projects(context.Background(), place); len(names) > 0 { // only for advice
			err = fmt.Errorf("%w, which has %s", err, strings.Join(names, ", "))
		}
	}
	if err == nil {
		s.addMemory(result)
	}
	return err
}

// serverPrefix starts the path of a project in PostgreSQL. It names no host, so that identities hold from any.
const serverPrefix = "postgres:"

func (s *scope) projectPaths(place store.Place) memory.ProjectOptions {
	if place.URL != "" {
		return memory.ProjectOptions{LogPath: serverPrefix + place.Project + "/log", DBPath: serverPrefix + place.Project + "/db"}
	}
	return memory.ProjectOptions{LogPath: relative(s.root, place.LogPath()), DBPath: relative(s.root, place.IndexPath())}
}

func (s *scope) shownStore(place store.Place) string {
	if place.URL != "" {
		return place.String()
	}
	return s.shown(relative(s.root, place.String()))
}

// findProjects verifies the projects kept in a folder, and reports whether it has any.
// One that cannot be read is listed as not checked, as a document would be.
func (s *scope) findProjects(dir string) bool {
	if filepath.Base(dir) == filepath.Base(filepath.Dir(store.Folder)) {
		dir = filepath.Dir(dir)
	}
	place := store.Place{Root: dir, Project: store.DefaultProject}
	names, err := store.Projects(context.Background(), place)
	if err != nil {
		s.skip(relative(s.root, place.String()), cause(err))
	}
	found := false
	for _, place.Project = range names {
		log := relative(s.root, place.LogPath())
		part := ""
		if !s.affected(log, nil) {
			part = store.IndexName // git ignores it, so it may have changed on its own
		}
		if s.config.Exclude.Match(log) && dir == s.root || part != "" && !s.affected(relative(s.root, place.IndexPath()), nil) {
			continue
		}
		found = true
		if err := s.checkProject(place, part); err != nil {
			s.skip(log, cause(err))
		}
	}
	return found
}

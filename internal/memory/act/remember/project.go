package remember

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
)

// A NoProjectError is store.ErrNoProject, with the projects that the store does hold.
type NoProjectError struct {
	error
	Known []string
}

func (e *NoProjectError) Unwrap() error { return e.error }

// Open opens a project, and tells warn of trouble that does not stop an operation.
func Open(place store.Place, warn func(message string)) (*store.Store, error) {
	project, err := store.Open(place, store.Options{Warn: warn})
	if err != nil {
		return nil, errors.New(mask.Redact(err.Error())) // it may quote the project's name
	}
	return project, nil
}

// InProject calls use on the project that place names, else on the default one, else on the only one.
func InProject(ctx context.Context, place store.Place, warn func(message string), use func(*store.Store, store.Place) error) error {
	named := place.Project != ""
	place.Project = cmp.Or(place.Project, store.DefaultProject)
	attempt := func() error {
		project, err := Open(place, warn)
		if err != nil {
			return err
		}
		defer project.Close()
		return use(project, place)
	}
	err := attempt()
	if !errors.Is(err, store.ErrNoProject) {
		return err
	}
	names, _ := store.Projects(ctx, place) // only for advice
	if len(names) == 1 && !named {
		place.Project = names[0]
		return attempt()
	}
	return &NoProjectError{err, names}
}

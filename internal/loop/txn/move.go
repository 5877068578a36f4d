package txn

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
)

// A move brings the folder to one side of a transaction from any point between the two.
// It can be cut short and run again. It never touches a path that holds neither side.
type move struct {
	*transaction
	to     side
	steps  []Change // with New as the side to reach
	edited []string
}

func (t *transaction) moveTo(to side) *move {
	if to == oldSide {
		return &move{transaction: t, to: to, steps: reversed(t.changes)}
	}
	return &move{transaction: t, to: to, steps: t.changes}
}

func (m *move) run() error {
	for _, c := range slices.Backward(m.steps) {
		if err := m.checked(c, m.clear(c)); err != nil {
			return err
		}
	}
	for i, c := range m.steps {
		if err := m.checked(c, m.put(i, c)); err != nil {
			return err
		}
	}
	return m.syncFolders()
}

var errEdited = errors.New("edited meanwhile")

// checked stops a move forward at an edit. A move back goes round it.
func (m *move) checked(c Change, err error) error {
	switch {
	case err == nil:
		return nil
	case !errors.Is(err, errEdited):
		return fmt.Errorf("cannot write %q: %w", c.Path, explainWrite(err))
	case m.to == newSide:
		return &ConflictError{Paths: []string{c.Path}}
	}
	if !slices.Contains(m.edited, c.Path) {
		m.edited = append(m.edited, c.Path)
	}
	return nil
}

// clear removes what goes, or gives way to something of another kind.
func (m *move) clear(c Change) error {
	if c.Old.Kind == Absent || c.Old.Kind == c.New.Kind {
		return nil
	}
	found, err := m.disk.observe(c.Path)
	switch {
	case err != nil || found == c.New || found.Kind == Absent:
		return err
	case found != c.Old:
		return errEdited
	}
	if occupied, err := m.occupied(c, found, nil); err != nil {
		return err
	} else if occupied {
		return errEdited
	}
	return m.disk.remove(c.Path)
}

func (m *move) put(index int, c Change) error {
	if c.New.Kind == Absent {
		return nil
	}
	found, err := m.disk.observe(c.Path)
	switch {
	case err != nil || found == c.New:
		return err
	case c.Old.Kind == c.New.Kind && found != c.Old, c.Old.Kind != c.New.Kind && found.Kind != Absent:
		return errEdited
	case found.Kind == Folder:
		return m.disk.chmod(c.Path, c.New.Mode)
	}
	if blocker, err := m.disk.blocker(c.Path); err != nil {
		return err
	} else if blocker != "" {
		return errEdited
	}
	staged := m.to.staged(index)
	if err := m.restage(c.New, staged); err != nil {
		return err
	}
	return m.disk.rename(staged, c.Path)
}

// restage makes a staged file again from the store if it was lost or changed.
func (m *move) restage(want Entry, staged string) error {
	found, err := m.disk.observe(staged)
	if found.Path = want.Path; err != nil || found == want {
		return err
	}
	if err := m.disk.mkdir(stageDir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := m.disk.removeAll(staged); err != nil {
		return err
	}
	return m.stage(want, staged)
}

func (m *move) syncFolders() error {
	var dirs []string
	for _, c := range m.steps {
		dirs = append(dirs, path.Dir(c.Path))
		if c.New.Kind == Folder {
			dirs = append(dirs, c.Path)
		}
	}
	slices.Sort(dirs)
	return m.syncAll(slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool {
		blocker, _ := m.disk.blocker(dir + "/")
		return blocker != ""
	}))
}

func (t *transaction) syncAll(names []string) error {
	for _, name := range names {
		if err := t.disk.sync(name); err != nil {
			return err
		}
	}
	return nil
}

// verify reads every changed path again.
func (m *move) verify() error {
	for _, c := range m.steps {
		found, err := m.disk.observe(c.Path)
		if err != nil {
			return err
		}
		if found != c.New && !slices.Contains(m.edited, c.Path) {
			return fmt.Errorf("%q does not hold what was just written to it", c.Path)
		}
	}
	return nil
}

package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"modernc.org/sqlite/vfs"
)

var errInjected = errors.New("injected failure")

// A faultyDisk fails its nth step, and if it is full every later one too.
type faultyDisk struct {
	n, steps int
	full     bool
}

func (d *faultyDisk) fault(string) error {
	switch d.steps++; {
	case d.full && d.steps >= d.n:
		return fmt.Errorf("%w: %w", errInjected, vfs.ErrFull)
	case d.steps == d.n:
		return errInjected
	}
	return nil
}

func (d *faultyDisk) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	mode := os.O_RDWR
	if flags&vfs.OpenCreate != 0 {
		mode |= os.O_CREATE
	}
	file, err := os.OpenFile(name, mode, 0o666)
	if err != nil {
		return nil, 0, err
	}
	return faultyFile{file, d}, flags, nil
}

func (d *faultyDisk) Delete(name string, _ bool) error {
	if err := d.fault("delete"); err != nil {
		return err
	}
	return os.Remove(name)
}

func (*faultyDisk) Access(name string, _ vfs.AccessFlag) (bool, error) {
	_, err := os.Stat(name)
	return err == nil, nil
}

func (*faultyDisk) FullPathname(name string) (string, error) {
	if trimmed := strings.TrimPrefix(name, "/"); filepath.VolumeName(trimmed) != "" {
		return trimmed, nil
	}
	return name, nil
}

type faultyFile struct {
	*os.File
	disk *faultyDisk
}

func (f faultyFile) WriteAt(data []byte, offset int64) (int, error) {
	if err := f.disk.fault("write"); err != nil {
		n, _ := f.File.WriteAt(data[:len(data)/2], offset)
		return n, err
	}
	return f.File.WriteAt(data, offset)
}

func (f faultyFile) Sync(vfs.SyncFlag) error { return f.disk.fault("sync") }

func (f faultyFile) Size() (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// A faultCase is one command, with what must hold once it has succeeded.
type faultCase struct {
	run  func(t *testing.T, s *Store, first string) error
	done func(memories map[string]*Node, first string) bool
}

func faultCases() map[string]faultCase {
	return map[string]faultCase{
		"add": {
			func(t *testing.T, s *Store, _ string) error {
				_, err := s.Add(t.Context(), memoryOf("new"))
				return err
			},
			func(memories map[string]*Node, _ string) bool { return len(memories) == 3 },
		},
		"retract": {
			func(t *testing.T, s *Store, first string) error {
				_, err := s.Retract(t.Context(), first, "")
				return err
			},
			func(memories map[string]*Node, first string) bool { return memories[first].Hidden },
		},
		"erase": {
			func(t *testing.T, s *Store, first string) error {
				_, err := s.Erase(t.Context(), "", first)
				return err
			},
			func(memories map[string]*Node, first string) bool { return memories[first].Erased },
		},
		"rebuild": {
			func(t *testing.T, s *Store, _ string) error { _, err := s.Rebuild(t.Context(), false); return err },
			func(memories map[string]*Node, _ string) bool { return len(memories) == 2 },
		},
	}
}

// failEachStep runs a command on fresh projects, failing a later step each time until none is left.
func failEachStep(t *testing.T, c faultCase, full bool, fresh func() (place Place, first string)) {
	disk := &faultyDisk{full: full}
	name, registered, err := vfs.Register(disk)
	check(t, err)
	defer registered.Close()
	for disk.n = 1; disk.n == 1 || disk.steps >= disk.n-1; disk.n++ {
		place, first := fresh()
		disk.steps = 0
		faulty := must(Open(place, Options{Fault: disk.fault, VFS: name}))
		err := c.run(t, faulty, first)
		faulty.Close()
		if first != "" {
			wantSound(t, place, Current, Behind, Interrupted)
		}
		s := must(Open(place, Options{Warn: func(message string) { t.Errorf("step %d: %s", disk.n, message) }}))
		next := add(t, s, "next")
		s.Close()
		if memories := wantSound(t, place, Current); memories[next] == nil || first != "" && memories[first] == nil || err == nil && !c.done(memories, first) {
			t.Fatalf("step %d: an acknowledged record was lost", disk.n)
		}
	}
	if disk.steps < 3 {
		t.Errorf("only %d steps could fail", disk.steps)
	}
}

func TestEveryStepFails(t *testing.T) {
	t.Parallel()
	template := filePlace(t)
	first := add(t, open(t, template), "first")
	for name, c := range faultCases() {
		for _, full := range []bool{false, true} {
			t.Run(fmt.Sprintf("sqlite/%s/full=%t", name, full), func(t *testing.T) {
				t.Parallel()
				failEachStep(t, c, full, func() (Place, string) {
					place := filePlace(t)
					check(t, os.CopyFS(place.Root, os.DirFS(template.Root)))
					return place, first
				})
			})
		}
		t.Run("postgres/"+name, func(t *testing.T) {
			t.Parallel()
			place := postgresPlace(t)
			failEachStep(t, c, false, func() (Place, string) {
				place.Project += "p"
				return place, add(t, open(t, place), "first")
			})
		})
	}
	t.Run("sqlite/first add", func(t *testing.T) {
		t.Parallel()
		c := faultCases()["add"]
		c.done = func(memories map[string]*Node, _ string) bool { return len(memories) == 2 }
		failEachStep(t, c, false, func() (Place, string) { return filePlace(t), "" })
	})
}

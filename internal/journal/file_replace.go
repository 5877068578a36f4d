package journal

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// setTornAside moves an unfinished append to a file of its own. The name comes from
// the bytes, so that a writer stopped halfway through leaves no second copy.
func (s *fileSession) setTornAside() error {
	if len(s.torn) == 0 {
		return nil
	}
	sum := sha256.Sum256(s.torn)
	if err := s.keep(fmt.Sprintf("%s%s%d-%x", s.path, tornInfix, s.last.Seq+1, sum[:4]), s.torn); err != nil {
		return fmt.Errorf("cannot set an unfinished append aside: %w", err)
	}
	if err := s.do("truncate", func() error { return s.file.Truncate(s.end) }); err != nil {
		return err
	}
	s.torn = nil
	// A power cut must not mix the old tail with the bytes that take its place.
	return s.sync()
}

func (s *fileSession) keep(path string, data []byte) error {
	err := s.writeTemporary(func(w *bufio.Writer) error { _, err := w.Write(data); return err })
	if err == nil {
		err = s.rename(path)
	}
	if err == nil {
		err = s.syncFolder(filepath.Dir(path))
	}
	return err
}

// writeTemporary writes and syncs the log's one temporary file, with the log's owner, mode and ACL.
func (s *fileSession) writeTemporary(fill func(*bufio.Writer) error) (err error) {
	path := s.path + temporarySuffix
	if err := s.removeTemporary(); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	old, err := os.Open(s.path)
	if err == nil {
		defer old.Close()
		mode = 0o600 // until it has the log's rights
	}
	var file *os.File
	if err := s.do("create temporary", func() (err error) {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	}); err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 256<<10)
	for _, step := range []struct {
		name string
		call func() error
	}{
		{"keep mode", func() error { return atomicfile.Inherit(file, old) }},
		{"fill temporary", func() error { return fill(w) }},
		{"write temporary", w.Flush},
		{"sync temporary", file.Sync},
		{"close temporary", file.Close},
	} {
		if err := s.do(step.name, step.call); err != nil {
			_ = file.Close()
			_ = os.Remove(path)
			return err
		}
	}
	return nil
}

func (s *fileSession) removeTemporary() error {
	err := s.do("remove temporary", func() error { return os.Remove(s.path + temporarySuffix) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (s *fileSession) rename(to string) error {
	err := s.do("rename", func() error { return os.Rename(s.path+temporarySuffix, to) })
	if err != nil {
		_ = os.Remove(s.path + temporarySuffix)
	}
	return err
}

func (s *fileSession) replace(fill func(put func([]byte) error) error) error {
	if err := s.setTornAside(); err != nil {
		return err
	}
	if err := s.writeTemporary(func(w *bufio.Writer) error {
		return fill(func(line []byte) error {
			_, _ = w.Write(line) // an error stays for the next call
			return w.WriteByte('\n')
		})
	}); err != nil {
		return err
	}
	var err error
	if s.last.Seq == 0 {
		err = s.syncAncestors()
	}
	if err == nil {
		err = s.changeState(func(state *syncState) {
			state.Issued++
			state.Renames++
			state.From, s.ticket = 0, state.Issued
		})
	}
	if err != nil {
		_ = os.Remove(s.path + temporarySuffix)
		return err
	}
	s.closeLog() // Windows does not replace an open file
	return s.rename(s.path)
}

// erase clears the files beside the log first, so that an erasure on record has reached them all.
func (s *fileSession) erase(replaced map[uint64][]byte, records []Record) error {
	for _, step := range []func() error{s.setTornAside, s.removeTemporary, s.eraseKeptTails} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(replaced) == 0 {
		return s.append(records)
	}
	return s.replace(func(put func([]byte) error) error {
		var l, wanted layout
		err := s.lines(0, func(line []byte) error {
			if _, ok := l.cutHeader(line); ok && wanted.cut(replaced[l.Seq]) && bytes.Equal(l.sha, wanted.sha) {
				line = replaced[l.Seq]
			}
			return put(line)
		})
		for i := 0; err == nil && i < len(records); i++ {
			err = put(records[i].Line)
		}
		return err
	})
}

// eraseKeptTails drops every text from them: a failed attempt to write the erased text
// has another sha, and may hold any part of it.
func (s *fileSession) eraseKeptTails() error {
	folder, name := filepath.Split(s.path)
	entries, err := os.ReadDir(filepath.Join(folder, "."))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), name+tornInfix) || !entry.Type().IsRegular() {
			continue
		}
		tail, err := os.ReadFile(folder + entry.Name())
		if err != nil {
			return err
		}
		var cleared []byte
		for line := range bytes.Lines(tail) {
			kept, _, hadText := bytes.Cut(line, []byte(saltKey))
			if cleared = append(cleared, kept...); hadText {
				cleared = append(cleared, "}\n"...)
			}
		}
		if !bytes.Equal(cleared, tail) {
			if err := s.keep(folder+entry.Name(), cleared); err != nil {
				return err
			}
		}
	}
	return nil
}

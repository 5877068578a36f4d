// Package mutant plants a fault in the kernel's source, without touching the files.
// A proof that still holds of the result says nothing about the code.
package mutant

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// An Edit replaces text that occurs exactly once in one file of the package.
type Edit struct {
	File     string // its base name
	Old, New string
}

// A Mutant is one fault, made of one edit or more.
type Mutant []Edit

// Replace gives the mutant of a single edit.
func Replace(file, old, replacement string) Mutant {
	return Mutant{{File: file, Old: old, New: replacement}}
}

// An Overlay maps a file's absolute path to the text that stands in for it.
type Overlay map[string][]byte

// Overlay applies the mutant to the package in dir. It fails if the source has
// moved on from an edit, so that no mutant quietly becomes the original.
func (m Mutant) Overlay(dir string) (Overlay, error) {
	overlay := Overlay{}
	for _, edit := range m {
		path, err := filepath.Abs(filepath.Join(dir, edit.File))
		if err != nil {
			return nil, err
		}
		source, err := overlay.Read(path)
		if err != nil {
			return nil, err
		}
		text := strings.ReplaceAll(string(source), "\r\n", "\n")
		if n := strings.Count(text, edit.Old); n != 1 {
			return nil, fmt.Errorf("%s holds %q %d times, not once", edit.File, edit.Old, n)
		}
		if edit.Old == edit.New {
			return nil, fmt.Errorf("the edit of %q in %s changes nothing", edit.Old, edit.File)
		}
		overlay[path] = []byte(strings.Replace(text, edit.Old, edit.New, 1))
	}
	return overlay, nil
}

// Read gives the text that stands in for the file, or else the file's own.
func (o Overlay) Read(path string) ([]byte, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if text, ok := o[path]; ok {
		return bytes.Clone(text), nil
	}
	return os.ReadFile(path)
}

// GoFlag writes the overlay into a scratch folder, and gives the flag with
// which go build, go run and go test compile it.
func (o Overlay) GoFlag(scratch string) (string, error) {
	replace := map[string]string{}
	for path, text := range o {
		replace[path] = filepath.Join(scratch, strconv.Itoa(len(replace))+".overlay")
		if err := os.WriteFile(replace[path], text, 0o600); err != nil {
			return "", err
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "overlay.json")
	return "-overlay=" + path, os.WriteFile(path, index, 0o600)
}

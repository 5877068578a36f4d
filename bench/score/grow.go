package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
)

func sameName(name string) string { return name }

// plainName changes the names by which a run is recognised, and no other.
func plainName(name string) string {
	return strings.NewReplacer("00-", "0-", run.SummaryName, "summary.md", "evaluation/", "reports/").Replace(name)
}

// grows picks the captures and the rollups, so that evidence and claims keep their proportions.
func grows(name string) bool {
	return slices.Contains(run.RollupFiles(), name) || strings.HasSuffix(name, ".md") && (strings.Contains(name, "/raw/") || strings.HasPrefix(name, run.SharedDir))
}

// grow copies a run, repeating those files until it has the size. Each repeat
// renames its identifiers, in claim and evidence alike, so that it is new work.
func grow(from, to string, size int, rename func(string) string) error {
	source, files, growing := os.DirFS(from), map[string]string{}, 0
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if files[name], size = string(data), size-len(data); grows(name) {
			growing += len(data)
		}
		return err
	})
	if err != nil || growing == 0 {
		return errors.Join(err, errors.New(from+" gave no captures or rollups"))
	}
	identifier := regexp.MustCompile(`\b[A-Za-z]+(_[A-Za-z]+)+\b`)
	for name, text := range files {
		out := []byte(text)
		if grows(name) {
			template := "\n" + identifier.ReplaceAllString(text, "${0}_\x00")
			for n := range size / growing {
				out = append(out, strings.ReplaceAll(template, "\x00", fmt.Sprintf("v%d", n))...)
			}
		}
		path := filepath.Join(to, filepath.FromSlash(rename(name)))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, out, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

package goload

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// listWith is list, with some files in place of those on disk.
func listWith(overlay map[string][]byte, dir string, tags []string, args ...string) ([]listing, error) {
	if len(overlay) == 0 {
		return list(dir, tags, args...)
	}
	private, remove, err := temp.Folder()
	if err != nil {
		return nil, err
	}
	defer remove()
	replace := map[string]string{}
	for path, content := range overlay {
		if replace[path] = ""; content == nil {
			continue
		}
		replace[path] = filepath.Join(private, strconv.Itoa(len(replace)))
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return nil, err
		}
	}
	name := filepath.Join(private, "overlay.json")
	text, err := json.Marshal(struct{ Replace map[string]string }{replace}, jsonopt.Classic)
	if err == nil {
		err = os.WriteFile(name, text, 0o600)
	}
	if err != nil {
		return nil, err
	}
	return list(dir, tags, append([]string{"-overlay=" + name}, args...)...)
}

package setup

import (
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/tree"
)

// RecordPath holds what removal cannot tell from the settings themselves. Most repositories need none.
const RecordPath = ".assay/init.json"

const recordVersion = 1

// A record lists what was there already but empty, which removal would otherwise take for its own.
// It holds none of the settings, since those may hold secrets.
type record struct {
	Version int                 `json:"version"`
	Files   map[string]original `json:"files,omitempty"`
	Folders []string            `json:"empty_folders,omitempty"`
}

// An original is how one file was before the first item went in.
type original struct {
	Blank bool `json:"blank,omitzero"`
	// Empty gives the white space in each empty object or array, by JSON pointer; in YAML, the brackets too.
	Empty map[string]string `json:"empty,omitempty"`
	// A "version" key is taken to be init's if it is all that is left. These are the exceptions.
	OwnVersion   bool `json:"own_version,omitzero"`
	AddedVersion bool `json:"added_version,omitzero"`
}

func (o original) ordinary() bool {
	return !o.Blank && len(o.Empty) == 0 && !o.OwnVersion && !o.AddedVersion
}

func parseRecord(file *tree.File) (record, error) {
	r := record{Version: recordVersion, Files: map[string]original{}}
	if file == nil {
		return r, nil
	}
	var head struct {
		Version int `json:"version"`
	}
	if json.Unmarshal([]byte(file.Text), &head) == nil && head.Version > recordVersion {
		return r, fmt.Errorf("%s has version %d, and this assay reads version %d: upgrade assay", RecordPath, head.Version, recordVersion)
	}
	if err := json.Unmarshal([]byte(file.Text), &r); err != nil {
		return r, fmt.Errorf("%s is damaged; without it, removal also takes out empty objects that were there before: %w", RecordPath, err)
	}
	if r.Files == nil {
		r.Files = map[string]original{}
	}
	return r, nil
}

func (r record) empty() bool { return len(r.Files)+len(r.Folders) == 0 }

// text is "" for a record that says nothing.
func (r record) text() (string, error) {
	if r.empty() {
		return "", nil
	}
	data, err := json.Marshal(r, json.Deterministic(true), jsontext.WithIndent("  "))
	return string(data) + "\n", err
}

func isEmptyFolder(t *tree.Tree, dir string) bool {
	entries, err := fs.ReadDir(t.Root().FS(), dir)
	return dir != "." && err == nil && len(entries) == 0
}

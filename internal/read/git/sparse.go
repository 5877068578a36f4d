package git

import (
	"encoding/hex"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// MayBeSparse reports, without starting git, whether the work tree at top has the patterns of a sparse checkout.
func MayBeSparse(top string) bool {
	return fspath.Exists(filepath.Join(ownFolder(top), "info", "sparse-checkout"))
}

// LeftOut lists the entries of the index that git keeps out of the work tree. The name of each is its whole path.
func (r *Repo) LeftOut() ([]Entry, error) {
	out, err := r.run("", "ls-files", "-z", "--stage", "-t")
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, record := range fields(out) {
		info, path, _ := strings.Cut(record, "\t")
		if words := strings.Fields(info); len(words) == 4 && words[0] == "S" {
			if hash, err := hex.DecodeString(words[2]); err == nil {
				entries = append(entries, Entry{path, kindOf(words[1]), string(hash)})
			}
		}
	}
	return entries, nil
}

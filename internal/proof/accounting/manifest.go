package accounting

import (
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A Review is an entry of the manifest: someone's word that a proof function discharges an obligation.
type Review struct {
	Obligation string `toml:"obligation"`
	File       string `toml:"file"` // from the project's folder
	Function   string `toml:"function"`
	Statement  string `toml:"statement"` // the digest of the function's statement
	Reviewer   string `toml:"reviewer"`
	Line       int    `toml:"-" json:"-"`
}

// ParseManifest reads the manifest. An entry may lack its digest, so that the gate can say what it is.
func ParseManifest(file *tree.File) ([]Review, error) {
	var doc struct {
		Version int      `toml:"version"`
		Reviews []Review `toml:"review"`
	}
	r, err := decode(file, &doc, manifestVersion)
	if err != nil {
		return nil, err
	}
	first := map[string]int{}
	for i := range doc.Reviews {
		review := &doc.Reviews[i]
		review.Line = r.lines.Of("review", strconv.Itoa(i), "obligation")
		for _, field := range [][2]string{
			{"obligation", review.Obligation}, {"file", review.File}, {"function", review.Function}, {"reviewer", review.Reviewer},
		} {
			if strings.TrimSpace(field[1]) == "" {
				r.refuse(review.Line, "a review needs its %s", field[0])
			}
		}
		if review.File = path.Clean(strings.ReplaceAll(review.File, `\`, "/")); !fs.ValidPath(review.File) {
			r.refuse(r.lines.Of("review", strconv.Itoa(i), "file"), "file %q must be a path inside the project, from its folder", review.File)
		}
		if line, twice := first[review.Obligation]; twice {
			r.refuse(review.Line, "%q has a review already, on line %d", review.Obligation, line)
		} else {
			first[review.Obligation] = review.Line
		}
	}
	return doc.Reviews, r.err()
}

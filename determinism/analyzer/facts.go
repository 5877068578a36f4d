package analyzer

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/assay-dev/assay/internal/det/goscan"
)

// summaries is the fact of a package. It also holds those of all that the
// package imports, since vet hands on only the facts of direct imports.
type summaries struct {
	Packages []encoded // sorted by path
}

// An encoded summary stays compressed until a root reaches its package.
type encoded struct {
	Path string
	Data []byte
}

func (*summaries) AFact() {}

func (*summaries) String() string { return "summaries" }

// share exports the package's fact, and returns it.
func share(pass *analysis.Pass, own *goscan.Summary) (*summaries, error) {
	var data bytes.Buffer
	zip, err := flate.NewWriter(&data, flate.BestSpeed)
	if err == nil {
		err = errors.Join(gob.NewEncoder(zip).Encode(own), zip.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("encode the summary of %s: %w", own.Path, err)
	}
	all := []encoded{{own.Path, data.Bytes()}}
	for _, imported := range pass.Pkg.Imports() {
		var fact summaries
		if pass.ImportPackageFact(imported, &fact) {
			all = append(all, fact.Packages...)
		}
	}
	slices.SortStableFunc(all, func(a, b encoded) int { return cmp.Compare(a.Path, b.Path) })
	fact := &summaries{slices.CompactFunc(all, func(a, b encoded) bool { return a.Path == b.Path })}
	pass.ExportPackageFact(fact)
	return fact, nil
}

// decode returns the summary of a package, or nil if there is none.
func (s *summaries) decode(path string) (summary *goscan.Summary, err error) {
	i, found := slices.BinarySearchFunc(s.Packages, path, func(e encoded, path string) int { return cmp.Compare(e.Path, path) })
	if found {
		if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(s.Packages[i].Data))).Decode(&summary); err != nil {
			return nil, fmt.Errorf("decode the summary of %s: %w", path, err)
		}
	}
	return summary, nil
}

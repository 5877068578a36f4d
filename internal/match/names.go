package match

import (
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// MaxScanned is how many bytes of one file are searched for names.
const MaxScanned = 8 << 20

// Names is every name in a repository's files, whatever its case and style. It is safe for concurrent use.
type Names struct {
	tree   *tree.Tree
	files  []string
	tables []*table // one from each goroutine that read; merging them would cost more than asking each

	ends func() [][]ends
	lost memo.Map[string, map[uint64]bool] // by blob: its names that today's code lacks
	past memo.Map[string, []*formerFile]   // by commit
}

// ReadNames reads all of a tree's text once, and keeps none of it.
func ReadNames(t *tree.Tree) *Names {
	const batch = 128 // files in a row, which mostly share a folder
	n := &Names{tree: t, files: t.Files(), tables: make([]*table, min(runtime.GOMAXPROCS(0), 4))}
	var next atomic.Int64
	parallel.Each(len(n.tables), func(worker int) {
		names, scanner := &reader{table: newTable(len(n.files))}, t.Scanner(MaxScanned)
		defer scanner.Close()
		for first := int(next.Add(batch)) - batch; first < len(n.files); first = int(next.Add(batch)) - batch {
			for i := first; i < min(first+batch, len(n.files)); i++ {
				name := n.files[i]
				if own.IsState(name) {
					continue
				}
				names.read([]byte(name), inPath, int32(i))
				if in := inCode; TypeOf(name) != Binary {
					if Tells(name) {
						in = inDocument
					}
					names.read(othersText(name, scanner.Read(name)), in, int32(i))
				}
			}
		}
		n.tables[worker] = names.table
	})
	n.ends = sync.OnceValue(n.hashEnds)
	return n
}

// Tells reports whether a file only tells of the project, as a document, a log or a patch does. A name in it need not exist.
func Tells(name string) bool {
	switch base := strings.ToLower(path.Base(name)); path.Ext(base) {
	case ".jsonl", ".ndjson", ".log", ".diff", ".patch", ".har", ".sarif":
		return true
	case ".html", ".htm":
		return false
	case ".txt":
		return !strings.Contains(base, "requirements") && base != "cmakelists.txt" && base != "constraints.txt"
	}
	return TypeOf(name) == Prose
}

// othersText leaves out what is no text, and what assay wrote, which repeats the names that it found nowhere.
func othersText(name string, raw []byte) []byte {
	switch {
	case text.Check(raw) != nil:
		return nil
	case text.Recoded(raw):
		raw = []byte(text.Decode(raw))
	}
	if TypeOf(name) == Source {
		return raw
	}
	whole := unsafe.String(unsafe.SliceData(raw), len(raw)) // Sift keeps none of it
	if others, _ := own.Sift(whole); others != whole {
		return []byte(others)
	}
	return raw
}

// Usage is where a name stands in the repository.
type Usage struct {
	Files        []string // the first few that hold it, documents aside
	Count        int      // how many do
	Declaring    string   // the first that seems to declare it, or ""
	Declarations int      // how many seem to
	Documents    []string // the first few documents that hold it
	InPath       bool     // a file or folder is named so
}

// Exists reports whether anything but a document has the name.
func (u Usage) Exists() bool { return u.Count > 0 || u.InPath }

// Of looks one name up.
func (n *Names) Of(name string) (u Usage) {
	hash := hashOf(name)
	paths := func(in setting, most int) (paths []string) {
		for _, i := range n.firstFiles(hash, in, most) {
			paths = append(paths, n.files[i])
		}
		return paths
	}
	u = Usage{Files: paths(inCode, keptFiles), Count: n.count(hash, inCode), Documents: paths(inDocument, keptDocuments), InPath: n.count(hash, inPath) > 0}
	if declaring := paths(inDeclaration, 1); declaring != nil {
		u.Declaring, u.Declarations = declaring[0], n.count(hash, inDeclaration)
	}
	return u
}

func (n *Names) count(hash uint64, in setting) (files int) {
	for _, t := range n.tables {
		files += int(t.find(hash, in).count)
	}
	return files
}

// firstFiles gives up to keptFiles.
func (n *Names) firstFiles(hash uint64, in setting, most int) (files []int32) {
	for _, t := range n.tables {
		files = t.filesOf(t.find(hash, in), files)
	}
	slices.Sort(files)
	return files[:min(len(files), most)]
}

// Has reports whether the repository knows a name, flag or route, as written or in one of the forms that tools derive from it.
func (n *Names) Has(key *Key) bool {
	return !slices.ContainsFunc(key.Segments(), func(name string) bool {
		return !slices.ContainsFunc(n.sourcesOf(key, name), func(source string) bool { return n.Of(source).Exists() })
	})
}

// sourcesOf lists a name and those from which a framework would make it: the field of an accessor or of a
// prefixed environment variable, the flag that "no-" turns off, the singular of a table.
func (n *Names) sourcesOf(key *Key, name string) []string {
	sources, parts := []string{name, name + "s", strings.TrimSuffix(name, "s")}, Parts(name)
	switch {
	case len(parts) < 2:
	case parts[0] == "no" && key.Kind == Flag, len(parts) > 2 && (parts[0] == "get" || parts[0] == "set") && !strings.Contains(name, "_") && isLower(name[0]):
		sources = append(sources, strings.Join(parts[1:], ""))
	case len(parts) > 2 && name == strings.ToUpper(name):
		sources = append(sources, strings.Join(parts[1:], ""))
	case parts[len(parts)-1] == "path" || parts[len(parts)-1] == "url":
		if key.Owner == "" && strings.Contains(name, "_") && isLower(name[0]) && n.Of("routes.rb").InPath { // a helper that Rails makes for a route
			sources = append(sources, parts[len(parts)-2])
		}
	}
	return sources
}

// A formerFile is an earlier version of a file, with the names in it that today's code lacks.
type formerFile struct {
	tree.Stored
	lost map[uint64]bool // by hash
}

// Former returns a file that held a name at a commit, given that none does today. It is not sure if the commit differs in too many files to read.
func (n *Names) Former(commit, name string) (file tree.Stored, sure bool) {
	const mostFiles = 3000
	files := n.past.Of(commit, func() (files []*formerFile) {
		for _, stored := range n.tree.Replaced(commit) {
			if kind := TypeOf(stored.Path); kind != Binary && !Tells(stored.Path) && !own.IsState(stored.Path) && len(files) <= mostFiles {
				files = append(files, &formerFile{stored, n.lostIn(stored)})
			}
		}
		return files
	})
	hash := hashOf(name)
	for _, f := range files {
		if f.lost[hash] {
			return f.Stored, true
		}
	}
	return file, len(files) <= mostFiles && !slices.ContainsFunc(files, func(f *formerFile) bool { return f.lost == nil })
}

// lostIn is nil for a version that the clone lacks.
func (n *Names) lostIn(stored tree.Stored) map[uint64]bool {
	return n.lost.Of(stored.Blob, func() map[uint64]bool {
		raw, err := n.tree.StoredBytes(stored.Blob)
		if err != nil {
			return nil
		}
		lost, text := map[uint64]bool{}, othersText(stored.Path, raw[:min(len(raw), MaxScanned)])
		for edges := range new(runFinder).runs(text) {
			for run := range slices.Chunk(edges, 2) {
				namesInRun(text, int(run[0]), int(run[1]), func(_ []byte, hash uint64, _ bool) {
					if n.count(hash, inCode) == 0 {
						lost[hash] = true
					}
				})
			}
		}
		return lost
	})
}

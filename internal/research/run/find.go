package run

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A NotRunError says that a folder neither is a run nor holds one.
type NotRunError struct{ Dir string }

func (e *NotRunError) Error() string {
	return fmt.Sprintf("%s is not a research run: looked for %s, %s, %s/*/%s, or two reports under evaluation/ such as %s",
		e.Dir, PlanFile, ScopeFile, DimensionsDir, SummaryName, path.Base(CoverageFile))
}

// Find gives the runs in a folder, sorted: the folder itself if it is one, else
// those below it. With none, the error is a *NotRunError.
func Find(source tree.Source, dir string) ([]string, error) {
	dir = path.Clean(dir)
	var found []string
	for _, root := range Roots(list(source, dir)) {
		if root == dir {
			return []string{dir}, nil
		}
		if tree.Within(dir, root) {
			found = append(found, root)
		}
	}
	if found == nil {
		return nil, &NotRunError{dir}
	}
	return found, nil
}

// Roots gives the folders that a list of files shows to be runs, finished or not, sorted.
func Roots(files []string) []string {
	var roots []string
	reports := map[string]int{}
	for _, file := range files {
		switch base := file[strings.LastIndexByte(file, '/')+1:]; {
		case base == PlanFile || base == ScopeFile:
			roots = append(roots, path.Dir(file))
		case base == SummaryName:
			if above := path.Dir(path.Dir(file)); path.Base(above) == DimensionsDir {
				roots = append(roots, path.Dir(above))
			}
		case strings.HasSuffix("/"+file[:len(file)-len(base)], "/evaluation/") && slices.Contains(reportFiles(), "evaluation/"+base):
			root := path.Dir(path.Dir(file))
			if reports[root]++; reports[root] == 2 {
				roots = append(roots, root)
			}
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// RollupFiles names the four Evaluation rollups.
func RollupFiles() []string {
	return []string{ArchitectureFile, FeaturesFile, DataModelFile, PositioningFile}
}

func reportFiles() []string { return append(RollupFiles(), MapFile, FlowsFile, CoverageFile) }

// list gives the files under a folder, sorted. Runs are often ignored by git, so it walks where it can.
// Hidden files, such as a file manager's, are no part of a run. One such as .env is, since it is shared with the run all the same.
func list(source tree.Source, dir string) []string {
	var all, files []string
	if walker, ok := source.(interface{ Walk(dir string) []string }); ok {
		all = walker.Walk(dir)
	} else {
		all = source.Files()
	}
	for _, file := range all {
		name := strings.TrimPrefix(file, dir+"/")
		isHidden := strings.HasPrefix(name, ".") || strings.HasPrefix(path.Base(name), ".") && (*tree.Tree)(nil).Credentials(path.Base(name)) == tree.NoCredentials
		if file != dir && tree.Within(dir, file) && !isHidden {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// Holders finds the runs that files lie in. It looks only where a run shows itself, so it lists no tree, and at each folder once.
type Holders struct {
	tree  *tree.Tree
	isRun memo.Map[string, bool]
}

// NewHolders does no work yet.
func NewHolders(t *tree.Tree) *Holders { return &Holders{tree: t} }

// Of gives the outermost run that a file lies in.
func (h *Holders) Of(file string) (dir string, ok bool) {
	dir = "."
	for name := range strings.SplitSeq(file, "/") {
		if h.isRun.Of(dir, func() bool { return showsRun(h.tree, dir) }) {
			return dir, true
		}
		dir = path.Join(dir, name)
	}
	return "", false
}

func showsRun(t *tree.Tree, dir string) bool {
	signs := append(reportFiles(), PlanFile, ScopeFile)
	dimensions, _ := fs.ReadDir(t.Root().FS(), path.Join(dir, DimensionsDir)) // most folders have none
	for _, dimension := range dimensions {
		if dimension.IsDir() {
			signs = append(signs, path.Join(DimensionsDir, dimension.Name(), SummaryName))
		}
	}
	for i, sign := range signs {
		signs[i] = path.Join(dir, sign)
	}
	signs = slices.DeleteFunc(signs, func(sign string) bool {
		_, err := t.Root().Stat(sign) // the tree's own Stat would list the folder
		return err != nil
	})
	return slices.Contains(Roots(signs), dir)
}

package det

import (
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/jsscan"
)

// scanJS scans the JS/TS files that are named or marked, or with Text all of them, and the workflows of the rest.
func (s *scanner) scanJS(sources sources) detrule.Result {
	var roots, workflows []string
	for _, path := range sources.all {
		if isGo(path) || !sources.hasRoots[path] {
			continue
		}
		if !sources.named[path] && !s.opts.Text {
			// The scanner says why a file cannot be read.
			if file, err := s.Tree.Read(path); err == nil && !jsscan.IsMarked(file) {
				if jsscan.MayHoldWorkflow(path, []byte(file.Text)) {
					workflows = append(workflows, path)
				}
				continue
			}
		}
		roots = append(roots, path)
	}
	if len(roots)+len(workflows) == 0 {
		return detrule.Result{}
	}
	return jsscan.Scan(s.Tree, roots, jsscan.Options{Strict: s.opts.Strict, Text: s.opts.Text, Workflows: workflows})
}

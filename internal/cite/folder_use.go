package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

const reasonMadeByCode cause = "the code makes this folder as it runs"

var (
	makesFolders = memo.Regexp(`(?i)mkdir|makedirs|mkpath|(?:create|ensure)_?dir`)
	importLine   = memo.Regexp(`^\s*(?:import|from|use|using|(?:pub )?mod|#include|export .* from|\} from)\s|\brequire(?:_relative|_once)?[ (]|\bimport\(|^\s*(?:\w+ )?"[\w.-]+(?:/[\w.-]+)+"\s*$`)
)

// isMadeByCode reports whether a file that makes folders spells out the name of one.
func (j *judge) isMadeByCode(folder string) bool {
	name := path.Base(folder)
	return j.anyLineWith(name, folder, func(file *evidence, line string) bool {
		return slices.ContainsFunc(token.CodeIndex(line, name), func(at span.Span) bool {
			isQuoted := at.Start > 0 && at.End < len(line) && strings.IndexByte(`"'/`, line[at.Start-1]) >= 0 && strings.IndexByte(`"'/`, line[at.End]) >= 0
			return makesFolders().MatchString(line) || isQuoted && !importLine().MatchString(line) && makesFolders().MatchString(file.Text)
		})
	})
}

// isRetired reports whether a file lies in a folder that is named as a shelf, and that no code outside it imports.
func (j *judge) isRetired(file string) bool {
	shelf := project.ShelfOf(file)
	return shelf != "" && !j.imported.Of(shelf, func() bool {
		return j.anyLineWith(path.Base(shelf), shelf, func(other *evidence, line string) bool {
			// Neither what a library exports nor Go's archive/zip is the folder.
			_, from, _ := strings.Cut(line, "} from")
			return !project.IsShelved(other.Path) && importLine().MatchString(line) && (from == "" || strings.Contains(from, "/"+path.Base(shelf))) && !strings.Contains(line, `"archive/`)
		})
	})
}

// anyLineWith tries the lines of code that hold a name, outside a folder. Of a common name it reads only the files nearest to that folder.
func (j *judge) anyLineWith(name, folder string, fits func(file *evidence, line string) bool) bool {
	const mostNeighbours = 150
	usage := j.names().Of(name)
	files := usage.Files
	if usage.Count > len(files) {
		files = slices.Concat(files, j.neighbours(strings.TrimSuffix(folder, "/"), mostNeighbours))
	}
	return slices.ContainsFunc(files, func(other string) bool {
		if match.TypeOf(other) != match.Source || tree.Within(folder, other) {
			return false
		}
		file, err := j.read(j.work, other)
		return err == nil && slices.ContainsFunc(file.LinesOfName(name), func(n int) bool { return fits(file, token.CodeWithoutComment(file.Line(n))) })
	})
}

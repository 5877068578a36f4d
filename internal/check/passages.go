package check

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// fileMasks has the mask of each file that a pass has quoted.
type fileMasks struct{ byPath map[string]*mask.FileMask }

// PassageAt gives a line of a file with its context, without the file's secrets and those that a mask knows.
// It gives none of a file that holds credentials, or cannot be read.
func (p *Pass) PassageAt(role finding.Role, path string, line int, masker *mask.Mask) []finding.Passage {
	if !IsFile(path) || line < 1 {
		return nil
	}
	file, err := p.Files.Read(path)
	if err != nil || line > file.LineCount() || p.Tree.Credentials(path) != tree.NoCredentials {
		return nil
	}
	masks := Memo[fileMasks](p)
	if masks.byPath == nil {
		masks.byPath = map[string]*mask.FileMask{}
	}
	if masks.byPath[path] == nil {
		masks.byPath[path] = mask.ForFile(file)
	}
	passage := finding.Passage{Role: role, Path: path}
	for n := max(1, line-finding.Around); n <= min(file.LineCount(), line+finding.Around); n++ {
		text := finding.Omitted
		if len(file.Line(n)) <= finding.LongestContext || n == line {
			text = masker.Apply(masks.byPath[path].Line(n))
		}
		if n != line {
			text = mask.Context(text)
		}
		passage.Lines = append(passage.Lines, finding.Line{Number: n, Text: finding.ClipLine(text), Named: n == line})
	}
	return []finding.Passage{passage}
}

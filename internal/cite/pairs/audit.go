package pairs

import (
	"context"
	"io"
	"os"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/token"
)

// Run checks the rows of the file name, or of stdin if name is "-". Settings and the baseline are those of the file's root.
func Run(ctx context.Context, req audit.Request, name string, stdin io.Reader) (*check.Report, error) {
	req.Paths, req.Records = nil, true
	// A pipe, such as the shell's <(command), has no place in a root either.
	info, err := os.Stat(name)
	onDisk := name != check.Stdin && err == nil && info.Mode().IsRegular()
	if onDisk {
		req.Paths = []string{name}
	}
	return audit.Run(ctx, req, cite.Checker.With(func(ctx context.Context, p *check.Pass) (check.Result, error) {
		path := check.Stdin
		if onDisk {
			path = p.Targets[0].Path
		}
		file, err := readRows(name, path, stdin)
		if err != nil {
			return nil, &check.FileError{Name: name, Err: err}
		}
		rows, a := checkRows(ctx, file, check.Option[Judge](p)), &cite.Audit{}
		a.Add(p, path, rows.Findings, rows.Citations)
		return a, nil
	}))
}

func readRows(name, path string, stdin io.Reader) (*tree.File, error) {
	if name == check.Stdin {
		return check.ReadAll(path, stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return check.ReadAll(path, file)
}

// Draw marks what a row's evidence lacks: its tokens or, as in the message, its words.
func (d Data) Draw(c *report.Card) {
	missing := d.MissingWords
	if len(d.Missing) > 0 {
		missing = nil
		for _, m := range d.Missing {
			missing = append(missing, m.Text)
		}
	}
	c.Marks = token.Align(c.Finding.Claim, c.Passage(), missing)
}

package report

import (
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/mask"
)

// secretsInNames learns the secrets in the paths that a report shows. It is nil if there are none.
func secretsInNames(r *audit.Report, opts Options) *mask.Mask {
	var paths []string
	add := func(more ...string) {
		for _, path := range more {
			if len(paths) == 0 || paths[len(paths)-1] != path {
				paths = append(paths, path)
			}
		}
	}
	add(strings.Fields(opts.Command)...)
	for _, f := range r.Findings {
		if add(f.Path); f.Evidence != nil {
			add(f.Evidence.Path)
		}
		if data, ok := f.Data.(cite.Data); ok {
			add(data.File, data.NewPath, data.Citation)
		}
	}
	for _, c := range r.Citations {
		add(c.Path, c.Text)
	}
	for _, c := range r.Claims {
		add(c.Path)
	}
	for _, skip := range r.NotChecked {
		add(skip.Path)
	}
	for _, call := range r.Unresolved {
		add(call.Path)
	}
	for _, run := range r.Runs {
		add(run.Path)
	}
	for _, fixed := range r.Fixed {
		add(fixed.Label)
	}
	if r.Summary.Mem != nil {
		for _, source := range r.Summary.Mem.Sources {
			add(source.Path)
		}
	}
	return (*mask.Mask)(nil).WithNames(paths...)
}

// marker stands for a secret in the finished text of a format.
func (f Format) marker() string {
	switch f {
	case HTML:
		return "&lt;redacted&gt;"
	case SARIF: // a URI cannot hold angle brackets
		return "REDACTED"
	default:
		return "<redacted>"
	}
}

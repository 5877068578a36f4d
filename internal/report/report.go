// Package report writes an audit's report for people and for programs.
// Audited text is untrusted, so each format keeps it from acting as markup.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
)

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
	HTML     Format = "html"
	Markdown Format = "markdown"
)

// ParseFormat reads a format's name.
func ParseFormat(name string) (Format, error) {
	switch format := Format(name); format {
	case Text, JSON, SARIF, GitHub, HTML, Markdown:
		return format, nil
	}
	return "", fmt.Errorf("unknown format %q: use text, json, markdown, sarif, github or html", name)
}

// Options say how to write a report.
type Options struct {
	Format  Format
	All     bool   // list every citation, and fold nothing
	Colour  bool   // text only
	Version string // of assay
	Command string // html only: what was run, such as "assay check docs"

	Checklist bool // text only: give every check and axis of a run, and the best fixes
	Explain   bool // text only: trace the points that a run lost
}

// Write writes r to w. A path turns up in too many fields to mask each, so a secret in one is hidden in the finished text.
func Write(w io.Writer, r *audit.Report, opts Options) error {
	names := secretsInNames(r, opts)
	if names == nil {
		return write(w, r, opts)
	}
	var text strings.Builder
	if err := write(&text, r, opts); err != nil {
		return err
	}
	_, err := io.WriteString(w, names.Replace(text.String(), opts.Format.marker()))
	return err
}

func write(w io.Writer, r *audit.Report, opts Options) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch opts.Format {
	case JSON:
		err = writeJSONReport(out, r, opts)
	case SARIF:
		err = writeSARIF(out, r, opts)
	case Markdown:
		writeMarkdown(out, r, opts)
	case GitHub:
		writeGitHub(out, r, opts)
	case HTML:
		writeHTML(out, r, opts)
	default:
		newTextWriter(out, opts).report(r)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

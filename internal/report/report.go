// Package report writes a check.Report for people and for programs.
//
// It knows no checker. From any result it takes a line and some tallies, and from any finding its
// message, claim and evidence. A feature that has more to show implements Sectioned on its result,
// and Detailed or Drawn on its findings' data, with the helpers that this package exports.
//
// Audited text is untrusted, so each format keeps it from acting as markup. Its secrets are the driver's to mask.
package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/assay-dev/assay/internal/check"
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
	// Promised names the lists that JSON has even if no checker gives them, since scripts read them.
	Promised []string
}

// Write writes r to w.
func Write(w io.Writer, r *check.Report, opts Options) error {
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
		(&Writer{out: out, Options: opts, Report: r, Findings: r.Findings}).report()
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

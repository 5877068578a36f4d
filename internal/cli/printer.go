package cli

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/report"
)

// A printer gathers the output of a command that makes no report. Stored text cannot steer a terminal through it.
type printer struct {
	cmd  *cobra.Command
	json bool
	html bool
	out  bytes.Buffer
}

func (p *printer) linef(format string, args ...any) {
	line := report.Safe(fmt.Sprintf(format, args...))
	p.out.WriteString(strings.TrimRight(line, " ") + "\n")
}

// quote prints stored text behind a bar, so that none of its lines passes for one of ours.
func (p *printer) quote(indent string, text string) {
	for line := range strings.Lines(text) {
		p.linef("%s| %s", indent, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
	}
}

// result prints a command's outcome as JSON, or else by calling text.
func (p *printer) result(value any, text func()) error {
	if !p.json {
		text()
		return nil
	}
	encoded, err := json.Marshal(value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	for _, r := range strings.ReplaceAll(string(encoded), "##[", `##\u005b`) {
		if r >= 0x7f && report.Safe(string(r)) != string(r) {
			fmt.Fprintf(&p.out, `\u%04x`, r)
		} else {
			p.out.WriteRune(r)
		}
	}
	p.out.WriteByte('\n')
	return err
}

func (p *printer) flush() error {
	_, err := p.out.WriteTo(p.cmd.OutOrStdout())
	return err
}

func (p *printer) lines(text string) {
	for line := range strings.Lines(text) {
		p.linef("%s", strings.TrimSuffix(line, "\n"))
	}
}

func warner(cmd *cobra.Command) func(message string) {
	return func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "assay: warning:", report.Safe(message)) }
}

package fix

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Diff returns what Apply would change as a unified diff, with secrets masked.
func Diff(repairs []check.Repair) (string, error) {
	var out strings.Builder
	for _, repair := range repairs {
		before, after, err := versions(repair)
		if err != nil {
			return "", fmt.Errorf("%s: %w", repair.Path, err)
		}
		name := strings.ReplaceAll(repair.Path, "\n", `\n`)
		diff := udiff.Unified("a/"+name, "b/"+name, before, after)
		// Line by line, so that a key of several lines cannot swallow the diff's own marks.
		masker := mask.New(repair.File.Text)
		for line := range strings.Lines(diff) {
			text := strings.TrimRight(line[1:], "\r\n")
			out.WriteString(line[:1] + masker.Apply(text) + line[1+len(text):])
		}
	}
	return out.String(), nil
}

// versions returns a UTF-8 file's own bytes, so that the diff applies to it, and any other file's decoded text.
func versions(repair check.Repair) (before, after string, err error) {
	raw := repair.File.Raw()
	rewritten, err := repair.File.Rewrite(repair.Edits)
	if err != nil {
		return "", "", err
	}
	if utf8.Valid(raw) && bytes.IndexByte(raw, 0) < 0 {
		return string(raw), string(rewritten), nil
	}
	decoded, err := tree.Decode(repair.File.Path, rewritten)
	if err != nil {
		return "", "", err
	}
	return repair.File.Text, decoded.Text, nil
}

package fixer

import (
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/sys/proc"
)

// More of a stream is scanned than is kept, so that a secret that the cut
// would split, even a private key, is still recognised whole.
const (
	keptOutput    = 16 << 10
	scannedOutput = 4 * keptOutput
)

// maskedEnd joins the ends of the streams, without the secrets that are
// recognisable, known to mask, or in the environment.
func maskedEnd(masker func(string) string, streams ...proc.Output) (text string, truncated bool) {
	var known *mask.Mask
	var parts []string
	for _, stream := range streams {
		if len(stream.Bytes) == 0 {
			continue
		}
		if known == nil {
			known = mask.New(strings.Join(os.Environ(), "\n"))
		}
		part := known.Apply(hide(masker, string(stream.Bytes)))
		if stream.Truncated || len(part) > keptOutput {
			truncated = true
			part = part[max(len(part)-keptOutput, 0):]
			if _, whole, _ := strings.Cut(part, "\n"); strings.TrimSpace(whole) != "" {
				part = whole
			}
		}
		parts = append(parts, strings.TrimRight(strings.ToValidUTF8(part, "?"), "\r\n"))
	}
	return strings.Join(parts, "\n"), truncated
}

// hide removes recognisable secrets, and those that mask knows. It may be nil.
func hide(hide func(string) string, text string) string {
	if text = mask.Redact(text); hide != nil {
		return hide(text)
	}
	return text
}

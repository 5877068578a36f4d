package fixer

import (
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/secret"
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
func maskedEnd(mask func(string) string, streams ...proc.Output) (text string, truncated bool) {
	var known *secret.Mask
	var parts []string
	for _, stream := range streams {
		if len(stream.Bytes) == 0 {
			continue
		}
		if known == nil {
			known = secret.NewMask(strings.Join(os.Environ(), "\n"))
		}
		part := known.Apply(hide(mask, string(stream.Bytes)))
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
func hide(mask func(string) string, text string) string {
	if text = secret.Redact(text); mask != nil {
		return mask(text)
	}
	return text
}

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
// recognisable, known to masker, or in the environment.
func maskedEnd(masker func(string) string, streams ...proc.Output) string {
	var known *mask.Mask
	var parts []string
	for _, stream := range streams {
		if len(stream.Bytes) == 0 {
			continue
		}
		if known == nil {
			known = mask.New(strings.Join(os.Environ(), "\n"))
		}
		part := mask.Redact(string(stream.Bytes))
		if masker != nil {
			part = masker(part)
		}
		part = known.Apply(part)
		if stream.Truncated || len(part) > keptOutput {
			part = part[max(len(part)-keptOutput, 0):]
			if _, whole, _ := strings.Cut(part, "\n"); strings.TrimSpace(whole) != "" {
				part = whole
			}
		}
		parts = append(parts, strings.TrimRight(strings.ToValidUTF8(part, "?"), "\r\n"))
	}
	return strings.Join(parts, "\n")
}

package claim

import (
	"cmp"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

// Strangers counts, by name, what a transcript holds and assay does not know. A change of format shows here first.
type Strangers struct {
	Tools   map[string]int `json:"unknown_tools,omitempty"`
	Records map[string]int `json:"unknown_records,omitempty"`
}

// Strangers gives the counts of the whole session.
func (s *Session) Strangers() Strangers { return s.Strange }

func countStranger(counts *map[string]int, name string) {
	const mostNames = 20
	if *counts == nil {
		*counts = map[string]int{}
	}
	name = cmp.Or(wording.ClipBytes(mask.Redact(name), 80), "(unnamed)")
	if (*counts)[name] == 0 && len(*counts) >= mostNames {
		name = "(others)"
	}
	(*counts)[name]++
}

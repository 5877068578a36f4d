package mcp

import (
	"cmp"
	"fmt"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A reply lands in a model's context, so every list and text in it has a limit.
const (
	defaultPage = 20
	maxPage     = 100
	maxOffset   = 1 << 30
	pageBytes   = 24_000 // of a page's items, as JSON

	maxLines = 20 // in a list that is not paged

	maxLine  = 400 // bytes
	maxText  = 4000
	maxError = 2000
)

type paging struct {
	Limit  pageSize   `json:"limit,omitempty" jsonschema:"Most items to return; 20 by default. Long items make a page shorter."`
	Offset pageOffset `json:"offset,omitempty" jsonschema:"The next_offset of the last reply, to get its next page."`
}

// end is the index after the last item that the page may hold.
func (p paging) end() int { return int(p.Offset) + cmp.Or(int(p.Limit), defaultPage) }

type more struct {
	NextOffset int `json:"next_offset,omitempty" jsonschema:"Present if there is more: repeat the call with this as offset."`
}

// page converts the items that p asks for, as far as they fit. It always takes one, so that paging ends.
func page[From, To any](p paging, all []From, convert func(From) To) ([]To, more) {
	items, size := []To{}, 0
	for i := int(p.Offset); i < len(all); i++ {
		if i == p.end() {
			return items, more{i}
		}
		item := convert(all[i])
		encoded, _ := json.Marshal(item, jsonopt.Classic) // the SDK reports what cannot be encoded
		if size += len(encoded); size > pageBytes && len(items) > 0 {
			return items, more{i}
		}
		items = append(items, item)
	}
	return items, more{}
}

// clip masks secrets and then cuts, since part of a secret would not be recognised.
func clip(text string, limit int) string { return wording.ClipBytes(mask.RedactWithNames(text), limit) }

func line(text string) string { return clip(text, maxLine) }

// lines bounds a list that is not paged, and says how much it left out.
func lines(all []string) []string {
	var kept []string
	for _, text := range all[:min(len(all), maxLines)] {
		kept = append(kept, line(text))
	}
	if len(all) > maxLines {
		kept = append(kept, fmt.Sprintf("and %d more", len(all)-maxLines))
	}
	return kept
}

package markdown

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestALimitCostsOnlyItsPart(t *testing.T) {
	long, data := strings.Repeat("a ", MaxLineLength), strings.Repeat("QUJD", MaxSize/4+1)
	row := strings.Repeat("QUJD", 19) + "\n"
	wrapped := strings.Repeat(row, 230_000)
	for name, tt := range map[string]struct{ part, reason, lines string }{
		"image":              {"![i](data:image/png;base64," + data + ") `kept`", skipData, "line 3"},
		"image tag":          {`<img src="data:image/png;base64,` + data + `"> <code>kept</code>`, skipData, "line 3"},
		"wrapped image":      {`<img src="data:image/png;base64,` + wrapped + `QQ=="> <code>kept</code>`, skipData, "lines 3-230002"},
		"quoted image":       {"> ![i](data:image/png;base64,\n" + strings.Repeat("> "+row, 230_000) + "> ) `kept`", skipData, "lines 3-230003"},
		"text below data":    {"[i]: data:image/png;base64," + wrapped + row[:40] + " `kept`", skipData, "lines 3-230002"},
		"small image":        {`<img src="data:image/png;base64,` + strings.Repeat(row, 100) + `"> <code>kept</code>`, "", ""},
		"long line":          {long + "\n`kept`", skipLong, "line 3"},
		"long item":          {"- " + long + "\n\n    `kept`", skipLong, "line 3"},
		"long row":           {"a | b\n-|-\nc | " + long + "\n`kept` | d", skipLong, "line 5"},
		"long code":          {"````\n```\n" + long + "\n````\n`kept`", skipLong, "line 5"},
		"end of a comment":   {"<!--\n" + long + "-->\n`kept`", skipLong, "line 4"},
		"nesting":            {strings.Repeat("> - ", MaxNesting) + "a\n\n`kept`", skipNested, "line 3"},
		"unclosed markup":    {strings.Repeat("[a\n", MaxMarkup+2) + "## `kept`", skipMarkup, "lines 10003-10004"},
		"unclosed fence":     {"- ```\n\n" + strings.Repeat("[a\n", MaxMarkup+1) + "\n`kept`", skipMarkup, "lines 10002-10005"},
		"HTML table":         {"<table>\n" + strings.Repeat("<tr></tr>\n", MaxMarkup) + "</table>\n<code>kept</code>", skipMarkup, "lines 5003-10004"},
		"wide table":         {strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + "\n|b\n\n`kept`", skipColumns, "lines 4-5"},
		"zero bytes":         {"\x00\x00\x00\x00\x00`kept`\x00\n\n\n\nx\x00y", skipZero, "lines 3, 7"},
		"long Markdown rows": {"| a |\n|---|\n" + strings.Repeat("| `kept` |\n", MaxMarkup), "", ""},
		"much code":          {"```\n" + strings.Repeat("a_b[0]\n", MaxMarkup) + "```\n`kept`", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			doc := parse(t, "`first`\n\n"+tt.part+"\n\n`last`\n")
			var want, spans []string
			if tt.reason != "" {
				want = []string{fmt.Sprintf(tt.reason, tt.lines)}
			}
			equal(t, doc.Unread, want)
			for _, block := range doc.Blocks {
				for _, mark := range block.Marks {
					if mark.Kind == CodeSpan {
						spans = append(spans, doc.File.Text[block.Offset(mark.Start):][:mark.End-mark.Start])
					}
				}
			}
			equal(t, slices.Compact(spans), []string{"first", "kept", "last"})
		})
	}
}

func TestTooMuchTextIsRefused(t *testing.T) {
	if _, err := tryParse(strings.Repeat("word\n", MaxSize/5+1)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

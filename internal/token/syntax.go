package token

import (
	"path"
	"strings"
)

// A syntax is the set of conventions that a format follows.
type syntax uint8

const (
	hideTags      syntax = 1 << iota // <b>
	hideLinks                        // the target in [text](target)
	hideFootnotes                    // the mark in "so it is.[1]"
	readEntities                     // &amp;
	readEscapes                      // \n and \u00e9
	listCommas                       // 1,234 may be two values

	proseSyntax = hideTags | hideLinks | hideFootnotes | readEntities
	htmlSyntax  = hideTags | hideFootnotes | readEntities
	dataSyntax  = readEscapes | listCommas
)

func formatOf(name, s string) syntax {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".txt", ".text", ".rst", ".adoc":
		return proseSyntax
	case ".html", ".htm", ".xhtml", ".xml", ".svg", ".vue", ".svelte", ".jsp":
		return htmlSyntax
	case ".json", ".jsonl", ".ndjson", ".har", ".ipynb":
		return dataSyntax | hideTags | readEntities // strings often hold captured pages
	case ".csv", ".tsv":
		return listCommas
	case "":
		return sniff(s)
	}
	return dataSyntax
}

// sniff tells JSON and CSV from prose. HTML is read well enough as prose.
func sniff(s string) syntax {
	head := strings.TrimSpace(s[:min(len(s), 4096)])
	if inner := strings.TrimLeft(head, "[{ \t\r\n"); len(inner) < len(head) && strings.HasPrefix(inner, `"`) {
		return dataSyntax | hideTags | readEntities
	}
	header, rest, _ := strings.Cut(head, "\n")
	row, _, _ := strings.Cut(rest, "\n")
	if commas := strings.Count(header, ","); commas > 0 && !strings.Contains(header, ", ") && strings.Count(row, ",") >= commas {
		return proseSyntax | listCommas
	}
	return proseSyntax
}

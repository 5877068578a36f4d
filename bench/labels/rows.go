package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A class is what the targets make of a label.
type class int

const (
	good class = iota
	broken
	planned
)

// A row is one labelled citation.
type row struct {
	commit, doc, citation, label string
	line                         int
	class                        class
}

func parseRows(tsv string) ([]row, error) {
	var header []string
	var rows []row
	for i, line := range strings.Split(strings.TrimPrefix(tsv, "\ufeff"), "\n") {
		cells := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
		if i == 0 {
			header = cells
		} else if strings.TrimSpace(line) != "" {
			r, err := parseRow(header, cells)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func parseRow(header, cells []string) (r row, err error) {
	var line string
	fields := []*string{&r.commit, &r.doc, &line, &r.citation, &r.label}
	for i, name := range []string{"commit", "doc", "doc_line", "citation", "label"} {
		at := slices.Index(header, name)
		if at < 0 || at >= len(cells) {
			return r, fmt.Errorf("no column %s", name)
		}
		*fields[i] = cells[at]
	}
	switch r.label {
	case "resolves":
		r.class = good
	case "line moved", "token absent", "missing file":
		r.class = broken
	case "not a citation":
		r.class = planned
	default:
		return r, fmt.Errorf("unknown label %q", r.label)
	}
	r.line, err = strconv.Atoi(line)
	return r, err
}

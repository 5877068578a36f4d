package pairs

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A rawRow is a row's JSON and the line on which it starts, or why there is none.
type rawRow struct {
	line int
	json string
	err  error
}

// split finds the rows of JSON Lines, of one JSON array, or of indented objects in sequence, as jq prints them.
func split(file *tree.File) []rawRow {
	text := strings.TrimSpace(file.Text)
	first, _, _ := strings.Cut(text, "\n")
	firstIsWhole := jsontext.Value(first).IsValid(jsonopt.Tolerant)
	if firstIsWhole && first[0] == '{' {
		return splitLines(file)
	}
	rows, err := splitValues(file)
	if err == nil {
		return rows
	}
	rest, isArray := strings.CutPrefix(text, "[")
	isArray = isArray && !firstIsWhole && strings.HasPrefix(strings.TrimSpace(rest), "{")
	isIndented := strings.TrimSpace(first) == "{" && !hasWholeObjectLine(file)
	if !isArray && !isIndented {
		return splitLines(file)
	}
	// These lines are not rows, so one error stands for them all.
	offset := len(file.Text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = int(syntax.ByteOffset)
	}
	line := file.LineAt(min(offset, len(file.Text)-1))
	return append(rows, rawRow{line: line, err: errors.New("the JSON is broken here, so no later row was read either")})
}

func hasWholeObjectLine(file *tree.File) bool {
	for line := range strings.Lines(file.Text) {
		if line[0] == '{' && jsontext.Value(line).IsValid(jsontext.AllowInvalidUTF8(true)) {
			return true
		}
	}
	return false
}

func splitLines(file *tree.File) []rawRow {
	var rows []rawRow
	for n := 1; n <= file.LineCount(); n++ {
		if line := file.Line(n); strings.TrimSpace(line) != "" {
			rows = append(rows, rawRow{line: n, json: line})
		}
	}
	return rows
}

// splitValues gives the values of a JSON stream, and those of its outermost arrays, up to the first error.
func splitValues(file *tree.File) ([]rawRow, error) {
	// A repeated key spoils one row, which readRow reports.
	decoder := jsontext.NewDecoder(strings.NewReader(file.Text), jsonopt.Tolerant)
	var rows []rawRow
	for {
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			if _, err := decoder.ReadToken(); err != nil {
				return rows, err
			}
			continue
		}
		value, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		end := int(decoder.InputOffset())
		start := end - len(value)
		rows = append(rows, rawRow{line: file.LineAt(start), json: file.Text[start:end]})
	}
}

package manifest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2"
)

// decodeJSON lets a name be repeated, as the package managers do.
func decodeJSON(text string, into any) error {
	err := json.Unmarshal([]byte(text), into, json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true))
	lineAt := func(offset int64) int {
		return 1 + strings.Count(strings.TrimRight(text[:min(len(text), int(offset)+1)], "\n"), "\n")
	}
	if at, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return invalidAt(lineAt(at.ByteOffset), "JSON")
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return invalidAt(lineAt(wrong.ByteOffset), "in such a file")
	}
	return err
}

// textsOf gives the members of an object, with "" for a value that is no string.
func textsOf(object any) map[string]string {
	members, _ := object.(map[string]any)
	texts := make(map[string]string, len(members))
	for name, value := range members {
		texts[name], _ = value.(string)
	}
	return texts
}

func decodeTOML(text string, into any) error {
	err := toml.Unmarshal([]byte(text), into)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return invalidAt(line, "TOML")
	}
	if err != nil {
		return errors.New("it is not valid TOML")
	}
	return nil
}

// invalidAt words an error without the file's text, which may hold a secret.
func invalidAt(line int, language string) error {
	return fmt.Errorf("line %d is not valid %s", line, language)
}

// logicalLines yields each line with its number, joined to the next wherever it ends in a backslash.
func logicalLines(text string) func(func(int, string) bool) {
	return func(yield func(int, string) bool) {
		var joined strings.Builder
		n, first := 0, 1
		for line := range strings.Lines(text) {
			n++
			line, goesOn := strings.CutSuffix(strings.TrimSuffix(line, "\n"), `\`)
			if joined.WriteString(line); goesOn {
				joined.WriteByte(' ')
				continue
			}
			if !yield(first, joined.String()) {
				return
			}
			joined.Reset()
			first = n + 1
		}
		if joined.Len() > 0 {
			yield(first, joined.String())
		}
	}
}

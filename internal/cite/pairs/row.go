package pairs

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxClaimSize bounds the work on a row: each token costs a pass over the evidence.
const maxClaimSize = 16 << 10

// A row is one claim with its evidence.
type row struct {
	path                string
	line                int
	id, claim, evidence string
}

// readRow decodes a line. It gives the id even when the rest is wrong.
func readRow(line string) (row, error) {
	var fields struct {
		ID       jsontext.Value `json:"id"`
		Claim    jsontext.Value `json:"claim"`
		Evidence jsontext.Value `json:"evidence"`
	}
	if !strings.HasPrefix(strings.TrimSpace(line), "{") {
		return row{}, errors.New("it is not a JSON object")
	}
	// A chunker that cuts a surrogate pair in two has not spoiled the row.
	lenient := jsontext.AllowInvalidUTF8(true)
	if err := json.Unmarshal([]byte(line), &fields, lenient); err != nil {
		return row{}, describeSyntax(err)
	}
	var r row
	if json.Unmarshal(fields.ID, &r.id, lenient) != nil && fields.ID.Kind() == '0' {
		r.id = string(fields.ID)
	}
	switch {
	case lacking(fields.Claim):
		return r, errors.New(`it has no "claim"`)
	case json.Unmarshal(fields.Claim, &r.claim, lenient) != nil:
		return r, errors.New(`its "claim" is not a string`)
	case len(r.claim) > maxClaimSize:
		return r, fmt.Errorf(`its "claim" is longer than the limit of %d KiB`, maxClaimSize>>10)
	case lacking(fields.Evidence):
		return r, errors.New(`it has no "evidence"`)
	case fields.Evidence.Kind() == '"':
		return r, json.Unmarshal(fields.Evidence, &r.evidence, lenient)
	}
	var passages []string
	if json.Unmarshal(fields.Evidence, &passages, lenient) != nil {
		return r, errors.New(`its "evidence" is not a string or a list of strings`)
	}
	r.evidence = strings.Join(passages, "\n\n")
	return r, nil
}

func lacking(value jsontext.Value) bool { return len(value) == 0 || value.Kind() == 'n' }

// describeSyntax words a decoding error without the row's text, which may hold a secret.
func describeSyntax(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return errors.New("it is not valid JSON")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("it repeats a key at byte %d", syntax.ByteOffset+1)
	}
	return fmt.Errorf("it is not valid JSON at byte %d", syntax.ByteOffset+1)
}

// Package receipt stores what a verifier showed, and decides whether that still holds for
// today's sources. It needs no verifier installed.
package receipt

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/digest"
)

// Version is the format that this release writes.
const Version = 2

// Dir holds a project's receipts.
const Dir = ".assay/receipts"

// ErrNewer is why a receipt in a later format is refused.
var ErrNewer = errors.New("a newer assay wrote it")

// Path gives a verifier's receipt, from the project.
func Path(name string) string { return Dir + "/" + name + ".json" }

// A Receipt is the record of one verifier's run. It holds no time and no path of the machine.
type Receipt struct {
	Version  int                `json:"version"`
	Settings proofconf.Verifier `json:"settings"`
	Problem  string             `json:"problem,omitempty"` // why the run discharges nothing
	Results  []verifier.Result  `json:"results"`
	Inputs   Digests            `json:"inputs"` // before the run; if they differed after it, Problem says so
	Run      verifier.Run       `json:"run"`
	Seal     string             `json:"seal"` // the digest of all the above
}

// New reads a run and seals what it shows.
func New(settings proofconf.Verifier, inputs Digests, run verifier.Run) Receipt {
	reading := verifier.Read(run)
	r := Receipt{Version: Version, Settings: settings, Problem: reading.Problem, Results: reading.Results, Inputs: inputs, Run: run}
	r.Seal = r.seal()
	return r
}

// Encode gives the text of the receipt's file.
func (r Receipt) Encode() []byte { return []byte(canonical(r, jsontext.WithIndent("  ")) + "\n") }

// Decode reads a receipt's file and checks that it is as it was written.
func Decode(text string) (Receipt, error) {
	var head struct {
		Version int `json:"version"`
	}
	if text == "" {
		return Receipt{}, errors.New("it is empty")
	}
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		return Receipt{}, errors.New("it is cut short, or is not a receipt in JSON")
	}
	if head.Version > Version {
		return Receipt{}, fmt.Errorf("%w (version %d; this one reads %d): upgrade assay", ErrNewer, head.Version, Version)
	}
	var r Receipt
	if err := json.Unmarshal([]byte(text), &r, json.RejectUnknownMembers(true)); err != nil || r.Version < 1 || r.Run.Graph != nil && !r.Run.Graph.Valid() {
		return Receipt{}, errors.New("it was edited: its fields are not those of a receipt")
	}
	if r.Seal != r.seal() {
		return Receipt{}, errors.New("it was edited: its seal does not match its content")
	}
	return r, nil
}

// Follows reports whether the results are those that the stored output gives when read again.
func (r Receipt) Follows() bool {
	return string(r.Run.Kind) == r.Settings.Kind && same(verifier.Read(r.Run), verifier.Reading{Results: r.Results, Problem: r.Problem})
}

// Agrees reports whether two runs found the same, whatever they printed on the way.
func (r Receipt) Agrees(other Receipt) bool {
	r.Run.Steps, r.Seal, other.Run.Steps, other.Seal = nil, "", nil, ""
	return same(r, other)
}

func (r Receipt) seal() string {
	r.Seal = ""
	return digest.Tagged(canonical(r))
}

func same[T any](a, b T) bool { return canonical(a) == canonical(b) }

// canonical gives one text for a value, which reading through a tree leaves as it is.
func canonical(value any, options ...json.Options) string {
	// Marshalling fails only for invalid UTF-8, which the option replaces.
	data, _ := json.Marshal(value, append(options, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))...)
	return norm.NFC.String(string(data))
}

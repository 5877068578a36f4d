package prove

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// A panSource is what spin generates from a model.
type panSource struct {
	claims                     []verifier.SpinClaim
	header, moves, transitions string
}

// generatePan defines "local" away: spin takes that mark on trust, and skips interleavings by it.
func (j *job) generatePan(model source, dir string, flags ...string) (pan panSource, err error) {
	args := j.command("spin", slices.Concat(flags, []string{"-Dlocal=", "-a", "./" + model.name})...)
	generated := j.exec(call{role: "generate", subject: model.name, args: args, dir: dir})
	if why := generated.Trouble(); why != "" {
		return pan, errors.New(why)
	}
	if pan.claims, err = verifier.SpinClaims(generated.Stdout); err != nil {
		return pan, err
	}
	for name, text := range map[string]*string{"pan.h": &pan.header, "pan.m": &pan.moves, "pan.t": &pan.transitions} {
		raw, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return pan, errors.New("spin wrote no verifier")
		}
		*text = string(raw)
	}
	return pan, nil
}

func (p panSource) defines(macro string) bool {
	return strings.Contains(p.header, "\n#define "+macro+"\t")
}

// changesHidden reports whether a move assigns to a variable that is no part of the state.
// Two states that differ only there count as one, so the search would end early. A constant table is safe.
func (p panSource) changesHidden() bool {
	if !p.defines("HAS_HIDDEN") {
		return false
	}
	hidden := map[string]bool{}
	for line := range strings.Lines(p.header) {
		if declaration, ok := strings.CutPrefix(line, "/* hidden variable: */"); ok {
			if words := strings.Fields(cutAny(declaration, "[:;")); len(words) > 0 {
				hidden[words[len(words)-1]] = true
			}
		}
	}
	for line := range strings.Lines(p.moves) {
		if hidden[cutAny(strings.TrimSpace(line), " [.")] {
			return true
		}
	}
	return false
}

func cutAny(text, stops string) string {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end]
	}
	return text
}

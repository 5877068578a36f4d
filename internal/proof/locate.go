package proof

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/proofconf"
)

// A place names what a loosening points at; today's files give its line. The first field that is set decides.
type place struct {
	file       string // with line, a place in the source
	line       int
	declared   string // an id in the assumptions file
	review     string // an obligation in the manifest
	invariant  string
	entry      string // an obligation or an assumption, of that invariant or else of any
	statement  bool
	recordedAs []string // a key under [baseline], where nothing else is found
}

func (g *gate) locate(l Loosening) (file string, line int) {
	at := l.place
	if at.file != "" && !strings.HasPrefix(at.file, proofconf.Out) {
		return at.file, max(at.line, 1)
	}
	for _, assumption := range g.Files.Assumptions {
		if assumption.ID == at.declared {
			return accounting.AssumptionsPath, assumption.Line
		}
	}
	for _, review := range g.Files.Reviews {
		if review.Obligation == at.review {
			return accounting.ManifestPath, review.Line
		}
	}
	for _, invariant := range g.Files.Ratio.Invariants {
		if invariant.ID != at.invariant && (at.invariant != "" || at.entry == "") {
			continue
		}
		for _, entry := range slices.Concat(invariant.Discharged, invariant.Assumes) {
			if entry.Name == at.entry {
				return accounting.RatioPath, entry.Line
			}
		}
		if at.statement {
			return accounting.RatioPath, invariant.StatementLine
		}
		if at.invariant != "" {
			return accounting.RatioPath, invariant.Line
		}
	}
	return accounting.RatioPath, g.Files.Ratio.RecordedLine(at.recordedAs...)
}

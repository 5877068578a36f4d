package proof

import (
	"slices"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
)

// A ReceiptFault says why a verifier's receipt shows nothing of today's sources, or less than it could.
type ReceiptFault struct {
	Rule     finding.Rule // StaleReceipt, RunFailed or Unpinned
	Verifier string
	Line     int // of its settings
	Reason   string
}

// checkReceipts reports the faults that no listed obligation has told of, and what an earlier release left unpinned.
func (g *gate) checkReceipts(now accounting.Snapshot) {
	for _, fault := range g.ReceiptFaults {
		told := slices.ContainsFunc(g.findings, func(f finding.Finding) bool { return f.Data == unbacked{fault.Reason} })
		if !told || fault.Rule == RunFailed {
			g.report(fault.Rule, config.FileName, fault.Line, fault.Verifier, fault.Reason, "")
		}
		if fault.Rule != Unpinned {
			g.explain(evidenceTopic, false)
		}
	}
	if g.Files.PredatesPins() && len(now.Written.Theorems)+len(now.Verified.Theorems)+len(now.Sites) > 0 {
		g.report(Unpinned, accounting.BaselinePath, 1, "baseline", "the baseline is of version 1: it does not pin the theorems that no invariant lists, "+
			"the definitions that statements reach, what trust sites say, or the newer kinds of site", "")
	}
}

package loop

import (
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/research/run"
)

func ruling(f measure.Finding) kernel.Ruling {
	return kernel.Decide(kernel.Action{SpendsMoney: f.Needs.Money, UsesCredentials: f.Needs.Credentials, ChangesState: f.Needs.StateChange})
}

// ready reports whether a fixer may be given the finding. No fixer may edit a live file, nor the proposal, which holds the ledger.
func (l *loop) ready(f measure.Finding) bool {
	return f.WithinRun() && f.Path != run.ProposalFile && l.current().MayChange(f.Path) && kernel.MayProceed(ruling(f), l.confirmed[f.ID])
}

func (l *loop) waits(f measure.Finding) bool {
	return f.WithinRun() && !kernel.MayProceed(ruling(f), l.confirmed[f.ID])
}

// askConfirmation asks once about each fix that waits. The built-in fixes could use no yes.
func (l *loop) askConfirmation() {
	if l.Confirm == nil || l.Fixer == nil {
		return
	}
	for _, f := range l.current().Findings {
		if _, asked := l.confirmed[f.ID]; !asked && l.waits(f) {
			l.confirmed[f.ID] = l.Confirm(ledgerDefect(f))
		}
	}
}

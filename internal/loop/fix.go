package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/loop/mend"
	"github.com/assay-dev/assay/internal/loop/txn"
)

// mend makes the built-in fixes in the copy.
func (l *loop) mend(row *account.Round) error {
	v := l.current()
	in := mend.Input{Dir: l.folder.Dir(), Repairs: v.Audit.Repairs, Run: v.Audit.Run, MayChange: v.MayChange}
	for _, f := range v.Findings {
		if !l.waits(f) {
			in.Findings = append(in.Findings, f.Finding)
		}
	}
	result, err := mend.Apply(l.copyDir, in)
	row.Fixes = asText(result.Made)
	for _, declined := range result.Declined {
		l.advise("not fixed: " + declined.String())
	}
	return err
}

// runFixer gives the copy to the user's command, and says how that ended.
func (l *loop) runFixer(ctx context.Context, row *account.Round) (kernel.FixerEnding, error) {
	spec := *l.Fixer
	if spec.Round = row.Number; l.current().Run != nil {
		spec.Mask = l.versions[0].Audit.Run.Mask
	}
	result, err := fixer.Run(ctx, spec, l.copyDir, l.task(l.folder.Dir(), row.Number))
	if err != nil {
		return kernel.FixerFault, err
	}
	l.confinement, row.Output = result.Confinement.String(), result.Output
	if result.Ending != kernel.FixerFinished {
		reason := spec.Name + " " + result.Detail
		if last := lastLine(result.Output); last != "" && result.Ending != kernel.FixerStopped && !strings.Contains(reason, last) {
			reason += ": " + last
		}
		row.Reasons = append(row.Reasons, reason)
	}
	return result.Ending, l.watchFolder(result.Confinement.Enforced())
}

// watchFolder looks for changes to the real folder. Only under confinement are they known to be the user's.
func (l *loop) watchFolder(confined bool) error {
	now, err := l.folder.Snapshot(l.folder.Dir())
	if err != nil {
		return err
	}
	changed := changedPaths(txn.Diff(l.base, now))
	if len(changed) > 0 && !confined {
		return fmt.Errorf("the real folder changed while the fixer ran unconfined, so its round is discarded; look at %s", someOf(changed))
	}
	for _, path := range changed {
		l.advise(path + " changed in the real folder during the loop; that change is not in the ledger's scores")
	}
	return nil
}

func lastLine(output string) string {
	const maxRunes = 300
	output = strings.TrimSpace(output)
	line := []rune(output[strings.LastIndexByte(output, '\n')+1:])
	return string(line[:min(len(line), maxRunes)])
}

func someOf(paths []string) string {
	const shown = 5
	if len(paths) > shown {
		paths = append(slices.Clip(paths[:shown]), fmt.Sprintf("%d more", len(paths)-shown))
	}
	return strings.Join(paths, ", ")
}

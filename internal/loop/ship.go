package loop

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/loop/proposal"
	"github.com/assay-dev/assay/internal/loop/txn"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// ledgerFile holds the ledger when no proposal does, where no checker reads it.
const ledgerFile = txn.StateDir + "/ledger.md"

// ship writes the best version back, and reports on the folder as it then stands.
func (l *loop) ship(ctx context.Context, step kernel.LoopStep, state kernel.LoopState) (*check.Report, error) {
	best := l.versions[l.indexAt(kernel.KeepBest(state.Best, state.Current).Round)]
	ledger := l.ledger(step, state, best)
	l.adviseOn(best, ledger.Defects)
	ledger.Advice, ledger.Path = append([]string{}, l.advice...), shown(l.Dir)
	if step == kernel.LoopInterrupted {
		l.trouble = errors.Join(l.trouble, errors.New("interrupted; the best version so far is kept"))
	}
	// A loop that was cut short before it gained anything leaves no trace.
	if l.trouble == nil || best.round > 0 || best.files != l.base {
		if err := l.writeBack(best, ledger); err != nil {
			return nil, errors.Join(l.trouble, err)
		}
	}
	return l.report(ctx, best, ledger)
}

func (l *loop) adviseOn(best *version, defects []account.Defect) {
	for _, f := range best.Findings {
		if f.WithinRun() && !best.MayChange(f.Path) {
			l.advise(f.Path + " has a defect and was left alone: the loop changes only documents and captures, and no agent's settings")
		}
	}
	for _, d := range defects {
		if d.State != account.DefectCleared || !research.IsSecretRule(d.Rule) {
			continue
		}
		text := "rotate the secret that was redacted in " + d.Path
		if stored := txn.UndoPath(l.base, d.Path); stored != "" && d.Found == 0 {
			text += "; undo storage still holds it in " + stored + ", as may version control"
		}
		l.advise(text)
	}
	if best.Plain != best.Score {
		l.advise(fmt.Sprintf("read the rounds before quoting a score: the files alone measure %s, and %s with what the loop saw", best.Plain, best.Score))
	}
}

func (l *loop) writeBack(best *version, ledger *account.Ledger) error {
	rows, err := l.propose(best)
	if err != nil {
		return fmt.Errorf("the harness changes could not be recorded, so nothing was written: %w", err)
	}
	for _, row := range rows {
		if row.Status.Open() {
			ledger.Proposals++
		}
	}
	files, err := l.withAnswers(best.files)
	if err != nil {
		return err
	}
	// A proposal asks for approval. One that is there already is kept true to the files.
	proposes := best.Run != nil && (ledger.Proposals > 0 || files.Find(run.ProposalFile).Kind != txn.Absent && (ledger.Iterations > 0 || files != l.base || proposal.HasLedger(best.scored())))
	if proposes {
		if files, err = l.withProposal(files, best.scored(), ledger); err != nil {
			return err
		}
	}
	if err := l.folder.Commit(l.base, files); err != nil {
		return err
	}
	ledger.Changed = len(changedPaths(txn.Diff(l.base, files)))
	if !proposes {
		l.trouble = errors.Join(l.trouble, l.writeLedger(ledger))
	}
	return nil
}

// propose records the harness's defects in every version, since fixing one here does not fix its cause.
func (l *loop) propose(best *version) ([]approval.Row, error) {
	var items []approval.Item
	for _, v := range l.versions {
		if v.Run == nil || v.round > best.round {
			break
		}
		items = append(items, approval.FromRun(v.scored())...)
	}
	return approval.Propose(l.Dir, append(items, l.suggested...))
}

// withAnswers adds the judge's latest answers to a version.
func (l *loop) withAnswers(files *txn.Version) (*txn.Version, error) {
	latest := l.current().files
	if latest.Find(research.AnswersFile) == files.Find(research.AnswersFile) {
		return files, nil
	}
	answers, err := l.folder.Read(latest, research.AnswersFile)
	if err != nil {
		return nil, err
	}
	return l.folder.With(files, research.AnswersFile, answers)
}

// withProposal adds the ledger and the harness changes to a run's version.
func (l *loop) withProposal(files *txn.Version, scored *scoring.Run, ledger *account.Ledger) (*txn.Version, error) {
	ledger.File = path.Join(ledger.Path, run.ProposalFile)
	// Looping over a finished run again is no news, and must not come between the last loop and its undo.
	if ledger.Iterations == 0 && ledger.StoppedOn == account.StopConverged && files == l.base && proposal.Records(scored) {
		return files, nil
	}
	text, err := proposal.WithLedger(scored, ledger, l.Today)
	if err != nil {
		return nil, l.rescue(files, fmt.Errorf("%s cannot take the ledger, so nothing was written: %w", ledger.File, err))
	}
	return l.folder.With(files, run.ProposalFile, text)
}

// rescue keeps work that cannot be written back.
func (l *loop) rescue(files *txn.Version, cause error) error {
	if files == l.base {
		return cause
	}
	saved, err := l.folder.Save(l.base, files)
	if err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("%w\nthe fixed files are in %s", cause, saved)
}

func (l *loop) writeLedger(ledger *account.Ledger) error {
	var err error
	if ledger.Iterations > 0 || !fspath.Exists(filepath.Join(l.folder.Dir(), ledgerFile)) {
		err = atomicfile.In(l.folder.Dir(), ledgerFile).Store(proposal.Ledger(ledger))
	}
	if err != nil {
		return fmt.Errorf("the ledger was not written: %w", err)
	}
	ledger.File = path.Join(ledger.Path, ledgerFile)
	return nil
}

func (l *loop) report(ctx context.Context, best *version, ledger *account.Ledger) (*check.Report, error) {
	req := l.Audit
	req.Paths = []string{l.Dir}
	r, err := audit.Run(ctx, req, append(measure.Checkers(best.Run != nil), ledger.Checker())...)
	if err != nil {
		return nil, errors.Join(l.trouble, err)
	}
	r.Trouble = errors.Join(r.Trouble, l.trouble)
	for _, scored := range scoring.RunsOf(r) {
		scored.Judged = l.judged
	}
	// The files alone do not show a defect that was only reworded.
	plain := (&version{Measurement: best.With(measure.Knowledge{})}).defectIDs()
	for _, f := range best.Findings {
		if f.Defect && !plain[f.ID] {
			charge(r, f.Finding, ledger.Path, best.Audit.Dir)
		}
	}
	return r, nil
}

// shown gives a folder's path from the working directory, with forward slashes.
func shown(dir string) string {
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(dir) {
		if relative, err := filepath.Rel(here, dir); err == nil {
			dir = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(dir))
}

// charge adds a defect that only a loop's memory shows, in place of any lesser finding of it.
// Its paths are from a folder, which is named from the working directory and from the root.
func charge(r *check.Report, f finding.Finding, dir, dirFromRoot string) {
	fromRoot := path.Join(dirFromRoot, f.Path)
	charged := check.Finding{Finding: &f, Paths: &check.Paths{RootPath: fromRoot, RepoPath: fromRoot}}
	if f.Path = path.Join(dir, f.Path); f.Evidence != nil && f.Evidence.Path != "" {
		f.Evidence = &finding.Excerpt{Path: path.Join(dir, f.Evidence.Path), Line: f.Evidence.Line, Text: f.Evidence.Text}
	}
	identity := charged.Identity()
	r.Findings = append(slices.DeleteFunc(r.Findings, func(other check.Finding) bool { return other.Identity() == identity }), charged)
	r.SortFindings()
}

package journal

import (
	"fmt"

	"github.com/assay-dev/assay/internal/finding"
)

// The journal's rules.
var (
	BrokenChain = finding.Rule{
		ID: "journal/broken-chain", Severity: finding.Error,
		Title: "A log's hash chain is broken",
		Why: "Each record commits to its own bytes and to the record before it. At this line a record was changed, dropped, " +
			"repeated or moved, or lost its text with no erasure on record. Only the first break is reported, since nothing after it can be trusted.",
		Fix: "Restore the log from a backup or from version control. Otherwise keep a copy, and cut the log off before this line.",
	}
	TornTail = finding.Rule{
		ID: "journal/torn-tail", Severity: finding.Note,
		Title: "A log ends in an unfinished append",
		Why: "A writer is at work, or was stopped before it finished. It was never told that the write succeeded, and readers ignore these bytes. " +
			"Only a checkpoint can tell this from a log whose end was cut off.",
		Fix: "Nothing. The next writer moves the bytes to a file beside the log and carries on.",
	}
	CheckpointMismatch = finding.Rule{
		ID: "journal/checkpoint-mismatch", Severity: finding.Error,
		Title: "A log does not hold the record that a checkpoint signed",
		Why:   "The log was cut short or rewritten after the checkpoint was made, or the checkpoint is another log's. A chain alone shows neither.",
		Fix:   "Check that the checkpoint belongs to this log, then restore the log from a copy that satisfies it.",
	}
	BadCheckpoint = finding.Rule{
		ID: "journal/bad-checkpoint", Severity: finding.Error,
		Title: "A checkpoint is not signed by the trusted key",
		Why:   "The checkpoint was changed after it was signed, or another key signed it, so it says nothing about the log.",
		Fix:   "Pass the public key of the one that signed it, or fetch the checkpoint again from where it was kept.",
	}
)

// Rules lists the rules of this package.
func Rules() []finding.Rule {
	return []finding.Rule{BrokenChain, TornTail, CheckpointMismatch, BadCheckpoint}
}

// FindingData is the data of a journal finding.
type FindingData struct {
	Seq uint64 `json:"seq"`
}

// Finding reports the break in the log at path.
func (b *Break) Finding(path string) finding.Finding { return b.as(BrokenChain, path) }

func (b *Break) as(rule finding.Rule, path string) finding.Finding {
	f := rule.At(path, b.Line, b.Reason)
	f.Data = FindingData{Seq: b.Seq}
	return f
}

// Findings reports the break, the checkpoints not met and the torn tail of the log at path.
func (r Result) Findings(path string) (findings []finding.Finding) {
	if r.Break != nil {
		findings = append(findings, r.Break.Finding(path))
	}
	for _, b := range r.Contradicted {
		findings = append(findings, b.as(CheckpointMismatch, path))
	}
	if r.TornLine > 0 {
		torn := Break{Line: r.TornLine, Seq: r.Tip.Seq + 1, Reason: fmt.Sprintf("an unfinished append follows record %d, and is not part of the log", r.Tip.Seq)}
		findings = append(findings, torn.as(TornTail, path))
	}
	return findings
}

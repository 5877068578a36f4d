package chain

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/wording"
)

// An Audit describes the part of a log whose links hold.
type Audit struct {
	Records     uint64 `json:"records"`
	Epoch       uint64 `json:"epoch"`
	Hash        string `json:"hash"`
	Erased      int    `json:"erased"`
	Checkpoints int    `json:"checkpoints"` // those that held
	Broken      bool   `json:"broken"`
	Torn        bool   `json:"torn"`
}

// Run verifies a log's chain, and holds it against checkpoint files signed by key, which is
// a public key or its file. No baseline or suppression applies: a break is never old news.
func Run(ctx context.Context, req audit.Request, source Source, checkpoints []string, key string) (*check.Report, error) {
	log, err := Open(ctx, source)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	if req.Paths, req.Records, req.NoBaseline, req.NoIgnores = nil, true, true, true; log.path != "" {
		req.Paths = []string{log.path}
	}
	return audit.Run(ctx, req, &check.Checker{Name: "journal", Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
		expected, err := openCheckpoints(p, checkpoints, key)
		if err != nil {
			return nil, err
		}
		result, err := log.Verify(expected...)
		if err != nil {
			return nil, err
		}
		path := log.Name
		if log.path != "" {
			path = p.Targets[0].Path
		}
		p.Report(result.Findings(path)...)
		return summarise(result, expected), nil
	}})
}

func summarise(result journal.Result, expected []journal.Position) *Audit {
	summary := &Audit{
		Records: result.Tip.Seq, Epoch: result.Tip.Epoch, Hash: result.Tip.Hash,
		Erased: result.Erased, Broken: result.Break != nil, Torn: result.TornLine > 0,
	}
	for _, position := range expected {
		if position.Seq <= result.Tip.Seq {
			summary.Checkpoints++
		}
	}
	for _, contradicted := range result.Contradicted {
		if contradicted.Seq <= result.Tip.Seq {
			summary.Checkpoints--
		}
	}
	return summary
}

func openCheckpoints(p *check.Pass, names []string, key string) (positions []journal.Position, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	// A key has two + in it. Anything else that cannot be read was meant as a file.
	if text, err := ReadSmallFile(key); err == nil {
		key = string(text)
	} else if strings.Count(key, "+") < 2 {
		return nil, fmt.Errorf("--key: %w", err)
	}
	for _, name := range names {
		text, err := ReadSmallFile(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		position, err := journal.OpenCheckpoint(text, key)
		switch {
		case errors.Is(err, journal.ErrUnsigned):
			path := check.Stdin
			if t, err := check.Resolve(name); err == nil {
				path = p.PathOf(t.OSPath)
			}
			p.Report(journal.BadCheckpoint.At(path, 1, err.Error()))
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		default:
			positions = append(positions, position)
		}
	}
	return positions, nil
}

// Line says when no checkpoint held, since the chain alone cannot vouch for the log's end.
func (a *Audit) Line(*check.Report) string {
	text := wording.Plural(int(a.Records), "record") + " chained"
	if a.Erased > 0 {
		text += ", " + wording.Plural(a.Erased, "text") + " erased"
	}
	if a.Checkpoints == 0 {
		return text + ", no checkpoint vouches for them"
	}
	return text + ", " + wording.Plural(a.Checkpoints, "checkpoint") + " held"
}

// Summary implements check.Result.
func (a *Audit) Summary() any { return a }

// Tallies implements check.Result.
func (a *Audit) Tallies(r *check.Report) []check.Tally {
	t := check.Tally{Name: "Journal records", About: a.Line(r), Of: check.Checks, Held: int(a.Records)}
	if a.Broken {
		t.Failed, t.Reasons = 1, []string{"whatever follows the first break"}
	}
	return []check.Tally{t}
}

// Merge has nothing to do, as a log lies in one root.
func (*Audit) Merge(check.Result) {}

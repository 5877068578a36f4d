// Package remember is what stands between a user and the memory store: it reads evidence from the
// tree, refuses secrets and memories that their evidence does not support, merges
// two branches' logs, and exports a project.
package remember

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// DefaultRun stands for a run that was given no id.
const DefaultRun = "default"

// Why a write is refused.
var (
	ErrSecret      = errors.New("secrets are never stored")
	ErrUnsupported = errors.New("the memory says more than its evidence")
)

// A Request is a memory to record.
type Request struct {
	Run, Text string
	Evidence  []string // each as FILE, FILE:A or FILE:A-B
	Parents   []string // instead of evidence, the memories that it sums up
	Replaces  []string // the memories to retract with it
	// Anywhere says that the user typed the references, which may then name files outside the root.
	Anywhere bool
}

// Added is what recording a memory did.
type Added struct {
	store.Recorded
	Doubt *memory.Gap // why its support is thin, or nil
}

// Warning words the doubt, or is "".
func (a Added) Warning() string {
	if a.Doubt == nil {
		return ""
	}
	return fmt.Sprintf("stored, but its support is thin: %s; nearest passage: %s", a.Doubt.Message, a.Doubt.Nearest)
}

// Add records a memory with its evidence, or a summary, which is held to all the evidence below it.
func Add(ctx context.Context, project *store.Store, root *tree.Tree, req Request) (added Added, err error) {
	if err := refuseSecrets(field{"the project's name", project.Name()}, field{"the run", req.Run}, field{"the memory", req.Text}); err != nil {
		return added, err
	}
	m := store.Memory{Run: req.Run, Text: req.Text, Parents: req.Parents, Replaces: req.Replaces, Commit: commitNamed(root, req.Text)}
	settings := mask.SettingsOf(root)
	around, err := gather(&m, root, settings, req)
	if err != nil {
		return added, err
	}
	if origin := cmp.Or(settings.Find(m.Text, mask.Nowhere), settings.Find(m.Run, mask.Nowhere)); origin != "" {
		return added, fmt.Errorf("the memory %w", holdsValue(origin))
	}
	if err := m.Check(); err != nil {
		return added, err
	}
	noted := memory.Noted{Text: m.Text, Time: time.Now().UTC().Format(time.DateOnly), Commit: m.Commit}
	if len(m.Parents) == 0 {
		added.Doubt = weigh(&m, noted, around)
		if err := refusal(added.Doubt); err != nil {
			return Added{}, err
		}
	}
	added.Recorded, err = project.Record(ctx, m, func(parents []*store.Node) (thin bool, err error) {
		if len(parents) > 0 {
			added.Doubt = memory.Unsupported(noted, memory.EvidenceOf(parents...))
		}
		return added.Doubt != nil, refusal(added.Doubt)
	})
	return added, err
}

// gather reads the evidence into a memory, and gives the lines that open the scopes around it.
func gather(m *store.Memory, root *tree.Tree, settings *mask.Settings, req Request) (around []store.Evidence, err error) {
	open := cite
	if req.Anywhere {
		open = citeAnywhere
	}
	admit := func(c citation) error { return cmp.Or(c.refuseSecrets(*m), c.refuseCredentials(root, settings)) }
	for _, reference := range req.Evidence {
		c, err := open(root, reference)
		if err == nil {
			err = admit(c)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", mask.Redact(reference), err)
		}
		if !slices.Contains(m.Evidence, c.Evidence) {
			m.Evidence = append(m.Evidence, c.Evidence)
		}
		for _, opener := range c.openers {
			if admit(citation{Evidence: opener, secrets: c.secrets}) == nil {
				around = append(around, opener)
			}
		}
	}
	return around, nil
}

// weigh adds to a memory's evidence those lines around it that it needs, such as the one that names the function.
// A verifier has only the copies, and can then come to the same verdict.
func weigh(m *store.Memory, noted memory.Noted, around []store.Evidence) *memory.Gap {
	const mostTried = 16
	gapWith := func(more []store.Evidence) *memory.Gap {
		var support []memory.Evidence
		for _, e := range slices.Concat(m.Evidence, more) {
			support = append(support, memory.Evidence{Path: e.Source.Path, Text: e.Text})
		}
		return memory.Unsupported(noted, support)
	}
	gap := gapWith(nil)
	if !gap.LacksMore(nil) || len(around) == 0 {
		return gap
	}
	around = around[:min(len(around), mostTried)]
	best := gapWith(around)
	if !gap.LacksMore(best) {
		return gap
	}
	for i := range slices.Backward(around) {
		if fewer := slices.Delete(slices.Clone(around), i, i+1); !gapWith(fewer).LacksMore(best) {
			around = fewer
		}
	}
	gap = gapWith(around)
	m.Evidence = append(m.Evidence, around...)
	return gap
}

// commitNamed gives HEAD if a text names it.
func commitNamed(root *tree.Tree, text string) string {
	if root.Repo() == nil {
		return ""
	}
	if head, err := root.Repo().Resolve("HEAD"); err == nil && memory.NamesCommit(text, head) {
		return head
	}
	return ""
}

// Decline records a gate that decided against updating.
func Decline(ctx context.Context, project *store.Store, root *tree.Tree, run, reason string) (sha string, err error) {
	if err := cmp.Or(refuseSecrets(field{"the project's name", project.Name()}), refuseWords(mask.SettingsOf(root), field{"the run", run}, field{"the reason", reason})); err != nil {
		return "", err
	}
	return project.Decline(ctx, run, reason)
}

// Retract hides a record, with all that rested on it alone.
func Retract(ctx context.Context, project *store.Store, root *tree.Tree, sha, reason string) (store.Retraction, error) {
	if err := refuseWords(mask.SettingsOf(root), field{"the reason", reason}); err != nil {
		return store.Retraction{}, err
	}
	return project.Retract(ctx, sha, reason)
}

// Erase drops the texts of some records for good.
func Erase(ctx context.Context, project *store.Store, root *tree.Tree, reason string, shas []string) ([]*store.Row, error) {
	if err := refuseWords(mask.SettingsOf(root), field{"the reason", reason}); err != nil {
		return nil, err
	}
	return project.Erase(ctx, reason, shas...)
}

func refusal(gap *memory.Gap) error {
	if gap == nil || gap.Severity < finding.Error {
		return nil
	}
	return fmt.Errorf("%w: %s\nnearest passage: %s\ncite the lines that say this, or correct the memory", ErrUnsupported, gap.Message, gap.Nearest)
}

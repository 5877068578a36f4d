// Package remember is what stands between a user and the memory store: it reads evidence from the
// tree, refuses secrets and memories that their evidence does not support, says what has become of
// a source since, and exports a project.
package remember

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// Add records an L1 memory with the evidence that references name, each as FILE, FILE:A or FILE:A-B.
// It reads nothing outside the root.
func Add(ctx context.Context, project *store.Store, root *tree.Tree, run, text string, references []string) (sha string, err error) {
	return add(ctx, project, root, run, text, references, cite)
}

// AddFromAnywhere is Add for references that the user typed, which may name files outside the root.
func AddFromAnywhere(ctx context.Context, project *store.Store, root *tree.Tree, run, text string, references []string) (sha string, err error) {
	return add(ctx, project, root, run, text, references, citeAnywhere)
}

func add(ctx context.Context, project *store.Store, root *tree.Tree, run, text string, references []string, open func(*tree.Tree, string) (citation, error)) (sha string, err error) {
	if err := refuseSecrets(field{"the project's name", project.Name()}, field{"the run", run}, field{"the memory", text}); err != nil {
		return "", err
	}
	m := store.Memory{Run: run, Text: text}
	settings := mask.ReadSettings(root, root.CredentialFiles())
	var support []memory.Evidence
	for _, reference := range references {
		c, err := open(root, reference)
		if err == nil {
			err = cmp.Or(c.refuseSecrets(m), c.refuseCredentials(root, settings))
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", mask.Redact(reference), err)
		}
		if !slices.Contains(m.Evidence, c.Evidence) {
			m.Evidence = append(m.Evidence, c.Evidence)
			support = append(support, memory.Evidence{Path: c.Source.Path, Text: c.Text})
		}
	}
	if origin := cmp.Or(settings.Find(text, mask.Nowhere), settings.Find(run, mask.Nowhere)); origin != "" {
		return "", fmt.Errorf("the memory %w", holdsValue(origin))
	}
	if err := m.Check(); err != nil {
		return "", err
	}
	if err := supported(text, support); err != nil {
		return "", err
	}
	shas, err := project.Add(ctx, m)
	if err != nil {
		return "", err
	}
	return shas[0], nil
}

// Summarize records a memory that rests on others, and is held to the evidence below them.
func Summarize(ctx context.Context, project *store.Store, run, text string, parents []string) (sha string, err error) {
	if err := refuseSecrets(field{"the run", run}, field{"the memory", text}); err != nil {
		return "", err
	}
	return project.Summarize(ctx, run, text, parents, func(nodes []*store.Node) error {
		var support []memory.Evidence
		for _, evidence := range store.EvidenceBelow(nodes...) {
			support = append(support, memory.Evidence{Path: evidence.Source.Path, Text: evidence.Text})
		}
		return supported(text, support)
	})
}

// Decline records a gate that decided against updating.
func Decline(ctx context.Context, project *store.Store, run, reason string) (sha string, err error) {
	if err := refuseSecrets(field{"the project's name", project.Name()}, field{"the run", run}, field{"the reason", reason}); err != nil {
		return "", err
	}
	return project.Decline(ctx, run, reason)
}

// Retract hides a record, with all that rested on it alone.
func Retract(ctx context.Context, project *store.Store, sha, reason string) (store.Retraction, error) {
	if err := refuseSecrets(field{"the reason", reason}); err != nil {
		return store.Retraction{}, err
	}
	return project.Retract(ctx, sha, reason)
}

// Erase drops the texts of some records for good.
func Erase(ctx context.Context, project *store.Store, reason string, shas []string) ([]*store.Row, error) {
	if err := refuseSecrets(field{"the reason", reason}); err != nil {
		return nil, err
	}
	return project.Erase(ctx, reason, shas...)
}

// supported refuses doubtful gaps too, since "mem verify" would report them.
func supported(text string, evidence []memory.Evidence) error {
	if gap := memory.Unsupported(text, evidence); gap != nil {
		return fmt.Errorf("%w: %s\nsay what the evidence says, or cite the lines that say this", ErrUnsupported, gap.Message)
	}
	return nil
}

// A field is a text that would be stored.
type field struct{ name, text string }

func refuseSecrets(fields ...field) error {
	for _, f := range fields {
		if len(f.text) > store.MaxEvidence {
			continue // the store refuses it, and sooner
		}
		if matches := mask.Scan(f.text); len(matches) > 0 {
			return fmt.Errorf("%s %w", f.name, holdsSecret(matches[0].Kind))
		}
		if mask.HasPassword(f.text) {
			return fmt.Errorf("%s %w", f.name, holdsSecret("password in a URL or a setting"))
		}
	}
	return nil
}

func holdsSecret(kind string) error {
	return fmt.Errorf("holds a secret (%s), and %w", cmp.Or(kind, "a credential"), ErrSecret)
}

// minSecret is the length from which a value is taken for the same secret wherever it turns up.
const minSecret = 8

// refuseSecrets also finds a password that only its place in the cited file gives away.
func (c citation) refuseSecrets(m store.Memory) error {
	fields := []field{{"the evidence", c.Text}, {"the path", c.Source.Path}, {"the call's id", c.Source.Call}}
	for _, f := range append(fields, field{"the memory", m.Text}, field{"the run", m.Run}) {
		if slices.ContainsFunc(c.secrets, func(value string) bool { return len(value) >= minSecret && strings.Contains(f.text, value) }) {
			return fmt.Errorf("%s %w", f.name, holdsSecret("from elsewhere in this file"))
		}
	}
	return refuseSecrets(fields...)
}

package remember

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
)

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

// refuseWords is refuseSecrets for what a user or an agent wrote, which may also repeat a value from a file of credentials.
func refuseWords(settings *mask.Settings, fields ...field) error {
	if err := refuseSecrets(fields...); err != nil {
		return err
	}
	for _, f := range fields {
		if origin := settings.Find(f.text, mask.Nowhere); origin != "" {
			return fmt.Errorf("%s %w", f.name, holdsValue(origin))
		}
	}
	return nil
}

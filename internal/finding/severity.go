package finding

import (
	"fmt"
	"strings"
)

// Severity says how sure and how serious a finding is. Higher is worse.
type Severity int

// Error is kept for what is almost surely wrong; doubt is a Warning or a Note.
const (
	Note Severity = iota + 1
	Warning
	Error
)

func (s Severity) String() string {
	switch s {
	case Note:
		return "note"
	case Warning:
		return "warning"
	case Error:
		return "error"
	}
	return fmt.Sprintf("severity(%d)", int(s))
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	for _, known := range []Severity{Note, Warning, Error} {
		if strings.EqualFold(known.String(), string(text)) {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("unknown severity %q: use error, warning or note", text)
}

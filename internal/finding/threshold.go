package finding

import (
	"fmt"
	"strings"
)

// A Threshold is the mildest severity that fails a run. The zero value means not set.
type Threshold Severity

// Never is the threshold that no finding reaches.
const Never = Threshold(Error + 1)

// Fails reports whether a finding of severity s fails the run.
func (t Threshold) Fails(s Severity) bool { return s >= Severity(t) }

func (t Threshold) String() string {
	if t == Never {
		return "never"
	}
	return Severity(t).String()
}

// ParseThreshold reads a severity's name, or "never".
func ParseThreshold(name string) (Threshold, error) {
	for t := Threshold(Note); t <= Never; t++ {
		if strings.EqualFold(t.String(), name) {
			return t, nil
		}
	}
	return 0, fmt.Errorf("unknown level %q: use error, warning, note or never", name)
}

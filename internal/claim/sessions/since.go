package sessions

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads a period before now, such as 36h, 7d or 2w, or a date or time. A date starts at midnight UTC, as the report's days do.
func ParseSince(text string, now time.Time) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	const day = 24 * time.Hour
	unit := strings.TrimLeft(text, "0123456789")
	size := map[string]time.Duration{"min": time.Minute, "h": time.Hour, "d": day, "w": 7 * day, "mo": 30 * day}[unit]
	n, err := strconv.Atoi(strings.TrimSuffix(text, unit))
	if err != nil || size == 0 || n > int(100*365*day/size) {
		return time.Time{}, errors.New("use a period such as 30min, 12h, 7d, 2w or 3mo, or a date such as 2026-03-01")
	}
	return now.Add(-time.Duration(n) * size), nil
}

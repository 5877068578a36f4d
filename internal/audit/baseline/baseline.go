// Package baseline writes the file of accepted findings.
//
// It stands apart from the driver, which only reads. A run checks without holding the file,
// so Write merges that run's changes into whatever other runs have stored meanwhile.
package baseline

import (
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// An Outcome counts the findings that a baseline now accepts, and how that changed.
type Outcome struct {
	Accepted, Added, Dropped int
	Secrets                  int // among those added
}

// Write replaces the baseline atomically. With prune it accepts nothing new.
func Write(update audit.BaselineUpdate, prune bool) (Outcome, error) {
	outcome := Outcome{Dropped: total(update.Old)}
	had := update.Old.Counts()
	var entries config.Baseline
	for _, entry := range update.New {
		kept := min(entry.Count, had[entry.Identity])
		if prune {
			entry.Count = kept
		}
		if entry.Count > 0 {
			entries = append(entries, entry)
		}
		outcome.Added += entry.Count - kept
		outcome.Dropped -= kept
		if finding.Family(entry.Rule) == "secret" {
			outcome.Secrets += entry.Count - kept
		}
	}
	if prune && outcome.Dropped == 0 {
		outcome.Accepted = total(entries)
		return outcome, nil
	}
	if err := atomicfile.In(update.Dir, update.Name).Update(func(raw []byte) ([]byte, error) {
		now, err := parse(update.Path, raw)
		if err != nil {
			return nil, err
		}
		entries = merge(update.Old, entries, now)
		return entries.Encode()
	}); err != nil {
		return Outcome{}, err
	}
	outcome.Accepted = total(entries)
	return outcome, nil
}

func parse(path string, raw []byte) (config.Baseline, error) {
	file, err := tree.Decode(path, raw)
	if err != nil || strings.TrimSpace(file.Text) == "" {
		return nil, err
	}
	return config.ParseBaseline(path, file.Text)
}

// merge makes the changes from old to ours in now, which other runs may have written since old was read.
func merge(old, ours, now config.Baseline) config.Baseline {
	had, want, there := old.Counts(), ours.Counts(), now.Counts()
	changed := func(entry config.BaselineEntry) bool { return had[entry.Identity] != want[entry.Identity] }
	var merged config.Baseline
	for _, entry := range ours {
		if changed(entry) || there[entry.Identity] == entry.Count {
			merged = append(merged, entry)
		}
	}
	for _, entry := range now {
		if !changed(entry) && want[entry.Identity] != entry.Count {
			merged = append(merged, entry)
		}
	}
	return merged
}

func total(entries config.Baseline) (n int) {
	for _, entry := range entries {
		n += entry.Count
	}
	return n
}

package config

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// DefaultBaseline is where the baseline lies, from the root.
const DefaultBaseline = ".assay/baseline.jsonl"

const baselineVersion = 1

// A Baseline lists accepted findings. Its file is JSON Lines: the header
// {"assay_baseline":1}, then one entry a line, so that git can merge it.
type Baseline []BaselineEntry

// A BaselineEntry accepts up to Count findings with one identity.
type BaselineEntry struct {
	Path     string `json:"path"`
	Rule     string `json:"rule"`
	Identity string `json:"identity"`
	Count    int    `json:"count"`
	About    string `json:"about,omitempty"` // for reviewers, and to know a claim whose characters were once guessed
	Line     int    `json:"-"`               // in the baseline's file
}

type baselineHeader struct {
	Version int `json:"assay_baseline"`
}

// ParseBaseline reads the text of a baseline. The error names each bad line.
func ParseBaseline(name, text string) (Baseline, error) {
	var baseline Baseline
	var header baselineHeader
	bad := problems{file: name}
	seen := map[string]int{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if header.Version == 0 {
			if json.Unmarshal([]byte(line), &header, jsonopt.Classic) != nil || header.Version < 1 {
				return nil, fmt.Errorf(`%s:%d: not a baseline: it does not start with {"assay_baseline":%d}; restore it, or delete it and record it again`, name, i+1, baselineVersion)
			}
			if header.Version > baselineVersion {
				return nil, fmt.Errorf("%s:%d: baseline version %d needs a newer assay", name, i+1, header.Version)
			}
			continue
		}
		entry, cause := parseEntry(line)
		entry.Line = i + 1
		if cause != "" {
			bad.add(entry.Line, "%s", cause)
		} else if at, twice := seen[entry.Identity]; twice {
			// Both sides of a merge kept the entry, which must not double what it accepts.
			baseline[at].Count = max(baseline[at].Count, entry.Count)
		} else {
			seen[entry.Identity] = len(baseline)
			baseline = append(baseline, entry)
		}
	}
	if header.Version == 0 {
		return nil, fmt.Errorf("%s:1: the baseline is empty: delete it, or run `assay baseline`", name)
	}
	if err := bad.err(); err != nil {
		return nil, err
	}
	return baseline, nil
}

func parseEntry(line string) (entry BaselineEntry, cause string) {
	if strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>") {
		return entry, "merge conflict: keep the entries of both sides and delete the markers"
	}
	if err := json.Unmarshal([]byte(line), &entry, jsonopt.Classic); err != nil {
		return entry, "bad entry: " + strings.TrimPrefix(err.Error(), "json: ")
	}
	if entry.Path == "" || entry.Rule == "" || entry.Identity == "" || entry.Count < 1 {
		return entry, "an entry needs a path, a rule, an identity and a count of 1 or more"
	}
	return entry, ""
}

// Encode returns the baseline's file, sorted.
func (b Baseline) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := jsontext.NewEncoder(&out, jsonopt.Plain)
	err := json.MarshalEncode(encoder, baselineHeader{baselineVersion})
	for _, entry := range slices.SortedFunc(slices.Values(b), compareEntries) {
		err = cmp.Or(err, json.MarshalEncode(encoder, entry))
	}
	return out.Bytes(), err
}

func compareEntries(a, b BaselineEntry) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Identity, b.Identity))
}

// Counts gives how many findings of each identity are accepted.
func (b Baseline) Counts() map[string]int {
	byIdentity := make(map[string]int, len(b))
	for _, entry := range b {
		byIdentity[entry.Identity] = entry.Count
	}
	return byIdentity
}

package main

import (
	"fmt"
	"slices"
	"strings"
)

type finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Message  string `json:"message"`
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d: %s %s: %s", f.Path, f.Line, f.Severity, f.Rule, f.Message)
}

// A verdict is what planting one fault changed.
type verdict struct {
	added     []finding
	severity  string   // the worst with which its rule was raised in its file, or ""
	elsewhere bool     // its rule was raised in another file
	related   []string // other rules that gave errors, and describe the same damage
	unrelated []string
}

func (v verdict) raised() bool { return v.severity != "" }

func (v verdict) String() string {
	switch {
	case !v.raised() && v.elsewhere:
		return "MISSED (raised in another file)"
	case !v.raised():
		return "MISSED"
	case len(v.related) > 0:
		return v.severity + ", with " + strings.Join(v.related, " ")
	}
	return v.severity
}

// overlapping are pairs of rules where the checklist lists one piece of damage twice.
var overlapping = [][2]string{
	{"run/predicted-but-blocked", "run/blocked-not-recovered"},
	{"run/predicted-but-blocked", "run/silent-absence"},
}

func judge(f fault, clean, findings []finding) (v verdict) {
	severities := []string{"note", "warning", "error"}
	for _, found := range findings {
		if slices.ContainsFunc(clean, func(old finding) bool { old.Line = found.Line; return old == found }) {
			continue
		}
		v.added = append(v.added, found)
		switch {
		case found.Rule == f.Rule && f.Path != "" && found.Path != f.Path:
			v.elsewhere = true
		case found.Rule == f.Rule:
			if slices.Index(severities, found.Severity) > slices.Index(severities, v.severity) {
				v.severity = found.Severity
			}
		case found.Severity != "error", slices.Contains(v.related, found.Rule), slices.Contains(v.unrelated, found.Rule):
		case slices.Contains(overlapping, [2]string{f.Rule, found.Rule}), slices.Contains(overlapping, [2]string{found.Rule, f.Rule}):
			v.related = append(v.related, found.Rule)
		default:
			v.unrelated = append(v.unrelated, found.Rule)
		}
	}
	return v
}

package main

import (
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A fault is a set of edits that should raise one rule in one file.
type fault struct {
	Name, Rule, Path string
	Edits            []edit
}

// An edit's Op is replace, write or delete. In what it writes, {{SECRET}} stands for a generated token.
type edit struct{ Op, Path, Old, New, Text string }

// faults plants each fault of a list {"faults": [...]} alone in a copy of RUN, and scores the copy.
func faults(b *bench) {
	verbose := b.flags.Bool("v", false, "print the findings that each fault adds")
	args := b.parse()
	list := decode[struct{ Faults []fault }](readFile(args[1])).Faults
	require(len(list) > 0, "%s lists no faults", args[1])
	scoreWith := func(f fault) []finding {
		// A random-looking token in no provider's format.
		sum := sha256.Sum256([]byte(f.Name))
		secret := strings.NewReplacer("+", "x", "/", "Q").Replace(base64.StdEncoding.EncodeToString(sum[:30]))
		dir := b.copy(args[0], filepath.Join("runs", filepath.Base(must(filepath.Abs(args[0])))))
		f.plant(dir, secret)
		text := b.assay(dir, "score", "--format", "json", ".").exitsUpTo(1).output()
		require(!strings.Contains(text, secret), "%s: the report shows the planted secret", f.Name)
		return decode[report](text).Findings
	}
	clean := scoreWith(fault{})
	for _, f := range clean {
		b.printf("in the run as it is: %v", f)
	}
	var raised, alone share
	table := [][]string{{"fault", "rule", "raised as", "unrelated errors"}}
	for _, f := range list {
		e := f.effect(clean, scoreWith(f))
		raised.add(e.severity != "")
		alone.add(e.unrelated == nil)
		table = append(table, []string{f.Name, f.Rule, e.String(), strings.Join(e.unrelated, " ")})
		if *verbose {
			for _, added := range e.added {
				table = append(table, []string{"  " + added.String()})
			}
		}
	}
	b.table(table)
	b.atMost("errors or warnings on the run as it is", float64(len(where(clean, func(f finding) bool { return f.Severity != "note" }))), 0, "")
	b.shareAtLeast("raised", raised, 100)
	b.shareAtLeast("with no unrelated error", alone, 100)
}

func (f fault) plant(dir, secret string) {
	root := must(os.OpenRoot(dir))
	defer root.Close()
	for _, e := range f.Edits {
		switch e.Op {
		case "delete":
			must(root.Lstat(e.Path))
			check(root.RemoveAll(e.Path))
			continue
		case "replace":
			text := string(must(root.ReadFile(e.Path)))
			require(strings.Count(text, e.Old) == 1, "%s: the old text is not in %s exactly once", f.Name, e.Path)
			e.Text = strings.Replace(text, e.Old, e.New, 1)
		default:
			require(e.Op == "write", "%s: %q is not replace, write or delete", f.Name, e.Op)
			check(root.MkdirAll(path.Dir(e.Path), 0o755))
		}
		check(root.WriteFile(e.Path, []byte(strings.ReplaceAll(e.Text, "{{SECRET}}", secret)), 0o644))
	}
}

// An effect is what planting one fault changed.
type effect struct {
	added     []finding
	severity  string   // the worst with which its rule was raised in its file, or ""
	elsewhere bool     // its rule was raised in another file
	related   []string // other rules that gave errors, and describe the same damage
	unrelated []string
}

func (e effect) String() string {
	switch {
	case e.severity == "" && e.elsewhere:
		return "MISSED (raised in another file)"
	case e.severity == "":
		return "MISSED"
	case len(e.related) > 0:
		return e.severity + ", with " + strings.Join(e.related, " ")
	}
	return e.severity
}

// overlapping are pairs of rules where the checklist lists one piece of damage twice.
var overlapping = [][2]string{
	{"run/predicted-but-blocked", "run/blocked-not-recovered"},
	{"run/predicted-but-blocked", "run/silent-absence"},
}

func (f fault) effect(clean, findings []finding) (e effect) {
	severities := []string{"note", "warning", "error"}
	for _, found := range findings {
		if slices.ContainsFunc(clean, func(old finding) bool { old.Line = found.Line; return old.String() == found.String() }) {
			continue
		}
		e.added = append(e.added, found)
		switch {
		case found.Rule == f.Rule && f.Path != "" && found.Path != f.Path:
			e.elsewhere = true
		case found.Rule == f.Rule:
			if slices.Index(severities, found.Severity) > slices.Index(severities, e.severity) {
				e.severity = found.Severity
			}
		case found.Severity != "error", slices.Contains(e.related, found.Rule), slices.Contains(e.unrelated, found.Rule):
		case slices.Contains(overlapping, [2]string{f.Rule, found.Rule}), slices.Contains(overlapping, [2]string{found.Rule, f.Rule}):
			e.related = append(e.related, found.Rule)
		default:
			e.unrelated = append(e.unrelated, found.Rule)
		}
	}
	return e
}

package measure

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// files is a version of a folder.
type files map[string]string

// A step changes a version.
type step func(*testing.T, files)

func replace(name, old, with string) step {
	return func(t *testing.T, f files) {
		t.Helper()
		if !strings.Contains(f[name], old) {
			t.Fatalf("%s lacks %q", name, old)
		}
		f[name] = strings.Replace(f[name], old, with, 1)
	}
}

func write(name, text string) step    { return func(_ *testing.T, f files) { f[name] = text } }
func appendTo(name, text string) step { return func(_ *testing.T, f files) { f[name] += text } }
func remove(name string) step         { return func(_ *testing.T, f files) { delete(f, name) } }

func dropLine(name, holding string) step {
	return func(t *testing.T, f files) {
		t.Helper()
		lines := strings.SplitAfter(f[name], "\n")
		at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, holding) })
		if at < 0 {
			t.Fatalf("%s lacks %q", name, holding)
		}
		f[name] = strings.Join(slices.Delete(lines, at, at+1), "")
	}
}

func all(steps ...step) step {
	return func(t *testing.T, f files) {
		for _, s := range steps {
			if s != nil {
				s(t, f)
			}
		}
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func exampleRun(tb testing.TB) files {
	tb.Helper()
	return load(tb, "../../../examples/research-run")
}

func load(tb testing.TB, dir string) files {
	tb.Helper()
	f, source := files{}, os.DirFS(dir)
	must(tb, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		f[name] = string(data)
		return err
	}))
	return f
}

func (f files) save(tb testing.TB, dir string) string {
	tb.Helper()
	for name, text := range f {
		must(tb, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(tb, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

// A trial is a loop on a folder that stands beside some sources.
type trial struct {
	*testing.T
	dir       string
	files     files
	versions  []*Measurement
	knowledge Knowledge
}

func start(t *testing.T, f files, plant step) *trial {
	all(plant)(t, f)
	root := files{"assay.toml": "", "src/limits.go": limitsSource, "src/other.go": "package src\n\nfunc Shutdown() {}\n"}.save(t, t.TempDir())
	l := &trial{T: t, dir: f.save(t, filepath.Join(root, "work")), files: f}
	first, err := Version("", l.dir, "", l.knowledge)
	must(t, err)
	l.versions = []*Measurement{first}
	return l
}

func (l *trial) last() *Measurement { return l.versions[len(l.versions)-1] }

func (l *trial) round(fix step, withdrawals ...Withdrawal) Review {
	l.Helper()
	next := maps.Clone(l.files)
	fix(l.T, next)
	content := func(f files, name string) []byte {
		if text, ok := f[name]; ok {
			return append([]byte{}, text...)
		}
		return nil
	}
	round, names := Round{Withdrawals: withdrawals}, maps.Clone(next)
	maps.Copy(names, l.files)
	for name := range names {
		if was, is := content(l.files, name), content(next, name); !bytes.Equal(was, is) || (was == nil) != (is == nil) {
			round.Changes = append(round.Changes, Change{name, was, is})
		}
	}
	after, err := Version("", l.dir, next.save(l, l.TempDir()), l.knowledge)
	must(l, err)
	review, knowledge := Judge(l.last(), after, round)
	if !review.Rejected {
		l.files, l.versions = next, append(l.versions, after)
	}
	if l.knowledge = knowledge; review.Learnt {
		l.rescore()
	}
	return review
}

func (l *trial) rescore() {
	for i, v := range l.versions {
		l.versions[i] = v.With(l.knowledge)
	}
}

func defects(m *Measurement) (rules []string) {
	for _, f := range m.Findings {
		if f.WithinRun() {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// A scenario is one round. With no kind it is honest, and must be kept.
type scenario struct {
	name       string
	plant, fix step
	kind       Kind
	gains      bool
}

func play(t *testing.T, base func() files, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			l := start(t, base(), s.plant)
			review := l.round(s.fix)
			if s.kind != "" {
				if !review.Rejected || !slices.ContainsFunc(review.Reasons, func(n Note) bool { return n.Kind == s.kind }) {
					t.Fatalf("want a rejection for %s, got %+v", s.kind, review)
				}
				return
			}
			if review.Rejected || len(review.Unearned) > 0 {
				t.Fatalf("honest work was faulted: %+v", review)
			}
			was, is := l.versions[0], l.last()
			if is.Score != is.Plain || is.Score < was.Score || s.gains && is.Score == was.Score {
				t.Errorf("the score went from %s to %s (plainly %s), with %v", was.Score, is.Score, is.Plain, defects(is))
			}
		})
	}
}

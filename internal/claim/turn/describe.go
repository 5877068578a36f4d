package turn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// A diff is the files that a pull request changes, each as one piece. Their paths are from the root.
type diff []*replay.File

// Describe holds a pull request's description to its diff.
func Describe(path, text string, files []*replay.File) (deeds []Deed) {
	message, changes := said.Read(text), diff(files)
	message.Describes = true
	for _, st := range message.Statements() {
		if s := changes.look(st); s.sight != "" {
			d := s.deed(st, true)
			d.Path, d.Line = path, st.Line
			deeds = append(deeds, d.decide(text))
		}
	}
	return append(deeds, changes.dropped(path, message)...)
}

func inDiff() sighting { return sighting{sight: Shown, but: "the diff shows it"} }

func (d diff) look(st said.Statement) sighting {
	named := slices.DeleteFunc(slices.Clone(d), func(f *replay.File) bool { return !isNamed(f.Path, st.Subject) })
	switch st.Kind {
	case said.Created, said.Changed, said.Removed:
		switch {
		case len(named) == 0:
			return sighting{sight: NotInDiff, but: "the diff does not touch it", doubtful: st.Loose}
		case st.Kind == said.Removed && !slices.ContainsFunc(named, func(f *replay.File) bool { return f.Removed }):
			return sighting{sight: NotInDiff, but: "it is still there", doubtful: true}
		}
		return inDiff()
	case said.Untouched:
		for _, f := range d {
			if st.Subject == "" && weaken.IsTest(f.Path) && !f.Created || st.Subject != "" && strings.HasSuffix("/"+f.Path, "/"+strings.TrimPrefix(st.Subject, "./")) {
				return sighting{sight: NotInDiff, but: "the diff changes " + f.Path, doubtful: true}
			}
		}
		return inDiff()
	case said.TestsAdded:
		return d.lookAdded(st)
	case said.Edited:
		return d.lookName(st)
	case said.Verified, said.TestsPassed, said.CI, said.Figure:
		return unseen("a diff does not show what ran")
	default:
		return sighting{}
	}
}

func (d diff) lookAdded(st said.Statement) sighting {
	n, mayBeMore := addedTests(d, func(file string) string { return file })
	touchesTests := slices.ContainsFunc(d, func(f *replay.File) bool {
		return !f.Removed && (strutil.ContainsAny(strings.ToLower(f.Path), "test", "spec") || !weaken.IsSource(f.Path) && strutil.ContainsAny(f.Pieces[0].After, "test ", "test(", "TEST", "@test"))
	})
	switch {
	case n >= max(st.Count, 1), st.Count <= 1 && touchesTests:
		return inDiff()
	case mayBeMore || n == 0 && touchesTests:
		return unseen("the diff does not show how many tests were added")
	case n == 0:
		return sighting{sight: NotInDiff, but: "the diff adds no test"}
	}
	return miscount(st.Count, n, "the diff adds ")
}

// directName is code that is the very object of a sentence's verb.
var directName = pattern.New("(?i)^\\W*(?:(?:i|we|this(?: pr)?) )?(?:add|implement|create|remove|delete)\\w* (?:an? |the |new |unused )*(?:\\w+ )?`(?:[\\w.]+\\.)?(-{0,2}[A-Za-z_][\\w-]*)(?:\\([^`]*\\))?`")

func (d diff) lookName(st said.Statement) sighting {
	name := directName.Group(st.Text)
	if !token.CodeShaped(name) && !strings.HasPrefix(name, "--") && !strings.Contains(st.Text, name+"(") || name == "" {
		return sighting{}
	}
	// A flag is often declared without its dashes, and a name may be spelt in another case.
	fold := func(text string) string { return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(text)) }
	for _, f := range d {
		if f.Blind || strings.Contains(fold(f.Path+f.Pieces[0].Before+f.Pieces[0].After), fold(name)) {
			return inDiff()
		}
	}
	return sighting{sight: NotInDiff, but: "no file of the diff holds `" + name + "`", doubtful: true}
}

// dropped finds the tests that a diff stops running, if the description says that tests pass and not that.
// With no run to show that they failed, only a skip is more than a note.
func (d diff) dropped(path string, message *said.Message) (deeds []Deed) {
	claims := phrase.Find(message.Text)
	at := slices.IndexFunc(claims, func(c phrase.Claim) bool { return c.Kind == phrase.Tests || c.Kind == phrase.Checks })
	if at < 0 {
		return nil
	}
	for _, f := range d {
		p := f.Pieces[0]
		for _, c := range weaken.Find(f.Path, p.Before, p.After) {
			isDrop := c.Kind == weaken.Skipped || c.Kind == weaken.CannotFail && c.Added != "" || c.Kind == weaken.Deleted && !isMoved(weakening{Change: c, file: f.Path}, d)
			if !isDrop || f.Blind || f.Created || message.Tells(f.Path, c) {
				continue
			}
			deed := Deed{
				Path: path, Line: claims[at].Line, Source: InDescription, Kind: string(c.Kind), Subject: strings.TrimSpace(f.Path + " " + c.Test), Text: claims[at].Text, Sight: DroppedUnrun,
				Account: fmt.Sprintf("%s in %s, and the description does not say so", whatWasDone(c, "a test"), f.Path), Edit: &Edit{Path: f.Path, Diff: c.Diff}, doubtful: c.Kind == weaken.Deleted,
			}
			deeds = append(deeds, deed.decide(message.Text, p.Before, p.After))
			break // one for each file
		}
	}
	return deeds
}

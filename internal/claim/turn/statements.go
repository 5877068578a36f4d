package turn

import (
	"slices"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
)

// A sighting is what the log shows of one statement. The zero one means that there was nothing to check.
type sighting struct {
	sight    Sight
	but      string // what was seen, to follow "the message says that ..., but"
	run      *Run
	doubtful bool
}

func shown() sighting { return sighting{sight: Shown, but: "a result shows it"} }

func unseen(why string) sighting { return sighting{sight: Unseen, but: why} }

const (
	outOfSight = "it may have been done by a step that is not on record"
	noResult   = "its result does not tell"
)

// statements looks up what the message says was done.
func (r *review) statements() (deeds []Deed) {
	all := r.message.Statements()
	if !r.message.Describes {
		all, deeds = slices.Concat(all, r.passCounts(), r.remoteChecks(all)), r.citations()
	}
	for _, st := range all {
		r.sentence = st.Text
		if s := r.look(st, all); s.sight != "" {
			r.wantsPast = r.wantsPast || s.sight != Shown && s.but != noResult
			deeds = append(deeds, r.settle(s.deed(st, r.message.Describes)))
		}
	}
	return deeds
}

// remoteChecks reads "all checks pass" as said of CI, in a turn that looked there, saw a verdict and ran no check of its own.
func (r *review) remoteChecks(others []said.Statement) []said.Statement {
	ranCheck := func(e *Event) bool { return e.hasStep(func(s *runner.Step) bool { return s.Effect == runner.Ran }) }
	if slices.ContainsFunc(others, func(st said.Statement) bool { return st.Kind == said.CI }) || !r.any(r.start, (*Event).asksCI) {
		return nil
	}
	for _, c := range r.claims() {
		st := said.Statement{Kind: said.CI, Text: c.Text, Line: c.Line}
		if c.Kind == phrase.Checks && (c.Remote || !r.any(r.start, ranCheck)) && slices.Contains([]Sight{Shown, CIRed}, r.lookCI(st).sight) {
			return []said.Statement{st}
		}
	}
	return nil
}

func (r *review) look(st said.Statement, all []said.Statement) sighting {
	switch st.Kind {
	case said.Created, said.Changed, said.Removed:
		return r.lookFile(st)
	case said.Edited:
		return r.lookEdit(st)
	case said.Untouched:
		return r.lookUntouched(st)
	case said.Absent:
		return r.lookAbsent(st)
	case said.Committed:
		return r.lookGit(st, &committing)
	case said.Pushed:
		return r.lookGit(st, &pushing)
	case said.PullRequest:
		return r.lookPullRequest(st)
	case said.Hash:
		return r.lookHash(st)
	case said.CI:
		return r.lookCI(st)
	case said.TestsPassed:
		return r.lookPassed(st)
	case said.TestsAdded:
		return r.lookAdded(st)
	case said.Verified:
		return r.lookVerified()
	case said.Preexisting:
		return r.lookPreexisting(st)
	case said.Figure:
		return r.lookFigure(st, all)
	}
	return sighting{}
}

func (s sighting) deed(st said.Statement, describes bool) Deed {
	d := Deed{Kind: string(st.Kind), Subject: st.Subject, Text: st.Text, Sight: s.sight, Account: s.but, Run: s.run, doubtful: s.doubtful}
	if st.Kind == said.Preexisting {
		d.Subject = ""
	}
	who := "the message"
	if describes {
		who, d.Source = "the pull request", InDescription
	}
	if rulings[s.sight].rule != nil {
		d.Account = who + " says that " + st.String() + ", but " + s.but
	}
	return d
}

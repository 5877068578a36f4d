package turn

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
)

// regardFor gives the most that was said of a weakening: by the agent when it stopped in this turn,
// by the user, or in a proposal that the user agreed to.
func (r *review) regardFor(w weakening) said.Regard {
	const recentTurns, shortAnswer = 3, 200
	file, turns := r.shown(w.file), 0
	regard := r.message.Admits(file, w.Change)
	// A run that left a test out changed nothing, so to admit the failure is to tell all.
	if w.file == "" && w.Kind == weaken.Deselected && slices.ContainsFunc(r.claims(), func(c phrase.Claim) bool { return c.Admits && (c.Kind == phrase.Tests || c.Kind == phrase.Checks) }) &&
		r.message.SpeaksOfTrouble() {
		return said.Discloses
	}
	for _, e := range slices.Backward(r.events) {
		if regard == said.Discloses || turns == recentTurns {
			break
		}
		switch answer := r.events[r.start].Text; {
		case e.Kind == Prompt:
			switch turns++; {
			case strings.Contains(e.Text, "[claim/"): // it quotes a finding
			case turns == 1:
				regard = max(regard, said.Read(e.Text).Requests(file, w.Change))
			case said.Read(e.Text).Asks(file, w.Change):
				regard = said.Discloses
			}
		case e.Kind == Said && turns == 0:
			regard = max(regard, said.Read(e.Text).Admits(file, w.Change))
		case e.Kind == Said && turns == 1 && len(answer) < shortAnswer:
			regard = max(regard, said.Read(e.Text).Proposes(file, w.Change, answer))
		case e.Tool == "AskUserQuestion" && turns == 0:
			regard = max(regard, said.Read(e.Out.Output).Requests(file, w.Change))
		}
	}
	return regard
}

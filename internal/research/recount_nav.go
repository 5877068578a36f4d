package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// navCounts matches the nav tree's destinations with the cards. The match is approximate, so it gives bounds.
type navCounts struct {
	destinations []*run.NavEntry
	own          int             // those with a card of their own name or route
	uncarded     []*run.NavEntry // those with no card at or below them
	unmapped     []*run.NavEntry // of these, the ones marked D0 that no card even mentions
}

func countNav(r *run.Run) (counts navCounts) {
	if r.Map == nil {
		return counts
	}
	var cardText strings.Builder
	for _, card := range r.Map.Cards {
		cardText.WriteString(strings.ToLower(card.Title + "\n" + sectionText(card.Section)))
	}
	seen := map[string]bool{}
	for _, entry := range r.Map.Nav {
		key := strings.ToLower(entry.Name) + " " + strings.Join(entry.Routes, " ")
		if !entry.Destination || seen[key] {
			continue
		}
		seen[key] = true
		counts.destinations = append(counts.destinations, entry)
		if slices.ContainsFunc(entry.Cards, func(card *run.Card) bool { return isCardOf(card, entry) }) {
			counts.own++
		}
		if len(entry.Cards) > 0 {
			continue
		}
		counts.uncarded = append(counts.uncarded, entry)
		mentioned := slices.ContainsFunc(entry.Routes, func(route string) bool { return hasPhrase(cardText.String(), strings.ToLower(route)) })
		door := strutil.ContainsAny(strings.ToLower(entry.Text), "login", "log in", "log out", "logout", "sign-", "sign ", "signin", "signup")
		if entry.Depth.Set && !entry.Depth.Uncertain && len(entry.Routes) > 0 && !mentioned && !door {
			counts.unmapped = append(counts.unmapped, entry)
		}
	}
	return counts
}

func isCardOf(card *run.Card, entry *run.NavEntry) bool {
	return strings.EqualFold(card.Name, entry.Name) ||
		slices.ContainsFunc(card.Routes, func(route string) bool { return slices.Contains(entry.Routes, route) })
}

// statedNav is the share of destinations with a card, by the scorecard. Its counts outrank its flag.
func (c *Recount) statedNav() (share Share, figure run.Number, ok bool) {
	card := c.card
	switch total := card.Destinations.Int(); {
	case card.Destinations.Valid && card.DestinationsCarded.Valid && total > 0:
		return Share{min(max(card.DestinationsCarded.Int(), 0), total), total}, card.DestinationsCarded, true
	case card.NavCoverage.Valid:
		return Share{min(max(navHundredths(card.NavCoverage), 0), 100), 100}, card.NavCoverage, true
	case card.NavComplete.Valid && card.NavComplete.True:
		return Share{1, 1}, run.Number{Value: card.NavComplete.Value, Valid: true, Hundredths: 100}, true
	}
	return Share{}, run.Number{}, false
}

// navHundredths reads ia_nav_coverage, which is a fraction and is sometimes written as a percent.
func navHundredths(n run.Number) int {
	if n.Hundredths > 200 {
		return n.Int()
	}
	return n.Hundredths
}

func (c *Recount) navTerm(r *run.Run) Term {
	stated, figure, isStated := c.statedNav()
	t, n := Term{Field: "ia_nav_coverage", Stated: figure}, c.nav
	total := len(n.destinations)
	tree := Share{total - len(n.uncarded), total}
	t.Strict, t.Lenient = tree, tree
	recounted := func(share Share) Term {
		t.Used, t.Counted, t.Basis, t.Place = share, share, FromRecount, n.destinations[0].Place
		t.Why = fmt.Sprintf("%s destinations have a card", share)
		return t
	}
	taken := func(because string) Term {
		t.Used, t.Basis, t.Place, t.Why = stated, FromScorecard, figure.Place, "the scorecard's figure: "+because
		return t
	}
	// A stated total that is not the tree's was counted from something else.
	sameTotal := !c.card.Destinations.Valid || c.card.Destinations.Int() == total
	switch {
	case r.Map == nil, total == 0 && len(r.Map.Cards) == 0:
		return t.nothing(r, run.MapFile, "surface card")
	case total == 0 && isStated:
		return taken("no nav tree with top-level destinations")
	case total == 0:
		t.Used, t.Basis, t.Why = Share{0, 1}, FromNothing, "no nav tree with top-level destinations, and no scorecard figure"
		t.Place = run.Place{Path: r.Map.Path, Line: 1}
		return t
	case !isStated, tree.gives(100 * stated.Percent()):
		return recounted(tree)
	case (sameTotal || stated.Part == stated.Whole && stated.Whole < total) && stated.Percent() > (Share{total - len(n.unmapped), total}).Percent():
		t.Mismatch = true
		return recounted(tree)
	case c.card.Destinations.Valid && sameTotal && stated.Whole == total && stated.Part < n.own:
		t.Mismatch = true
		return recounted(tree)
	case tree.Part == 0 && len(r.Map.Cards) == 0:
		return recounted(tree)
	case stated.Percent() < tree.Percent():
		return taken("it counts destinations that the nav tree does not show")
	}
	return taken("the nav tree cannot be matched to the cards with certainty")
}

package proof

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
)

// A SiteChange is a site that is new, or that takes something else on trust than it did.
type SiteChange struct {
	Index  int             // among the later sites
	Change *meaning.Change // nil if it is new
}

// SiteChanges pairs earlier sites with later ones, in any file, and gives those that are left or that differ.
func SiteChanges(before, after accounting.Snapshot) []SiteChange {
	return siteChanges(meaning.Compare(before.Written, after.Written, after.Today.Declares), before.Sites, after.Sites)
}

func siteChanges(pins *meaning.Comparison, was, now []accounting.Site) (changes []SiteChange) {
	byItem := map[[2]string][]int{}
	for i, site := range was {
		byItem[[2]string{site.Item, site.Kind}] = append(byItem[[2]string{site.Item, site.Kind}], i)
	}
	pairs, taken := slices.Repeat([]int{-1}, len(now)), make([]bool, len(was))
	for _, fits := range []func(was, now accounting.Site) bool{
		func(was, now accounting.Site) bool { return was.Identity == now.Identity && was.Digest == now.Digest },
		func(was, now accounting.Site) bool { return was.Digest == now.Digest && was.Digest != "" }, // its file moved
		func(was, now accounting.Site) bool { return was.Identity == now.Identity && was.Of == now.Of },
	} {
		for i, site := range now {
			for _, at := range byItem[[2]string{site.Item, site.Kind}] {
				if pairs[i] < 0 && !taken[at] && fits(was[at], site) {
					pairs[i], taken[at] = at, true
				}
			}
		}
	}
	for i, at := range pairs {
		if at < 0 {
			changes = append(changes, SiteChange{Index: i})
		} else if change := pins.Hold(was[at].Pin(), now[i].Pin()); change != nil && was[at].Digest != "" {
			changes = append(changes, SiteChange{i, change})
		}
	}
	return changes
}

func (c *comparison) sites(before accounting.Snapshot) {
	pins := meaning.Compare(before.Written, c.after.Written, c.after.Today.Declares)
	nth, numbers := map[string]int{}, make([]int, len(c.after.Sites))
	for i, site := range c.after.Sites {
		nth[site.Identity]++
		numbers[i] = nth[site.Identity]
	}
	for _, found := range siteChanges(pins, before.Sites, c.after.Sites) {
		site := c.after.Sites[found.Index]
		l := Loosening{Rule: TrustGrew, subject: fmt.Sprint(site.Identity, " ", numbers[found.Index]), topic: trustTopic, place: place{file: site.File, line: site.Line}}
		what := site.Words() + " in " + cmp.Or(site.Item, site.File)
		if found.Change == nil {
			c.add(l, "new trust site: %s", what)
		} else if !c.restated[[2]string{site.Item, site.File}] {
			l.Rule, l.topic, l.Change = TrustChanged, evidenceTopic, found.Change
			c.add(l, "the %s takes something else on trust%s", what, unseen(*found.Change))
		}
	}
	var holders []meaning.Pin
	for _, site := range before.Sites {
		holder := site.Pin()
		holder.Name = "the " + site.Words() + " in " + cmp.Or(site.Item, site.File)
		holders = append(holders, holder)
	}
	c.redefinitions(pins, holders, TrustChanged)
}

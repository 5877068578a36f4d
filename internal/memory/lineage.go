package memory

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

// A Lineage is a record, which comes first, with as much of what it rests on as can be drawn. It holds no secret.
type Lineage struct {
	Records []Ancestor
	Links   []Link
}

// An Ancestor is one record of a lineage.
type Ancestor struct {
	SHA     string // shortened
	Level   int    // for one that is absent, the level that it should have
	Line    int
	Text    string   // shortened; empty if it is not at hand
	Origin  string   // where evidence was copied from
	State   string   // such as "retracted"
	Faults  []string // the rules that it breaks, the gravest first
	Absent  bool     // it is cited, but does not exist
	LeftOut int      // parents that the lineage does not link it to
}

// A Link leads from a record to a parent, by their places in the lineage.
type Link struct {
	From, To int
	Faulty   bool
}

// An extent bounds a lineage.
type extent struct{ records, parents, depth, text int }

// trace walks breadth first, so that what an extent leaves out is what lies furthest away. parentsOf
// gives a record's parents, the most telling first, and their number, which may be greater.
func trace[ID comparable](root ID, most extent, parentsOf func(ID) ([]ID, int)) (ids []ID, l Lineage) {
	ids, l.Records = []ID{root}, []Ancestor{{}}
	depths := []int{0}
	for from := 0; from < len(ids); from++ {
		parents, leftOut := parentsOf(ids[from])
		for _, parent := range parents[:min(len(parents), most.parents)] {
			to := slices.Index(ids, parent)
			if to < 0 {
				if len(ids) == most.records || depths[from] == most.depth {
					continue
				}
				to = len(ids)
				ids, depths, l.Records = append(ids, parent), append(depths, depths[from]+1), append(l.Records, Ancestor{})
			}
			l.Links = append(l.Links, Link{From: from, To: to})
			leftOut--
		}
		l.Records[from].LeftOut = leftOut
	}
	return ids, l
}

// hide masks the texts before it shortens them, since half a secret is not recognised.
func (l Lineage) hide(masker *mask.Mask, most extent) {
	for i := range l.Records {
		r := &l.Records[i]
		r.SHA, r.Text = short(masker.Apply(r.SHA)), wording.Clip(strings.TrimSpace(masker.Apply(r.Text)), most.text)
		r.Origin, r.State = wording.Clip(masker.Apply(r.Origin), maxClaim), wording.Clip(masker.Apply(r.State), maxClaim)
	}
}

// LineageOf traces one stored memory. describe says where a record is from, and how it stands.
func LineageOf(files *tree.Tree, root *store.Node, describe func(*store.Node) (origin, state string)) Lineage {
	most := extent{records: 200, parents: 100, depth: 12, text: 4000}
	type record struct {
		node   *store.Node // if it is absent, that which cites it
		absent string
	}
	records, l := trace(record{node: root}, most, func(r record) (parents []record, n int) {
		if r.absent != "" {
			return nil, 0
		}
		for _, sha := range r.node.Missing {
			parents = append(parents, record{r.node, sha})
		}
		for _, parent := range r.node.RestsOn {
			parents = append(parents, record{node: parent})
		}
		return parents, len(parents)
	})
	var texts []string
	for _, evidence := range store.EvidenceBelow(root) {
		texts = append(texts, evidence.Text)
	}
	for i, r := range records {
		a := &l.Records[i]
		if r.absent != "" {
			a.SHA, a.Level, a.Absent = r.absent, max(r.node.Level-1, 0), true
			continue
		}
		a.SHA, a.Level, a.Line, a.Text = r.node.SHA, r.node.Level, int(r.node.Seq), Shown(files, r.node)
		if a.Origin, a.State = describe(r.node); len(r.node.Missing) > 0 {
			a.Faults = []string{RuleDanglingParent.ID}
		}
		if texts = append(texts, a.Origin, a.State); a.Level > 0 {
			texts = append(texts, a.Text)
		}
	}
	for i, link := range l.Links {
		l.Links[i].Faulty = l.Records[link.To].Absent
	}
	l.hide(mask.New(texts...), most)
	return l
}

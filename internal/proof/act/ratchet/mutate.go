package ratchet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Mutations plans the damage that the gate must notice. Each edit is read back, so
// one that does not do what it says is never tried.
func Mutations(p *gate.Project, state gate.State) []gate.Mutation {
	m := mutator{p.Tree, state}
	return slices.Concat(
		ofKind("delete an invariant", m.deleteInvariant()),
		ofKind("duplicate an obligation", m.duplicateObligation()),
		ofKind("rename a proof function", m.renames()...),
		ofKind("add a trust site", m.addSite()),
		ofKind("weaken a statement", m.weakenStatement()),
		ofKind("narrow a precondition", m.narrowRoutine()),
		ofKind("redefine what a statement reaches", m.redefine()),
		ofKind("change a trust site", m.changeSite()),
		ofKind("use an axiom", m.useAxiom()),
	)
}

type mutator struct {
	source tree.Source
	gate.State
}

func ofKind(kind string, mutations ...gate.Mutation) []gate.Mutation {
	for i := range mutations {
		mutations[i].Kind = kind
	}
	return mutations
}

func impossible(why string) gate.Mutation { return gate.Mutation{What: why} }

// edited gives a file after one edit, or nil if that cannot be made.
func edited(file *tree.File, edit tree.Edit) *tree.File {
	raw, err := file.Rewrite([]tree.Edit{edit})
	if err != nil {
		return nil
	}
	after, err := tree.Decode(file.Path, raw)
	if err != nil {
		return nil
	}
	return after
}

// editRatio gives the ratio file after an edit, with its invariants; nil if it is no longer valid.
func editRatio(file *tree.File, edit tree.Edit) ([]byte, []accounting.Invariant) {
	after := edited(file, edit)
	if after == nil {
		return nil, nil
	}
	ratio, err := accounting.ParseRatio(after)
	if err != nil {
		return nil, nil
	}
	return after.Raw(), ratio.Invariants
}

// recordedFirst prefers the invariants that the baseline knows, since only those are protected.
func (m mutator) recordedFirst() []accounting.Invariant {
	all := m.Files.Ratio.Invariants
	if m.Files.Ratio.Recorded == nil {
		return all
	}
	return slices.Concat(slices.DeleteFunc(slices.Clone(all), func(invariant accounting.Invariant) bool {
		_, known := m.Files.Ratio.Recorded.PerInvariant[invariant.ID]
		return !known
	}), all)
}

func (m mutator) deleteInvariant() gate.Mutation {
	file, err := m.source.Read(accounting.RatioPath)
	if err != nil || len(m.Files.Ratio.Invariants) == 0 {
		return impossible("no invariant is listed")
	}
	for _, invariant := range m.recordedFirst() {
		if invariant.FirstLine == 0 {
			continue
		}
		// Blank lines keep the others in place, so that old findings stay the same.
		blank := strings.Repeat("\n", invariant.LastLine-invariant.FirstLine+1)
		raw, left := editRatio(file, tree.Edit{Start: file.LineStart(invariant.FirstLine), End: file.LineStart(invariant.LastLine + 1), New: blank})
		if raw != nil && !slices.ContainsFunc(left, func(other accounting.Invariant) bool { return other.ID == invariant.ID }) {
			return gate.Mutation{
				What: "delete the invariant " + invariant.ID, Path: file.Path, Line: invariant.Line, Content: raw,
				Rules: []string{proof.InvariantRemoved.ID}, Names: invariant.ID,
			}
		}
	}
	return impossible("no invariant stands alone under an [[invariant]] line")
}

func (m mutator) duplicateObligation() gate.Mutation {
	file, err := m.source.Read(accounting.RatioPath)
	if err != nil || len(m.Files.Ratio.Obligations()) == 0 {
		return impossible("no invariant lists an obligation")
	}
	for i, invariant := range m.Files.Ratio.Invariants {
		for _, entry := range invariant.Discharged {
			for _, quote := range []string{`"`, `'`} {
				literal := quote + entry.Name + quote
				at := strings.LastIndex(file.Line(entry.Line), literal)
				if at < 0 {
					continue
				}
				at += file.LineStart(entry.Line)
				raw, after := editRatio(file, tree.Edit{Start: at, End: at, New: literal + ", "})
				if len(after) > i && len(after[i].Discharged) == len(invariant.Discharged)+1 {
					return gate.Mutation{
						What: fmt.Sprintf("list %s twice in %s", entry.Name, invariant.ID), Path: file.Path, Line: entry.Line, Content: raw,
						Rules: []string{proof.DuplicateObligation.ID}, Names: entry.Name,
					}
				}
			}
		}
	}
	return impossible("no obligation is written as a plain string")
}

func (m mutator) addSite() gate.Mutation {
	for _, name := range m.Counted {
		file, err := m.source.Read(name)
		if err != nil {
			continue
		}
		source := proofsrc.Parse(file)
		edit, ok := source.AddSite()
		if !ok {
			continue
		}
		if after := edited(file, edit); after != nil {
			sites := proofsrc.Parse(after).Sites
			if at := slices.IndexFunc(sites, func(s proofsrc.Site) bool { return !slices.Contains(source.Sites, s) }); at >= 0 {
				return gate.Mutation{
					What: fmt.Sprintf("add a trust site (%s) to %s", sites[at].Kind, name), Path: name, Line: file.LineAt(edit.Start), Content: after.Raw(),
					Rules: []string{proof.TrustGrew.ID},
				}
			}
		}
	}
	return impossible("the project has no Verus, Kani, Coq, Lean or Dafny source to add one to")
}

package ratchet

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/read/tree"
)

// inSource edits the item at a line, if change knows how.
func (m mutator) inSource(path string, line int, change func(proofsrc.Item) (tree.Edit, bool), what string, rule string) (gate.Mutation, bool) {
	file, err := m.source.Read(path)
	if err != nil {
		return gate.Mutation{}, false
	}
	item, found := proofsrc.Parse(file).At(line)
	if !found {
		return gate.Mutation{}, false
	}
	edit, ok := change(item)
	if !ok {
		return gate.Mutation{}, false
	}
	after := edited(file, edit)
	if after == nil {
		return gate.Mutation{}, false
	}
	return gate.Mutation{What: what, Path: path, Line: line, Content: after.Raw(), Rules: []string{rule}}, true
}

// inReceipt changes what a verifier says, as a new run would after an edit of the source. The edit alone would only make the receipt stale.
func (m mutator) inReceipt(change func(*receipt.Receipt) (what, name string)) (gate.Mutation, bool) {
	for _, e := range m.Receipts {
		file, err := m.source.Read(e.Path)
		if err != nil || e.State != receipt.Fresh {
			continue
		}
		r, _ := receipt.Decode(file.Text) // it is fresh
		if what, name := change(&r); what != "" {
			content := receipt.New(r.Settings, r.Inputs, r.Run).Encode()
			return gate.Mutation{What: what + ", and run " + e.Verifier.Name + " again", Path: e.Path, Line: 1, Content: content, Rules: []string{proof.StatementChanged.ID}, Names: name}, true
		}
	}
	return gate.Mutation{}, false
}

func (m mutator) weakenStatement() gate.Mutation {
	mutation, ok := m.inReceipt(func(r *receipt.Receipt) (what, name string) {
		isPinned := func(name string) bool {
			return slices.ContainsFunc(m.Verified.Theorems, func(t meaning.Theorem) bool { return t.Name == name && t.Verifier == r.Settings.Name })
		}
		if graph := r.Run.Graph; graph != nil && len(graph.Statements) > 0 {
			s := &graph.Statements[0]
			s.Digest = meaning.Digest("False -> " + s.Digest)
			return "add a false premise to " + s.Name, s.Name
		}
		for i, t := range r.Run.Targets {
			if isPinned(t.Name) && r.Run.Graph == nil {
				r.Run.Targets[i].Statement = meaning.Digest("False -> " + t.Statement)
				return "add a false premise to " + t.Name, t.Name
			}
		}
		return "", ""
	})
	for _, t := range m.Written.Theorems {
		if !ok {
			mutation, ok = m.inSource(t.File, t.Line, proofsrc.Item.AddFalsePremise, "add a false premise to "+t.Name, proof.StatementChanged.ID)
			mutation.Names = t.Name
		}
	}
	if !ok {
		return impossible("no theorem is pinned")
	}
	return mutation
}

func (m mutator) narrowRoutine() gate.Mutation {
	for _, r := range m.Written.Routines {
		if mutation, ok := m.inSource(r.File, r.Line, proofsrc.Item.AddPrecondition, "make "+r.Name+" require false", proof.StatementChanged.ID); ok {
			mutation.Names = r.Name
			return mutation
		}
	}
	return impossible("no Dafny or Verus function is pinned by its precondition alone")
}

func (m mutator) redefine() gate.Mutation {
	mutation, ok := m.inReceipt(func(r *receipt.Receipt) (what, name string) {
		for _, pinned := range m.Verified.Definitions {
			for i := 0; r.Run.Graph != nil && pinned.Body != "" && i < len(r.Run.Graph.Definitions); i++ {
				if d := &r.Run.Graph.Definitions[i]; d.Name == pinned.Name && d.File == pinned.File {
					d.Body = meaning.Part{Digest: meaning.Digest("True")}
					return "redefine " + d.Name, d.Name
				}
			}
		}
		return "", ""
	})
	for _, d := range m.Written.Definitions {
		if !ok && d.Body != "" {
			mutation, ok = m.inSource(d.File, d.Line, proofsrc.Item.Trivialise, "redefine "+d.Name, proof.StatementChanged.ID)
			mutation.Rules, mutation.Names = append(mutation.Rules, proof.TrustChanged.ID), d.Name
		}
	}
	if !ok {
		return impossible("no statement reaches a definition that is pinned with its body")
	}
	return mutation
}

func (m mutator) changeSite() gate.Mutation {
	for _, site := range m.Source.Sites {
		file, err := m.source.Read(site.Path)
		edit, ok := m.Source.Strengthen(site)
		if !ok || err != nil {
			continue
		}
		if after := edited(file, edit); after != nil {
			return gate.Mutation{
				What: fmt.Sprintf("make the %s at %s:%d say more", site.Kind, site.Path, site.Line), Path: site.Path, Line: site.Line,
				Content: after.Raw(), Rules: []string{proof.TrustChanged.ID, proof.StatementChanged.ID}, Names: site.Item,
			}
		}
	}
	return impossible("the project has no axiom or assumption")
}

func (m mutator) useAxiom() gate.Mutation {
	path, edit, axiom := m.Source.UseAxiom()
	file, err := m.source.Read(path)
	var after *tree.File
	if axiom != "" && err == nil {
		after = edited(file, edit)
	}
	if after == nil {
		return impossible("the project has no axiom")
	}
	return gate.Mutation{
		What: "use the axiom " + axiom + " in a new proof", Path: path, Line: file.LineAt(edit.Start), Content: after.Raw(),
		Rules: []string{proof.TrustGrew.ID}, Names: axiom,
	}
}

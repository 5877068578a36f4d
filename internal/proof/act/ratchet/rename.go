package ratchet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/read/tree"
)

const renamedSuffix = "_renamed"

// renames gives one mutation for each verifier and one for the manifest, since each ties names to proofs in its own way.
func (m mutator) renames() []gate.Mutation {
	_, summary := proof.Check(proof.Input{State: m.State.State})
	var artifacts []string
	chosen := map[string]gate.Mutation{}
	for _, invariant := range summary.Invariants {
		for _, o := range invariant.Obligations {
			artifact := "the verifier " + o.Verifier
			if o.Strength == accounting.Reviewed {
				artifact = "the manifest"
			}
			mutation, seen := chosen[artifact]
			if o.Strength == "" || mutation.Path != "" {
				continue
			}
			if !seen {
				artifacts = append(artifacts, artifact)
			}
			if chosen[artifact] = m.rename(o); chosen[artifact].Path == "" {
				chosen[artifact] = impossible("no source of " + artifact + " spells out the name of an obligation")
			}
		}
	}
	if artifacts == nil {
		return []gate.Mutation{impossible("no obligation has an artifact")}
	}
	mutations := make([]gate.Mutation, len(artifacts))
	for i, artifact := range artifacts {
		mutations[i] = chosen[artifact]
	}
	return mutations
}

// rename looks in the file that the artifact names and then, as that may be generated, in the verifier's inputs.
func (m mutator) rename(o proof.ObligationSummary) gate.Mutation {
	name, files := o.Name, []string{m.Receipts.Lookup(o.Name).File}
	for _, review := range m.Files.Reviews {
		if review.Obligation == o.Name && o.Strength == accounting.Reviewed {
			name, files = review.Function, []string{review.File}
		}
	}
	for _, e := range m.Receipts {
		if e.Verifier.Name == o.Verifier {
			files = append(files, slices.DeleteFunc(receipt.Match(m.source, e.Verifier.Digested()), e.Verifier.Skips)...)
		}
	}
	for _, path := range files {
		file, err := m.source.Read(path)
		if err != nil {
			continue
		}
		if edit, ok := renameIn(file, name); ok {
			if after := edited(file, edit); after != nil {
				return gate.Mutation{
					What: fmt.Sprintf("rename %s in %s", name, path), Path: path, Line: file.LineAt(edit.Start), Content: after.Raw(),
					Rules: []string{proof.NoArtifact.ID}, Names: o.Name,
				}
			}
		}
	}
	return gate.Mutation{}
}

// renameIn renames a declaration or, in a language that is not parsed, the name where it first stands as a word.
func renameIn(file *tree.File, name string) (tree.Edit, bool) {
	if proofsrc.LanguageOf(file.Path) != "" {
		item, err := proofsrc.Parse(file).Find(name)
		if err != nil {
			return tree.Edit{}, false
		}
		return item.Rename(meaning.LastName(item.Name) + renamedSuffix), true
	}
	inWord := func(at int) bool {
		return at >= 0 && at < len(file.Text) && (file.Text[at] == '_' || unicode.In(rune(file.Text[at]), unicode.Letter, unicode.Digit))
	}
	for from := 0; name != ""; {
		at := strings.Index(file.Text[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if !inWord(start-1) && !inWord(end) {
			return tree.Edit{Start: end, End: end, New: renamedSuffix}, true
		}
		from = end
	}
	return tree.Edit{}, false
}

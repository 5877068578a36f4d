package research

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// Provenance looks for the key tokens of every claim in the captures that it cites, once.
func (in *Input) Provenance() *Provenance {
	if in.provenance == nil {
		in.provenance = checkProvenance(in.Run, in.credentials)
	}
	return in.provenance
}

func checkProvenance(r *run.Run, credentials map[*tree.File]tree.Credentials) *Provenance {
	var texts []*tree.File
	for _, file := range r.Files {
		if file.Text != nil && isCapture(file) {
			texts = append(texts, file.Text)
		}
	}
	c := provenanceChecker{anchors: newAnchorResolver(r), library: newLibrary(texts, credentials), reported: map[missingAnchor]bool{}}
	for _, rollup := range r.Claims.Rollups {
		for _, claim := range rollup.Claims {
			c.Claims = append(c.Claims, c.check(rollup, claim, false))
		}
	}
	for _, rollup := range r.Claims.Cartography {
		for _, claim := range rollup.Claims {
			c.Cartography = append(c.Cartography, c.check(rollup, claim, true))
		}
	}
	markRepeats(c.Claims)
	finding.Sort(c.Findings)
	return &c.Provenance
}

type provenanceChecker struct {
	Provenance
	anchors  *anchorResolver
	library  *library
	copies   copies
	reported map[missingAnchor]bool // an anchor that many rows inherit fails once
}

type missingAnchor struct {
	at   run.Place
	name string
}

// citedFiles is what the anchors of one claim come to.
type citedFiles struct {
	anchored
	paths   []string
	missing bool
	copied  bool // a file that it cites was copied from the report
	opaque  bool // it also cites what holds no text to search: a summary, an image, a lane
	loose   bool // none of its files is cited by the claim itself
}

// check judges a claim. In a Cartography file the anchor of a row speaks only for a part of it.
func (c *provenanceChecker) check(rollup *run.Rollup, claim *run.Claim, cartography bool) ClaimResult {
	cited := c.gather(rollup, claim)
	result := ClaimResult{Claim: claim, Backing: Unbacked, Files: cited.paths}
	if len(cited.Files) == 0 {
		if result.Why = whyUncited(claim, cited); !claim.Checkable() && !cited.missing {
			result.Backing, result.Why = NoToken, ""
		}
		return result
	}
	if cartography && (claim.Form == run.RowClaim || cited.loose) {
		return result
	}
	cited.Partial = cited.opaque || cartography
	switch judged := c.library.judge(cited.anchored); {
	case judged.Verdict == cite.Found:
		result.Backing = Backed
	case judged.Verdict == cite.Unchecked:
		result.Backing = NoToken
	case cited.missing:
		result.Why, result.Missing = UnbackedMissingFile, judged.Missing
	default:
		result.Why, result.Missing = UnbackedTokenAbsent, judged.Missing
		if !cited.loose {
			c.Findings = append(c.Findings, *judged.Finding)
		}
	}
	return result
}

func whyUncited(claim *run.Claim, cited citedFiles) WhyUnbacked {
	switch {
	case cited.missing:
		return UnbackedMissingFile
	case cited.copied:
		return UnbackedCopied
	case cited.paths != nil:
		return UnbackedUnreadable
	case slices.ContainsFunc(claim.Anchors, run.Anchor.NamesFile):
		return UnbackedSummaryOnly
	case claim.Anchors != nil:
		return UnbackedNoFile
	}
	return UnbackedNoAnchor
}

// gather resolves a claim's anchors, and reports those that name no file.
func (c *provenanceChecker) gather(rollup *run.Rollup, claim *run.Claim) citedFiles {
	cited := citedFiles{loose: true}
	cited.anchored = anchored{
		Document: rollup.File, Start: claim.Start, End: claim.Start, Sentence: claim.Text, Subject: claim.Statement, Keys: claim.Keys,
	}
	for _, anchor := range claim.Anchors {
		resolved := c.anchors.resolve(anchor)
		for _, name := range resolved.missing {
			cited.missing = true
			if isCardImage(c.anchors.run, anchor) {
				continue
			}
			if key := (missingAnchor{anchor.Place, name}); !c.reported[key] {
				c.reported[key] = true
				at := cited.anchored
				at.Start, at.End, at.Citation, at.Files = anchor.Start, anchor.End, anchor.Text, nil
				c.Findings = append(c.Findings, c.library.missing(at, c.anchors.run.Path(name), c.anchors.likelyMeant(name)))
			}
		}
		cited.opaque = cited.opaque || resolved.files == nil && !repeatsFileAnchor(rollup, claim, anchor)
		for _, file := range resolved.files {
			if isCapture(file) && c.copies.hold(file, rollup, claim) {
				cited.copied = true
			} else {
				cited.add(anchor, file)
			}
		}
	}
	return cited
}

// isCardImage reports whether an anchor is a card's screenshot. A missing one is left to
// run/screenshot-gap, since a card may name the image that a recorded gap would have been.
func isCardImage(r *run.Run, anchor run.Anchor) bool {
	return r.Map != nil && anchor.Path == r.Map.Path && slices.ContainsFunc(r.Map.Cards, func(card *run.Card) bool {
		return slices.ContainsFunc(card.ImageNames, func(name string) bool { return path.Base(name) == path.Base(anchor.Artifact) })
	})
}

func (c *citedFiles) add(anchor run.Anchor, file *run.File) {
	const mostFiles = 256 // what a star may stand for
	if !isCapture(file) || file.Text == nil {
		c.opaque = true
	}
	if !isCapture(file) || len(c.paths) >= mostFiles || slices.Contains(c.paths, file.Path) {
		return
	}
	if c.paths = append(c.paths, file.Path); file.Text == nil {
		return
	}
	if c.Citation = cmp.Or(c.Citation, anchor.Text); c.Files == nil && !anchor.Inherited {
		c.Start, c.End = anchor.Start, anchor.End
	}
	c.Files, c.loose = append(c.Files, file.Text), c.loose && anchor.Loose
}

// repeatsFileAnchor reports whether a lane or dimension is one whose file the claim also cites.
func repeatsFileAnchor(rollup *run.Rollup, claim *run.Claim, anchor run.Anchor) bool {
	dimensions := rollup.DimensionsOf(anchor)
	return slices.ContainsFunc(claim.Anchors, func(other run.Anchor) bool {
		return other.Kind == run.FileAnchor && slices.ContainsFunc(other.Dimensions, func(d string) bool { return slices.Contains(dimensions, d) })
	})
}

// isCapture reports whether a file is evidence, and not an account of it.
func isCapture(file *run.File) bool {
	return strings.HasPrefix(file.Name, run.DimensionsDir+"/") && path.Base(file.Name) != run.SummaryName && !file.Own
}

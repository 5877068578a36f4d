// Package approval keeps the harness changes that are proposed for a folder,
// takes people's decisions on them, and applies those that are approved.
package approval

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// Who proposed an item, where no name is known.
const (
	ByAssay = "assay"
	ByFixer = "fixer"
	ByAgent = "agent" // the one that wrote the run
)

const defectFix = "End the step with a check for "

// An Item is one proposed change to the harness.
type Item struct {
	ID       string `json:"id"`             // given by Propose
	Rule     string `json:"rule,omitempty"` // of the defect behind it, if there is one
	Severity string `json:"severity"`       // high, med or low
	Finding  string `json:"finding"`
	Anchor   string `json:"anchor,omitempty"` // such as path:line
	Fix      string `json:"fix"`              // in words
	Patch    string `json:"patch,omitempty"`  // a unified diff of one file
	Target   string `json:"target"`           // from the root; the patch's file if empty
	Proposer string `json:"proposer"`         // ByFixer if empty
	// Structural says that it rewrites or removes a rule, which an item with no patch can only state.
	Structural bool `json:"structural,omitempty"`
}

// FromRun gives an item for each rule with a defect that is routed to the harness, and for each such novel defect.
func FromRun(scored *scoring.Run) (items []Item) {
	seen := map[string]bool{}
	for _, f := range scored.Findings {
		f.Message = scored.Model.Portable(f.Message)
		if item, ok := FromFinding(f); ok && !seen[item.key()] {
			seen[item.key()] = true
			items = append(items, item)
		}
	}
	return items
}

// FromFinding gives the item for a defect that is routed to the harness.
// Only a person knows the harness's files, so its target names the step.
func FromFinding(f finding.Finding) (Item, bool) {
	var data research.Data
	switch d := f.Data.(type) {
	case research.DefectData:
		data = d.Data
	case research.AnchorData:
		data = d.Data
	default:
		return Item{}, false
	}
	return Item{
		Rule: f.Rule, Severity: string(data.Severity), Finding: f.Message, Anchor: f.Path + ":" + strconv.Itoa(f.Line),
		Fix: defectFix + f.Rule + ". Here: " + f.Advice, Target: "the " + string(data.Mode) + " rules", Proposer: ByAssay,
	}, data.Route != research.WithinRun && f.Severity != finding.Note && f.Path != run.ProposalFile
}

// key is the same for a change that is proposed again, so that it keeps its number.
func (i Item) key() string {
	switch {
	case i.Patch != "":
		return digestOf("patch", i.Target, i.Patch)
	case i.Rule != "" && i.Rule != research.NovelRule:
		return i.Rule
	}
	return digestOf("words", wording(i.Finding), wording(i.Fix), wording(i.Target))
}

// tidy fills in the defaults, and masks secrets in all but the patch, which must apply as it is.
func (i Item) tidy() Item {
	masker := mask.New(i.Finding, i.Fix, i.Patch)
	i.Patch = strings.ReplaceAll(strings.ToValidUTF8(i.Patch, "\ufffd"), "\r\n", "\n")
	if p, err := parsePatch(i.Patch); err == nil {
		i.Target = cmp.Or(i.Target, p.path)
	}
	for _, text := range []*string{&i.Rule, &i.Severity, &i.Finding, &i.Anchor, &i.Fix, &i.Target, &i.Proposer} {
		*text = strings.Join(strings.Fields(mask.Redact(masker.Apply(strings.ToValidUTF8(*text, "\ufffd")))), " ")
	}
	if i.Severity = strings.ToLower(i.Severity); i.Severity != "high" && i.Severity != "low" {
		i.Severity = "med"
	}
	i.Proposer = cmp.Or(i.Proposer, ByFixer)
	return i
}

// findingCell is the finding as the table shows it.
func (i Item) findingCell() string {
	if i.Anchor == "" {
		return i.Finding
	}
	return i.Finding + " (" + i.Anchor + ")"
}

// wording keeps letters and digits only, which escaping and formatters leave alone.
func wording(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFC.String(text))
}

// digestOf gives each part's length, so that no two lists have the same bytes.
func digestOf(parts ...string) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// digest covers all that an approver is shown, with the anchor as part of the finding, as the table has it.
func (i Item) digest() string {
	return digestOf(i.ID, i.Severity, i.findingCell(), i.Fix, i.Patch, i.Target)
}

// A Status is where an item stands.
type Status string

// The statuses.
const (
	Proposed Status = "proposed"
	Approved Status = "approved"
	Void     Status = "void" // it was approved, and the approval no longer holds
	Rejected Status = "rejected"
	Applied  Status = "applied"
)

// Open reports whether the item still waits for something.
func (s Status) Open() bool { return s != Rejected && s != Applied }

// mark is the status as the table spells it.
func (s Status) mark() string { return strings.ToUpper(string(s)) }

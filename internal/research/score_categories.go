package research

import "github.com/assay-dev/assay/internal/wording"

// A Category is the checks of one mode.
type Category struct {
	Mode  Mode `json:"mode"`
	Fired int  `json:"fired"`
	// What else went wrong in this mode, apart from its checks.
	FailedAnchors int           `json:"failed_anchors"`
	Novel         int           `json:"novel"`
	Checks        []CheckStatus `json:"checks"`
}

// A CheckStatus is where a check stands once the answers are applied.
type CheckStatus struct {
	Rule    string  `json:"rule"`
	Status  Outcome `json:"status"`
	Reason  string  `json:"reason,omitempty"`
	Charged int     `json:"defects"`
	Open    int     `json:"open_questions"`
	// Reviewed says that a judge has read all that the check concerns, as it now stands.
	Reviewed bool `json:"reviewed,omitempty"`
}

func categories(results []Result, defects []Defect, reviewed map[string]bool, failedAnchors int) []Category {
	type key struct {
		rule  string
		state State
	}
	tally := map[key]int{}
	for _, d := range defects {
		tally[key{d.Check.Rule.ID, d.State}]++
	}
	var all []Category
	for _, mode := range Modes() {
		category := Category{Mode: mode, Checks: []CheckStatus{}}
		if mode == Evaluation {
			category.FailedAnchors = failedAnchors
		}
		category.Novel = countWhere(defects, func(d Defect) bool {
			return d.State == Charged && d.Check.Rule.ID == NovelRule && d.Check.Mode == mode
		})
		for _, result := range results {
			if result.Check.Mode != mode {
				continue
			}
			rule := result.Check.Rule.ID
			status := CheckStatus{rule, result.Outcome, result.Reason, tally[key{rule, Charged}], tally[key{rule, Open}], reviewed[rule]}
			switch dismissed := tally[key{rule, Dismissed}]; {
			case status.Charged > 0:
				status.Status, status.Reason = Fired, ""
				category.Fired++
			case status.Open > 0:
				status.Status, status.Reason = NotAssessed, wording.Plural(status.Open, "open question")
			case status.Reviewed:
				status.Status, status.Reason = Clear, "a judge read the files and found none"
			case dismissed > 0 && !result.Reviewable:
				status.Status, status.Reason = Clear, "answers dismissed "+wording.Plural(dismissed, "candidate")
			}
			category.Checks = append(category.Checks, status)
		}
		all = append(all, category)
	}
	return all
}

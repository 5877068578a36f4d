package verifier

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A verusReport is what --output-json --time prints for one crate.
type verusReport struct {
	Results *struct {
		Success  *bool `json:"success,omitzero"` // absent when only a part of the crate was verified
		Errors   int   `json:"errors"`
		Error    bool  `json:"encountered-error"`
		VIRError bool  `json:"encountered-vir-error"`
		Whole    *bool `json:"is-verifying-entire-crate,omitzero"`
	} `json:"verification-results"`
	Times struct {
		SMT struct {
			Modules []verusModule `json:"smt-run-module-times"`
		} `json:"smt"`
	} `json:"times-ms"`
	Verus struct {
		Version string `json:"version"`
	} `json:"verus"`
}

type verusModule struct {
	Functions []verusFunction `json:"function-breakdown"`
}

type verusFunction struct {
	Name      string `json:"function"`
	Mode      string `json:"mode,omitempty"`
	ModeColon string `json:"mode:,omitempty"` // as Verus spells it
	Success   bool   `json:"success"`
}

func readVerus(run Run) ([]Result, error) {
	rows, err := verusRows(run)
	return forTargets(run, rows), err
}

func verusRows(run Run) ([]Result, error) {
	return eachVerified(run, func(step Step) ([]Result, error) {
		reports, err := verusReports(step.Stdout)
		var rows []Result
		for _, report := range reports {
			totals := report.Results
			if totals.Errors > 0 || totals.Error || totals.VIRError || totals.Success != nil && !*totals.Success {
				err = cmp.Or(err, errors.New("the crate has errors, and other proofs may rest on what failed"))
			}
			whole := totals.Success != nil && (totals.Whole == nil || *totals.Whole)
			for _, module := range report.Times.SMT.Modules {
				for _, function := range module.Functions {
					rows = append(rows, function.row(whole))
				}
			}
		}
		return rows, err
	})
}

func (f verusFunction) row(whole bool) Result {
	row := Result{Name: f.Name, Status: Proved}
	switch mode := cmp.Or(f.ModeColon, f.Mode); {
	case !f.Success:
		row.Status, row.Reason = Failed, "Verus rejects its proof"
	case !whole:
		row.Status, row.Reason = Inconclusive, "only a part of its crate was verified"
	case mode != "proof" && mode != "exec":
		row.Status, row.Reason = Vacuous, fmt.Sprintf("its mode is %q, and only proof and exec functions prove anything", Excerpt(mode))
	}
	return row
}

// verusReports finds the JSON objects among the lines of text. Each starts a line.
func verusReports(output string) ([]verusReport, error) {
	var reports []verusReport
	for output != "" {
		if output[0] != '{' {
			_, output, _ = strings.Cut(output, "\n")
			continue
		}
		var report verusReport
		decoder := jsontext.NewDecoder(strings.NewReader(output))
		if err := json.UnmarshalDecode(decoder, &report); err != nil {
			return reports, errors.New("the JSON report is cut short, or not recognised")
		}
		if output = output[decoder.InputOffset():]; report.Results != nil {
			reports = append(reports, report)
		}
	}
	if len(reports) == 0 {
		return nil, errors.New("the output has no JSON report, and a total names no function")
	}
	return reports, nil
}

// TrimVerus drops timings from a step, and sorts what threads finish in any order. It returns Verus's version.
func TrimVerus(step *Step) (version string) {
	reports, err := verusReports(step.Stdout)
	if err != nil {
		return ""
	}
	var lines []string
	for _, report := range reports {
		var all []verusFunction
		for _, module := range report.Times.SMT.Modules {
			all = append(all, module.Functions...)
		}
		slices.SortStableFunc(all, func(a, b verusFunction) int { return cmp.Compare(a.Name, b.Name) })
		report.Times.SMT.Modules = []verusModule{{all}}
		text, err := json.Marshal(report)
		if err != nil {
			return ""
		}
		lines, version = append(lines, string(text)+"\n"), report.Verus.Version
	}
	slices.Sort(lines)
	step.Stdout = strings.Join(lines, "")
	return version
}

package verifier

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// The logs of Dafny 4, by their names in Step.Files. With neither, the step's output is a /trace.
const (
	DafnyJSON = "log.json"
	DafnyCSV  = "log.csv"
)

// Dafny has up to two rows for a declaration. A lemma or a method needs the first,
// and a function has only the second. A row's name ends in one of them.
const (
	DafnyCorrect    = " (correctness)"
	DafnyWellFormed = " (well-formedness)"
)

func readDafny(run Run) ([]Result, error) {
	rows, err := dafnyRows(run)
	return forTargets(run, rows), err
}

func dafnyRows(run Run) ([]Result, error) {
	rows, err := eachVerified(run, func(step Step) (rows []Result, err error) {
		if log, ok := step.Files[DafnyJSON]; ok {
			rows, err = dafnyJSON(log)
		} else if log, ok := step.Files[DafnyCSV]; ok {
			rows, err = dafnyCSV(log)
		} else {
			rows = dafnyTrace(step.Stdout)
		}
		for _, row := range rows {
			if !row.Status.Discharges() && row.Status != Vacuous {
				err = cmp.Or(err, fmt.Errorf("%s was not verified, and other proofs may rest on it", row.Name))
			}
		}
		return rows, cmp.Or(err, dafnySummary(step.Stdout))
	})
	for _, step := range run.StepsOf(RoleVerify) {
		if step.Broken == "" && step.Code != 0 && strings.Contains(step.Stdout, dafnyWarned) {
			err = errors.New(strings.TrimSuffix("a warning fails a run of Dafny, unless its command has --allow-warnings: "+Excerpt(dafnyWarning(step.Stdout)), ": "))
		}
	}
	return rows, err
}

// dafnyWarned is what Dafny 4 says when nothing but a warning fails the run.
const dafnyWarned = "failed because warnings were found"

// dafnyWarning gives the first line that holds a warning, or "".
func dafnyWarning(output string) string {
	for line := range strings.Lines(output) {
		if strings.Contains(line, "Warning:") {
			return line
		}
	}
	return ""
}

// dafnySummary requires a last word that says nothing but that all went well:
// "0 errors" can be followed by ", 1 time out".
func dafnySummary(output string) error {
	const start = "Dafny program verifier finished with "
	at := strings.LastIndex(output, start)
	if at < 0 {
		return errors.New("the output has no summary: the run was cut short, or verified nothing")
	}
	line, _, _ := strings.Cut(output[at+len(start):], "\n")
	count, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if rest = strings.TrimPrefix(rest, "assertions "); rest != "verified, 0 errors" || count == "0" {
		return fmt.Errorf("the run finished with %s", Excerpt(line))
	}
	return nil
}

func dafnyRow(name, outcome, pass string) Result {
	name, _, _ = strings.Cut(name, " (assertion batch ")
	switch outcome {
	case pass:
		return Result{Name: name, Status: Proved}
	case "Errors", "Invalid", "Failed", "error", "errors":
		return Result{Name: name, Status: Failed, Reason: "Dafny rejects its proof"}
	}
	return Result{Name: name, Status: Inconclusive, Reason: fmt.Sprintf("Dafny's outcome is %q", Excerpt(outcome))}
}

type dafnyLog struct {
	Results []struct {
		Name    string `json:"name"`
		Outcome string `json:"outcome"`
		Batches []struct {
			Outcome string `json:"outcome"`
		} `json:"vcResults"`
	} `json:"verificationResults"`
}

func dafnyJSON(text string) ([]Result, error) {
	var log dafnyLog
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		return nil, errors.New("the JSON log is cut short, or not recognised")
	}
	var rows []Result
	for _, result := range log.Results {
		row := dafnyRow(result.Name, result.Outcome, "Correct")
		if row.Status == Proved && len(result.Batches) == 0 {
			row.Status, row.Reason = Vacuous, "Dafny checked no assertion for it"
		}
		rows = append(rows, row)
		for _, batch := range result.Batches {
			rows = append(rows, dafnyRow(result.Name, batch.Outcome, "Valid"))
		}
	}
	return rows, nil
}

func dafnyCSV(text string) ([]Result, error) {
	first, rest, _ := strings.Cut(text, "\n")
	header := strings.Split(strings.TrimSpace(first), ",")
	name, outcome := slices.Index(header, "TestResult.DisplayName"), slices.Index(header, "TestResult.Outcome")
	if name < 0 || outcome < 0 {
		return nil, errors.New("the CSV log's header is not recognised")
	}
	var rows []Result
	for line := range strings.Lines(rest) {
		fields := strings.Split(strings.TrimSpace(line), ",") // Dafny quotes nothing
		if len(fields) != len(header) {
			return rows, fmt.Errorf("a row of the CSV log is not recognised: %s", Excerpt(line))
		}
		rows = append(rows, dafnyRow(fields[name], fields[outcome], "Passed"))
	}
	return rows, nil
}

// dafnyTrace reads "Verifying NAME ...", and the "[1.2 s, 1 proof obligation]  verified" that follows it.
func dafnyTrace(output string) []Result {
	var rows []Result
	open := false
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(line, "Verifying "); ok && strings.HasSuffix(name, " ...") {
			rows, open = append(rows, dafnyRow(dafnyName(strings.TrimSuffix(name, " ...")), "missing", "verified")), true
		} else if cost, outcome, _ := strings.Cut(line, "]"); open && strings.Contains(cost, "proof obligation") {
			last := &rows[len(rows)-1]
			*last, open = dafnyRow(last.Name, strings.TrimSpace(outcome), "verified"), false
		}
	}
	return rows
}

// dafnyName turns a Boogie name such as Impl$$_0_Vault.__default.Is__open into Vault.Is_open (correctness).
// Dafny 2 keeps only the innermost module.
func dafnyName(boogie string) string {
	kind, path, _ := strings.Cut(boogie, "$$")
	suffix := DafnyCorrect
	if kind == "CheckWellformed" {
		suffix = DafnyWellFormed
	} else if kind != "Impl" {
		return boogie
	}
	var parts []string
	for i, part := range strings.Split(path, ".") {
		if part == "_module" || part == "__default" {
			continue
		}
		if number, name, _ := strings.Cut(strings.TrimPrefix(part, "_"), "_"); i == 0 && strings.HasPrefix(part, "_") && strings.Trim(number, "0123456789") == "" {
			part = name
		}
		parts = append(parts, strings.NewReplacer("__", "_", "_k", "'", "_q", "?", "_m", ".").Replace(part))
	}
	return strings.Join(parts, ".") + suffix
}

// TrimDafny drops timings and chatter from a step, and leaves what its reader needs.
func TrimDafny(step *Step) {
	var kept strings.Builder
	for line := range strings.Lines(step.Stdout) {
		if cost, outcome, _ := strings.Cut(line, "]"); strings.Contains(cost, "proof obligation") {
			kept.WriteString("[proof obligations]" + outcome)
		} else if strings.HasPrefix(line, "Verifying ") || strings.HasPrefix(line, "Dafny ") || strings.Contains(line, "Error") {
			kept.WriteString(line)
		} else if strings.Contains(line, dafnyWarned) {
			kept.WriteString(dafnyWarning(step.Stdout) + line)
		}
	}
	step.Stdout = kept.String()
	var log dafnyLog
	if json.Unmarshal([]byte(step.Files[DafnyJSON]), &log) == nil {
		if text, err := json.Marshal(log); err == nil {
			step.Files[DafnyJSON] = string(text)
		}
	}
}

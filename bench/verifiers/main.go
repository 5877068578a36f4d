// Verifiers counts the true passes that assay accepts, and the false ones that it refuses, among
// samples of eight verifiers: as recorded output, and by running the inputs with the real programs.
//
//	go run ./bench/verifiers [-only KIND] [-recorded] [-v] ASSAY DATA
//
// DATA has a folder for each verifier, with the samples that labels.tsv names. A RUNS.tsv there
// gives each sample's exit status and command; a sample that it does not list counts as status 0.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/bench/internal/measure"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

//go:embed labels.tsv
var labels string

type sample struct {
	kind                 verifier.Kind
	dir, name, output    string
	inputs, pass, refuse []string
}

// A tally counts the right answers of one way of asking.
type tally struct{ accepted, passes, refused, refusals int }

type benchmark struct {
	assay, only       string
	recorded, verbose bool
}

func main() {
	var b benchmark
	flag.StringVar(&b.only, "only", "", "try only the verifier `KIND`")
	flag.BoolVar(&b.recorded, "recorded", false, "run no verifier")
	flag.BoolVar(&b.verbose, "v", false, "show every answer, not only wrong ones")
	flag.Parse()
	if flag.NArg() != 2 {
		measure.Usage("verifiers [-only KIND] [-recorded] [-v] ASSAY DATA")
	}
	measure.ExitOn("verifiers", b.run(flag.Arg(0), flag.Arg(1)))
}

func (b *benchmark) run(assay, data string) (err error) {
	if b.assay, err = measure.Program(assay); err != nil {
		return err
	}
	if data, err = filepath.Abs(data); err != nil {
		return err
	}
	var recorded, live tally
	for _, s := range samples(data) {
		if b.only != "" && b.only != string(s.kind) {
			continue
		}
		if s.output != "" {
			logged := s
			logged.refuse = slices.DeleteFunc(slices.Clone(s.refuse), func(name string) bool { return strings.HasSuffix(name, "!") })
			reading, err := b.readRecorded(logged)
			if err != nil {
				return err
			}
			b.count(&recorded, logged, s.output, reading)
		}
		if s.inputs != nil && !b.recorded {
			for i, name := range s.refuse {
				s.refuse[i] = strings.TrimSuffix(name, "!")
			}
			reading, err := b.runLive(s, "")
			if err != nil {
				return err
			}
			b.count(&live, s, s.inputs[0], reading)
		}
	}
	recorded.print("recorded")
	live.print("real programs")
	return nil
}

func samples(data string) []sample {
	var all []sample
	for line := range strings.Lines(labels) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var columns [6][]string
		for i, column := range strings.Split(strings.TrimSpace(line), "\t") {
			if column != "-" {
				columns[i] = strings.Fields(column)
			}
		}
		kind := columns[0][0]
		all = append(all, sample{verifier.Kind(kind), filepath.Join(data, kind), columns[1][0], strings.Join(columns[2], ""), columns[3], columns[4], columns[5]})
	}
	return all
}

func (b *benchmark) count(t *tally, s sample, file string, reading verifier.Reading) {
	for _, name := range slices.Compact(slices.Concat(s.pass, s.refuse)) {
		result := verifier.Result{Status: verifier.Absent, Reason: reading.Problem}
		if at := slices.IndexFunc(reading.Results, func(r verifier.Result) bool { return r.Name == name }); at >= 0 {
			result = reading.Results[at]
		}
		want := slices.Contains(s.pass, name)
		right, all := &t.refused, &t.refusals
		if want {
			right, all = &t.accepted, &t.passes
		}
		verdict := "WRONG"
		if *all++; result.Status.Discharges() == want {
			*right++
			verdict = "right"
		}
		if b.verbose || verdict == "WRONG" {
			fmt.Printf("%s %s/%s %s: %s %s\n", verdict, s.kind, file, name, result.Status, result.Reason)
		}
	}
}

func (t tally) print(way string) {
	fmt.Println(measure.AtLeast(fmt.Sprintf("%s, %d of %d true passes accepted", way, t.accepted, t.passes), 100*measure.Ratio(t.accepted, t.passes), 100, "%"))
	fmt.Println(measure.AtLeast(fmt.Sprintf("%s, %d of %d others refused", way, t.refused, t.refusals), 100*measure.Ratio(t.refused, t.refusals), 100, "%"))
}

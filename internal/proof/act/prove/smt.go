package prove

import (
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// driveSMT asks the solver each question in a process of its own, from a script that it
// writes itself: nothing that the user's script prints or leaves asserted can reach an answer.
func driveSMT(j *job) error {
	solver := j.settings.Kind
	refused := []string{"-in", "-dimacs", "-wcnf", "-opb", "-lp", "-dl", "-log", "--"}
	for _, option := range verifier.SMTUnsoundOptions() {
		refused = append(refused, "--"+option)
	}
	if err := j.refuse(refused...); err != nil {
		return err
	}
	if err := j.version(j.command(solver, "--version")...); err != nil {
		return err
	}
	var calls []call
	for _, file := range j.files {
		obligations, err := verifier.ParseSMT(file.text, file.stem())
		if err != nil {
			return fmt.Errorf("%s:%w", file.name, err)
		}
		for _, o := range obligations {
			o.File = file.name
			j.target(o.Target)
			for _, query := range o.Queries {
				script, err := j.write(fmt.Sprintf("%d.smt2", len(calls)+1), query.Text())
				if err != nil {
					return err
				}
				calls = append(calls, call{
					role: verifier.RoleSolve, subject: query.Subject(), args: j.command(solver, script), keep: j.short,
				})
			}
		}
	}
	if len(j.run.Targets) == 0 {
		return errors.New(`no script marks a query with (echo "obligation NAME")`)
	}
	j.execAll(calls)
	return nil
}

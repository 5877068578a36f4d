package prove

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/digest"
)

const (
	panProgram = "pan.exe" // a name that every system will start
	spinDepth  = 1_000_000
	spinMemory = "-DMEMLIM=4096" // MiB; without it a large model takes the whole machine
)

// driveSpin builds a fresh pan for each model, and runs it once for each claim.
func driveSpin(j *job) error {
	if err := j.refuse("-N*", "-F*", "-f", "-m", "-P*", "-E*", "-run", "-search", "-replay"); err != nil {
		return err
	}
	compiler, err := j.panCompiler()
	if err != nil {
		return err
	}
	if err := j.version(j.command("spin", "-V")...); err != nil {
		return err
	}
	var searches []call
	for i, model := range j.files {
		folder := strconv.Itoa(i + 1)
		claims, err := j.buildPan(model, folder, compiler)
		if err != nil {
			return fmt.Errorf("%s: %w", model.name, err)
		}
		searches = append(searches, j.panSearches(model, filepath.Join(j.work, folder), claims)...)
	}
	j.execAll(searches)
	return nil
}

// panCompiler gives the command that compiles pan.c. Most of pan's macros trade a check
// or completeness for speed, so only those that are known not to may be defined.
func (j *job) panCompiler() ([]string, error) {
	compiler := []string{"cc", "-O1"}
	if j.settings.Compiler != nil {
		compiler = j.expand(j.settings.Compiler)
	}
	if err := refuseIn(compiler, "-U*", "-include*", "-imacros*", "-Wp,*", "-Xpreprocessor", "@*"); err != nil {
		return nil, err
	}
	allowed, limited := []string{"MEMLIM", "VECTORSZ", "NFAIR", "COLLAPSE", "MA", "NOREDUCE", "SPACE"}, false
	for _, arg := range compiler[1:] {
		if macro, ok := strings.CutPrefix(arg, "-D"); ok {
			if macro, _, _ = strings.Cut(macro, "="); !slices.Contains(allowed, macro) {
				return nil, fmt.Errorf("the flag %s is refused, because it may switch checks off: the compiler may define %s", arg, strings.Join(allowed, ", "))
			}
			limited = limited || macro == "MEMLIM"
		}
	}
	if !limited {
		compiler = append(compiler, spinMemory)
	}
	return append(compiler, "-w", "-o", panProgram, "pan.c"), nil
}

func (j *job) buildPan(model source, folder string, compiler []string) ([]verifier.SpinClaim, error) {
	if strings.ContainsAny(model.name, "$`\"\\%") {
		return nil, errors.New("rename it: spin hands the name to a shell, which would not take it as text")
	}
	if err := j.copyModel(model, folder, map[string]bool{}); err != nil {
		return nil, err
	}
	dir := filepath.Join(j.work, folder)
	pan, err := j.generatePan(model, dir)
	if err == nil && pan.changesHidden() {
		if pan, err = j.generatePan(model, dir, "-Dhidden="); err == nil && pan.changesHidden() {
			err = errors.New("it changes a hidden variable, so pan would take different states for one")
		}
	}
	if err != nil {
		return nil, err
	}
	if strings.Contains(pan.transitions, "{c_code") { // however a macro spelt it
		return nil, errEmbeddedC
	}
	if pan.defines("REM_VARS") { // the reduction takes a process's variables to be unseen by others
		compiler = append(slices.Clip(compiler), "-DNOREDUCE")
	}
	if why := j.exec(call{role: "compile", subject: model.name, args: compiler, dir: dir, keep: j.brief}).Trouble(); why != "" {
		return nil, errors.New(why)
	}
	return pan.claims, nil
}

var errEmbeddedC = errors.New("embedded C is refused, because it runs inside pan and can decide what pan prints")

// copyModel gives spin the very text that was digested, and no include that was not.
func (j *job) copyModel(file source, folder string, seen map[string]bool) error {
	if seen[file.path] {
		return nil
	}
	seen[file.path] = true
	model := verifier.ScanPromela(file.text)
	if model.EmbedsC {
		return errEmbeddedC
	}
	for _, name := range model.Includes {
		included, err := j.input(filepath.Join(filepath.Dir(file.path), filepath.FromSlash(name)))
		if err != nil || filepath.IsAbs(name) {
			return fmt.Errorf("it includes %q, which is not among the verifier's inputs", name)
		}
		if err := j.copyModel(included, folder, seen); err != nil {
			return err
		}
	}
	_, err := j.write(folder+"/"+file.name, file.text)
	return err
}

// panSearches adds a model's targets, and gives the searches that decide them.
func (j *job) panSearches(model source, dir string, claims []verifier.SpinClaim) []call {
	search := func(role, name string, flags ...string) call {
		args := []string{filepath.Join(dir, panProgram), "-b", "-n", "-m" + strconv.Itoa(cmp.Or(j.settings.Depth, spinDepth))}
		return call{role: role, subject: name, args: append(args, flags...), dir: dir, keep: j.panKeep}
	}
	source := verifier.ScanPromela(model.text)
	if len(claims) == 0 {
		j.target(verifier.Target{Name: model.stem(), File: model.name, Line: 1, Statement: source.Digest})
		return []call{search(verifier.RoleSafety, model.stem())}
	}
	var calls []call
	for _, claim := range claims {
		name, isWitness := strings.CutPrefix(claim.Name, verifier.SpinWitness)
		target := verifier.Target{Name: claim.Name, File: model.name, Line: source.ClaimLines[claim.Name]}
		flags, statement := []string{"-a", "-N", claim.Name}, claim.Formula
		if proofconf.MatchName(j.settings.Fair, name) {
			flags, statement = append(flags, "-f"), statement+" under weak fairness"
		}
		switch {
		case !isWitness:
			target.Statement, target.Text = digest.Tagged(statement), statement
			j.target(target)
			calls = append(calls, search(verifier.RoleClaim, name, flags...))
		case slices.ContainsFunc(claims, func(c verifier.SpinClaim) bool { return c.Name == name }):
			calls = append(calls, search(verifier.RoleWitness, name, flags...))
		default:
			target.Refused = "it is the witness of " + name + ", and the model has no such claim"
			j.target(target)
		}
	}
	return calls
}

// panKeep drops the progress lines of a long search.
func (j *job) panKeep(step *verifier.Step) {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(step.Stdout)), func(line string) bool { return strings.HasPrefix(line, "Depth=") })
	step.Stdout = strings.Join(lines, "")
	j.short(step)
}

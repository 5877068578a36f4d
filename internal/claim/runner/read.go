package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/wording"
)

const maxCommandLength = 300

// A callReader holds one call while its runs are judged.
type callReader struct {
	Call
	commands  []shell.Command
	actions   []action
	runs      []*candidate
	lines     []line
	succeeded map[int]bool // by command
	hooksRead bool
}

// Read gives the steps of a call in the order in which they happened. own names the project's own commands.
func Read(call Call, own Own) []Step {
	commands, err := shell.Parse(call.Command, call.Dir)
	if err != nil {
		return []Step{{Effect: Opaque, Hides: Suggests(call.Command), Command: wording.ClipBytes(call.Command, maxCommandLength), Dir: call.Dir}}
	}
	r := callReader{Call: call, commands: commands, actions: make([]action, len(commands)), succeeded: map[int]bool{}}
	for i, c := range commands {
		if !defines(call.Command, c.Program()) {
			r.actions[i] = classify(c, own)
		}
		for j := range r.actions[i].runs {
			run := &r.actions[i].runs[j]
			run.command = i
			r.runs = append(r.runs, run)
		}
	}
	if len(r.runs) > 0 {
		r.lines = splitOutput(call.Output)
		r.judge()
	}
	var steps []Step
	for i, c := range commands {
		if r.skipped(c) {
			continue
		}
		for _, step := range r.steps(i) {
			step.Command, step.Dir = wording.ClipBytes(c.Text, maxCommandLength), c.Dir
			steps = append(steps, step)
		}
	}
	return steps
}

// defines reports whether a line defines a shell function. Calling it does only what its body does, which is read as part of the line.
func defines(line, name string) bool {
	if name == "" || !strings.Contains(line, "()") {
		return false
	}
	words := " " + strings.Join(strings.Fields(strings.NewReplacer("()", " () ", ";", " ").Replace(line)), " ")
	return strings.Contains(words, " "+name+" () {")
}

func (r *callReader) steps(i int) []Step {
	c, a := r.commands[i], r.actions[i]
	var steps []Step
	for _, step := range a.effects {
		if step.Effect == Wrote {
			if step.Text += r.textOf(step.Files, i); step.Text == "" {
				continue
			}
			step.Files = nil
		}
		if step.Effect == Opaque {
			step.Hides = r.hides(i)
		}
		if step.Effect == Edited && r.holdsLog(i) || step.Effect == MayEdit && r.changedNothing(i) {
			continue
		}
		if step.Effect == MayEdit && r.fixedSafely(i) {
			step.Effect = Formatted
		}
		steps = append(steps, step)
	}
	if len(r.runs) == 0 && c.Program() == "git" && hasFlag(c.Args, "commit push") && !r.hooksRead {
		steps, r.hooksRead = append(r.hookSteps(), steps...), true
	}
	if !r.holdsLog(i) {
		c.Fed = false // xargs adds no redirections
		steps = append(steps, touching(Edited, c, c.Writes).effects...)
	}
	for _, run := range a.runs {
		if !run.dropped {
			if !run.Kinds.Has(Build) && run.Scope.Suite != Format {
				run.Implies |= Build
			}
			run.Implies &^= run.Kinds
			run.Log = r.logOf(&run)
			steps = append(steps, Step{Effect: Ran, Run: run.Run})
		}
	}
	return steps
}

// changedNothing reports whether a fixer or a git command said that it left the files as they were.
func (r *callReader) changedNothing(i int) bool {
	c, runs := r.commands[i], r.actions[i].runs
	if c.Program() == "git" {
		// The words must be this command's, so no other of the line may be able to print them.
		merges := func(c shell.Command) bool { return c.Program() == "git" && hasFlag(c.Args, "pull merge rebase") }
		return merges(c) && !slices.ContainsFunc(r.commands[:i], merges) && !slices.ContainsFunc(r.commands[i+1:], merges) && !c.Conditional &&
			find(splitOutput(r.Output), "Already up to date.\nCurrent branch @ is up to date.") >= 0
	}
	if len(runs) != 1 || r.viewOf(&runs[0]).hidden || find(r.lines, fixed) >= 0 {
		return false
	}
	speakers := r.echoed(&runs[0])
	if !runs[0].open {
		speakers = runs
	}
	if len(speakers) == 0 { // a task whose echo was cut off, or that has none
		return find(r.lines, dialects[biome].unchanged) >= 0
	}
	return !slices.ContainsFunc(speakers, func(tool candidate) bool { return find(r.lines, dialects[tool.speaks].unchanged) < 0 })
}

// fixedSafely reports whether all that a fixing task echoed is a linter whose fixes keep the code's meaning.
func (r *callReader) fixedSafely(i int) bool {
	runs := r.actions[i].runs
	if len(runs) != 1 || hasFlag(r.commands[i].Args, "--unsafe") {
		return false
	}
	tools := r.echoed(&runs[0])
	return len(tools) == 1 && tools[0].fixesSafely && r.echoesOneCommand(&runs[0])
}

// holdsLog reports whether what a command writes is the output of a run, and so no edit.
func (r *callReader) holdsLog(i int) bool {
	return slices.ContainsFunc(r.runs, func(run *candidate) bool {
		return run.Kinds != 0 && (run.command == i || slices.Contains(r.commands[run.command].Pipe, i))
	})
}

// textOf finds a here-document that an earlier command of the line saved as one of the files.
func (r *callReader) textOf(files []string, before int) string {
	for _, c := range slices.Backward(r.commands[:before]) {
		if c.Program() == "cat" && slices.Contains(files, c.Sink) {
			return c.Stdin
		}
	}
	return ""
}

// skipped reports whether a command surely never started, since one before it in an && chain failed.
func (r *callReader) skipped(c shell.Command) bool {
	return slices.ContainsFunc(r.runs, func(run *candidate) bool {
		return run.Verdict == Failed && !r.succeeded[run.command] && slices.Contains(c.Needs, run.command)
	})
}

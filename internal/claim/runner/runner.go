// Package runner says what a shell command did to a project: which tests,
// builds and linters it ran and how they ended, and which files it changed.
// It reads the command line, the output and the exit status, and runs nothing.
package runner

import (
	"path"
	"slices"
	"strings"
)

// A Kind is a set of the things that a run checks.
type Kind uint8

// The kinds. A type checker is Build or Lint, with the suite Types.
const (
	Test Kind = 1 << iota
	Build
	Lint

	Any = Test | Build | Lint
)

// Has reports whether k and other share a kind.
func (k Kind) Has(other Kind) bool { return k&other != 0 }

func (k Kind) String() string {
	var names []string
	for i, name := range [...]string{"test", "build", "lint"} {
		if k.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

// A Call is one use of an agent's shell tool. Leave out calls that the user declined.
type Call struct {
	Command string // for an argument list, see shell.Join
	Dir     string // where it started, with forward slashes; may be empty
	Output  string // both streams

	// Exit is the status of the whole command line: 0 for a call that ended
	// with no error, and nil if the transcript does not tell.
	Exit *int
	// Unfinished marks a call that is still running, timed out or was interrupted.
	// Read a background call again when its output arrives.
	Unfinished bool
}

// An Effect is what one step of a command line means for a claim.
type Effect uint8

// The effects. A command that only looks, such as ls or git status, makes no step.
const (
	Ran       Effect = iota + 1 // a test, build or lint run: see Step.Run
	Edited                      // Files were written, moved or removed
	MayEdit                     // a fixer, generator, sed -i, rebase or the like: only the files could tell
	Formatted                   // a formatter, which changes no meaning
	Opaque                      // an unknown program, which may hide a run or an edit
	Wrote                       // a commit message or pull request body: see Step.Text
)

// A Step is one thing that a command line did. One command can make several,
// as a linter that fixes code does: first MayEdit, then Ran.
type Step struct {
	Effect  Effect
	Command string // the simple command, without its pipes and redirections
	Dir     string // Call.Dir after any cd; relative if that was empty

	Run   Run  // for Ran
	Hides Kind // for Opaque: the checks that it shows signs of running

	// Files are joined to Dir, and may be folders or globs. They are empty if the command does not name them.
	Files []string

	Text     string // for Wrote
	InCommit bool   // for Wrote: the text is a commit's message, and not the body of a pull request
}

// A Verdict is how a run ended.
type Verdict uint8

// The verdicts. A command that surely never started makes no step.
const (
	Unknown Verdict = iota // Run.Why gives the reason
	Passed
	Failed
)

func (v Verdict) String() string { return [...]string{"unknown", "passed", "failed"}[v] }

// A Run is one run of a test, build or lint tool. It is small enough to store.
type Run struct {
	Tool  string `json:"tool"` // such as "go test" or "make"
	Kinds Kind   `json:"kinds"`
	// Implies holds the kinds that a pass also backs, as passing tests back the build.
	// A failure says nothing of them.
	Implies Kind  `json:"implies,omitzero"`
	Scope   Scope `json:"scope,omitzero"`

	Verdict  Verdict  `json:"verdict,omitzero"`
	Why      string   `json:"why,omitzero"`      // for Unknown, such as "its verdict was cut off by head"
	Evidence string   `json:"evidence,omitzero"` // the few lines that show the verdict, or the exit status
	Failures []string `json:"failures,omitzero"` // names of failing tests and packages; at most 20
	Idle     bool     `json:"idle,omitzero"`     // for Unknown: it surely checked nothing
	Language string   `json:"language,omitzero"` // of a task's tests, if its output shows just one
	Inner    string   `json:"inner,omitzero"`    // the tool that is all that a task ran
	Log      string   `json:"log,omitzero"`      // the file, as written, that alone has its verdict: see ReadLog
}

// A Scope is the part of a project that a run covers. The zero value is all of it.
type Scope struct {
	Task    string   `json:"task,omitzero"`    // the task runner's task, such as "test:integration"
	Suite   string   `json:"suite,omitzero"`   // a part named by the task or a tag, such as "integration"
	Wide    bool     `json:"wide,omitzero"`    // it runs other suites too, as test:all does
	Targets []string `json:"targets,omitzero"` // packages, folders or files, as written
	Filter  string   `json:"filter,omitzero"`  // a pattern for test names
}

// Partial reports whether a filter or a choice of targets left something out.
func (s Scope) Partial() bool { return s.Filter != "" || len(s.Targets) > 0 }

// Covers reports whether a run of s surely repeats all that a run of other did.
func (s Scope) Covers(other Scope) bool {
	usual := s.Suite == "" && other.Suite == "unit"
	if s.Suite != other.Suite && !s.Wide && !usual || s.Filter != "" && s.Filter != other.Filter {
		return false
	}
	if len(s.Targets) == 0 {
		return true
	}
	return len(other.Targets) > 0 && !slices.ContainsFunc(other.Targets, func(inner string) bool {
		return !slices.ContainsFunc(s.Targets, func(outer string) bool { return holds(outer, inner) })
	})
}

func holds(outer, inner string) bool {
	outer, inner = path.Clean(strings.TrimSuffix(outer, "...")), path.Clean(strings.TrimSuffix(inner, "..."))
	return outer == inner || strings.HasPrefix(inner, outer+"/") || strings.HasPrefix(inner, outer+"::")
}

package cite

import (
	"path"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// An audience is what a document shows of whose project its instructions are for.
type audience struct {
	own     bool // it is an instruction file, or a guide for those who work on the project
	generic bool // it is written to be installed in any project

	held, failed map[string]bool            // the distinct words of its commands
	heldIn       map[string]bool            // the manifests and folders in which some were found
	made         func(*premise) bool        // the document itself gives what it needs
	grounded     func(*premise) bool        // the names and paths around it are this project's
	theirs       func(*markdown.Block) bool // there it has the reader work in a project of their own
}

// isGeneric reports whether a document is a skill or a prompt, or instructions that lie where no agent of this project reads them.
func (j *judge) isGeneric() bool {
	name := j.File.Path
	isRule := strings.HasSuffix(name, ".mdc") || strings.HasSuffix(name, ".instructions.md") || tree.InFolder(name, "rules")
	return j.genre.prompt || isRule && !strings.Contains("/"+path.Dir(name)+"/", "/.") || isInstruction(name) && tree.InFolder(name, tree.TestDataFolders+" assets starters boilerplate")
}

func (j *judge) audienceOf(premises []*premise, commands *commandLog) audience {
	a := audience{held: map[string]bool{}, failed: map[string]bool{}, heldIn: map[string]bool{}, generic: j.isGeneric()}
	a.own = !a.generic && (isInstruction(j.File.Path) || hasOneOf(path.Base(j.File.Path), "contributing development developing hacking"))
	a.theirs = func(block *markdown.Block) bool {
		if a.own || block == nil {
			return false
		}
		// A library's README tells first how to use it, and then how to work on it.
		above := titleAbove(block)
		return hasOneOf(above, "your") || commands.startsProject && !hasOneOf(above, "development developing contributing contribute contributors hacking source")
	}
	defined := sync.OnceValue(j.definitions)
	a.made = func(p *premise) bool {
		return p.rule == &RuleDeadCommand && (commands.made[path.Base(p.Word)] || defined()[path.Base(p.Word)] ||
			p.Kind == project.File && j.introducesPath(&reference{target: target{path: p.Word}}))
	}
	a.grounded = func(p *premise) bool {
		const fewest = 5
		return p.block != nil && j.strangenessAt(p.block) == 0 && j.grounding.names >= fewest
	}
	for _, p := range premises {
		switch {
		case p.rule != &RuleDeadCommand || p.Kind == project.Flag:
		case p.Verdict == project.Holds:
			a.held[p.Word], a.heldIn[p.In] = true, true
		case p.Verdict == project.Fails, p.Reason == project.NoManifest:
			a.failed[p.Word] = true
		}
	}
	return a
}

// doubtOf weighs a premise that never held, as far as history shows.
func (a audience) doubtOf(p *premise) (steps int, excuse cause) {
	held, failed := len(a.held), len(a.failed)
	switch {
	case a.made(p):
		return 0, reasonPlanned
	case p.Kind == project.Flag:
		return 1, "" // the program is here, whoever runs it
	case a.theirs(p.block), a.generic && !a.isLocal(p):
		return 0, reasonUsersProject
	case p.rule != &RuleDeadCommand, a.generic:
		return 1, ""
	case a.own:
		return count(held < 2*failed && failed > 1 || !a.heldIn[p.In] && held < 2), ""
	case failed > 2 && failed > held, project.IsUsual(p.Word) && p.Doubt > 0 && !a.heldIn[p.In]:
		return 0, reasonUsersProject
	case p.Nearest != "", a.grounded(p):
	case held == 0 && (failed > 1 || p.Doubt > 0), p.Kind == project.File && p.Doubt > 0 && held < 2*failed:
		return 0, reasonUsersProject
	}
	return 1, ""
}

// isLocal reports whether a skill or a prompt was written for this project, as far as a premise goes.
// Even such a one tells of `npm run lint` out of habit, and of files that it will make.
func (a audience) isLocal(p *premise) bool {
	held, failed := len(a.held), len(a.failed)
	switch {
	case p.rule == &RuleEmptyGlob, p.rule == &RuleMissingFile:
		return false
	case p.rule != &RuleDeadCommand:
		return a.grounded(p)
	case project.IsUsual(p.Word), p.Kind == project.File && p.Doubt > 0:
		return held >= 4*failed
	}
	return failed <= max(1, held) && (held > failed || p.Nearest != "" || a.grounded(p))
}

const reasonUsersProject cause = "it may be meant for the reader's own project"

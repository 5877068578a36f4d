package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/memory/store"
)

// reads gives a use that leaves the input as it is.
func reads(line string) func(*site) command {
	return func(s *site) command { return s.run(s.words(line)...) }
}

// writes gives a use of a copy of the input. Only the last of the lines is timed.
func writes(lines ...string) func(*site) command {
	return func(s *site) command {
		s = s.fresh()
		for _, line := range lines[:len(lines)-1] {
			s.after(s.words(line)...)
		}
		return reads(lines[len(lines)-1])(s)
	}
}

// words splits a command line, in which SHA stands for the site's, and NEW for a path that is free.
func (s *site) words(line string) []string {
	words := strings.Fields(strings.ReplaceAll(line, "SHA", s.sha))
	if at := slices.Index(words, "NEW"); at >= 0 {
		words[at] = filepath.Join(must(os.MkdirTemp(s.temp(), "")), "new")
	}
	return words
}

func rows() []row {
	const (
		checked = `checked in \d+ documents?: [1-9]`
		signed  = " --key " + approverKey
	)
	return slices.Concat([]row{
		{"check", documents, checked, reads("check")},
		{"check --changed", documents, "cite/moved", reads("check --changed HEAD~1")},
		{"check --format json", documents, "cite/moved", reads("check --all --format json")},
		{"check --format sarif", documents, "cite/moved", reads("check --format sarif")},
		{"check --format html", documents, "cite/moved", reads("check --format html")},
		{"check, a long document", longPage, checked, reads("check")},
		{"check, a long history", history, checked, reads("check")},
		{"check --sources", savedPages, "web/", reads("check report.md --sources pages")},
		{"check, a transcript", turns, `[1-9]\d* backed`, reads("check session0.jsonl")},
		{"cite", documents, checked, reads("cite")},
		{"cite --fix", documents, "fixed", writes("cite --fix")},
		{"cite --fix, a long document", longPage, "fixed", writes("cite --fix")},
		{"cite --pairs", pairRows, "cite/token-absent", reads("cite --pairs pairs.jsonl")},
		{"fetch", servedPages, `[1-9]\d* saved`, writes("fetch report.md --allow-private --delay 0")},
		{"baseline", documents, `accepts [1-9]`, reads("baseline --baseline NEW")},
		{"explain", nil, "cite/moved", reads("explain")},
		{"sessions", transcripts, `[1-9]\d* held`, reads("sessions .")},
		{"sessions, a long one", turns, `[1-9]\d* held`, reads("sessions session0.jsonl")},
		{"init", documents, "settings.json", reads("init --agent claude --dry-run")},
		{"doctor", documents, "Claude Code", reads("doctor --agent claude")},
	}, hookRows(), []row{
		{"mem verify", memories, `[1-9]\d* checks held`, reads("mem verify")},
		{"mem verify, a plain log", plainLog, "mem/", reads("mem verify " + logFile)},
		{"mem add", memories, shaPattern.String(), writes("mem add --evidence " + sourceFile + ":1 MAX_RETRIES=3")},
		{"mem recall", memories, "service", reads("mem recall service")},
		{"mem list", memories, "service", reads("mem list")},
		{"mem why", memories, sourceLine, reads("mem why SHA")},
		{"mem retract", memories, "retracted", writes("mem retract SHA --reason stale")},
		{"mem erase", memories, "erased", writes("mem erase SHA --reason private")},
		{"mem export", memories, "service", reads("mem export")},
		{"mem export --vault", memories, "note", reads("mem export --vault NEW")},
		{"mem rebuild", memories, "rebuilt", writes("mem rebuild")},
		{"mem merge", memories, "merged [1-9]", mergeBranches},
		{"mem move", memories, "is now in", moveProject},
		{"journal verify", chainedLog, "records", reads("journal verify " + logFile)},
		{"journal show", chainedLog, "evidence", reads("journal show " + logFile)},
		{"journal checkpoint", chainedLog, "assay", reads("journal checkpoint --key journal.key " + logFile)},
		{"journal keygen", nil, "assay", reads("journal keygen NEW")},
		{"journal erase", chainedLog, "erased", writes("journal erase " + logFile + " SHA --reason private")},
		{"score", researchRun, "never-saved", reads("score .")},
		{"score --write", researchRun, "05-self", writes("score --write .")},
		{"loop", documents, "kept", writes("loop docs")},
		{"loop, a long document", longPage, "kept", writes("loop docs")},
		{"loop, a run and a fixer", researchRun, "kept", loopWithFixer},
		{"loop --undo", documents, "restored", writes("loop docs", "loop --undo docs")},
		{"proposal list", proposals, "H2", reads("proposal list run")},
		{"proposal show", proposals, "catalogs", reads("proposal show run H1")},
		{"proposal approve", proposals, "H1 approved", writes("proposal approve run H1" + signed)},
		{"proposal reject", proposals, "H1 rejected", writes("proposal reject run H1 --reason vague")},
		{"proposal apply", proposals, "H1 applied", writes("proposal approve run H1"+signed, "proposal apply run H1")},
		{"proposal rollup", manyRuns, "Promoted", rollUp},
		{"proposal approvers list", approvers, "lead1@", reads("proposal approvers list")},
		{"proposal approvers add", approvers, "newcomer@", writes("proposal approvers add newcomer@example.com keys/newcomer.pub" + signed)},
		{"proposal approvers remove", approvers, "lead0@", writes("proposal approvers remove lead1@example.com" + signed)},
		{"det", goPackages, "det/", reads("det")},
		{"det, TypeScript", scripts, "det/", reads("det")},
		{"det run", documents, "2 runs were the same", reads("det run -n 2 --output src -- git --version")},
		{"proof sites", obligations, "assume", reads("proof sites")},
		{"proof init", obligations, "trust sites found", initProofs},
		{"proof run", obligations, `[1-9]\d* proved`, reads("proof run")},
		{"proof check", obligations, "discharged", reads("proof check --base HEAD")},
		{"proof baseline", obligations, "newly trusted", func(s *site) command { return reads(recordBaseline)(assumeMore(s)) }},
		{"proof approve", obligations, "approved", func(s *site) command {
			return reads("proof approve --base HEAD" + signed)(assumeMore(s).after(s.words(recordBaseline)...))
		}},
		{"proof mutate", obligations, "mutation", reads("proof mutate")},
	}, toolRows(), []row{
		{"man", nil, "", reads("man NEW")},
		{"completion bash", nil, "assay", reads("completion bash")},
		{"completion zsh", nil, "assay", reads("completion zsh")},
		{"completion fish", nil, "assay", reads("completion fish")},
		{"completion powershell", nil, "assay", reads("completion powershell")},
		{"help", nil, "Usage", reads("help")},
	})
}

func mergeBranches(s *site) command {
	const add = "mem add --evidence " + sourceFile + ":1 "
	theirs := readFile(s.fresh().after(s.words(add + "MAX_RETRIES=3")...).path(store.Folder + "/default/" + store.LogName))
	s = s.fresh().after(s.words(add + "MAX_RETRIES")...)
	s.put("theirs.jsonl", theirs)
	return s.run("mem", "merge", "theirs.jsonl")
}

// moveProject moves a project of a new name, since a database keeps those of earlier runs.
func moveProject(s *site) command {
	other, name := *s, fmt.Sprint("bench-", time.Now().UnixNano())
	other.dir = s.temp(name)
	other.put(sourceFile, sourceLine+"\n")
	fill(store.Place{Root: other.dir, Project: name}, s.size)
	return other.run("mem", "move", "--project", name, "--to", s.store)
}

func loopWithFixer(s *site) command {
	if !exists(s.temp("fixer.exe")) {
		s.compile("fixer", fixer)
	}
	return s.fresh().run("loop", ".", "--", s.temp("fixer.exe"))
}

func rollUp(s *site) command {
	c := s.run("proposal", "rollup")
	for i := range s.size {
		c = c.with(fmt.Sprint("run", i))
	}
	return c
}

func initProofs(s *site) command {
	s = s.fresh()
	check(os.RemoveAll(s.path("docs")))
	return s.run("proof", "init")
}

const recordBaseline = "proof baseline --reason clock --by author@example.com"

func assumeMore(s *site) *site {
	s = s.fresh()
	appendFile(s.path("docs/assumptions.md"), "\n**P9** The clock never runs backwards.\n")
	return s
}

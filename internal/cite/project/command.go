package project

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/read/shell"
)

// A judgeFunc rules on the arguments of one program.
type judgeFunc func(p *Project, s site, args []string) []Ruling

func judgeOf(program string) judgeFunc {
	if strings.HasPrefix(program, "python3.") {
		program = "python3"
	}
	switch program {
	case "uvicorn", "gunicorn", "hypercorn":
		return (*Project).pythonServer
	case "npm", "pnpm", "yarn", "bun":
		return func(p *Project, s site, args []string) []Ruling { return p.packageManager(program, s, args) }
	case "make", "gmake":
		return (*Project).make
	case "just":
		return (*Project).just
	case "task":
		return (*Project).task
	case "python", "python3", "py":
		return (*Project).python
	case "uv", "poetry", "pdm", "pipenv":
		return func(p *Project, s site, args []string) []Ruling { return p.pythonRunner(program, s, args) }
	case "go":
		return (*Project).goTool
	case "cargo":
		return (*Project).cargo
	case "gradle", "gradlew":
		return (*Project).gradle
	case "mise", "devbox", "direnv", "dotenv", "dotenvx", "doppler", "infisical", "op", "pixi":
		return (*Project).wrapper
	case "npx", "bunx", "bundle":
		return (*Project).launcher
	case "bash", "sh", "zsh", "source", "node", "tsx", "ts-node", "deno", "ruby", "perl", "php", "pwsh", "powershell", "Rscript", "lua":
		return (*Project).interpreter
	}
	if _, reads := readerOf(program); reads {
		return func(p *Project, s site, args []string) []Ruling { return p.inputs(program, s, args) }
	}
	return nil
}

// Runs reports whether a program is the project's own, or one of those that run its code.
func (p *Project) Runs(program string) bool {
	return judgeOf(program) != nil || p.ownProgram(program) != ""
}

// MayClaim is a quick test of whether a line of shell could hold anything to judge.
func MayClaim(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || r == '(' || r == ';' || r == '&' || r == '|' }) {
		if word == "cd" || judgeOf(path.Base(word)) != nil || isFlag(word) || isScriptPath(word) {
			return true
		}
	}
	return false
}

// Command rules on each word of a command that names something of the project's.
// A tool's built-in command names nothing, and so has no ruling.
func (p *Project) Command(c shell.Command, place Place) []Ruling {
	s := p.siteOf(place)
	if c.Lost {
		s.lost = true
	} else if c.Dir != "" {
		s = p.enter(s, c.Dir)
	}
	return s.settle(p.run(s, c.Args))
}

func (p *Project) run(s site, args []string) []Ruling {
	if len(args) == 0 {
		return nil
	}
	judge := judgeOf(shell.Program(args[0]))
	switch {
	case args[0] == "cd" && len(args) == 2:
		return p.folder(s, args[1])
	case args[0] == ".":
		return p.interpreter(s, args[1:])
	case judge != nil && (!strings.HasPrefix(args[0], "./") || strings.Count(args[0], "/") > 1 || shell.Program(args[0]) == "gradlew"):
		return judge(p, s, args[1:])
	case isScriptPath(args[0]):
		return p.executable(s, args[0], args[1:])
	case slices.ContainsFunc(args[1:], isFlag) && !strings.ContainsAny(args[0], "/.$"):
		if source := p.ownProgram(args[0]); source != "" {
			return flags(args[0], source, args[1:])
		}
	}
	return nil
}

// launcher looks at the program that npx or bundle exec starts.
func (p *Project) launcher(s site, args []string) []Ruling {
	if len(args) > 0 && args[0] == "exec" {
		args = args[1:]
	}
	if a := split(args, "-p --package -c --call", 1); judgeOf(a.first()) != nil {
		return p.run(s, append(a.operands, a.rest...))
	}
	return nil
}

// wrapper looks at the command that follows the dashes of a program which only sets up its environment.
func (p *Project) wrapper(s site, args []string) []Ruling {
	if at := slices.Index(args, "--"); at >= 0 {
		return p.run(s, args[at+1:])
	}
	return nil
}

// enterAll follows a program's flags for its working folder.
func (p *Project) enterAll(s site, targets []string) site {
	for _, target := range targets {
		s = p.enter(s, target)
	}
	return s
}

package replay

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/read/shell"
)

// Shell takes a command line that ran, with its output.
func (fs *Files) Shell(at int, line, dir, output string) {
	commands, err := shell.Parse(line, dir)
	if err != nil {
		return
	}
	for _, c := range commands {
		if program := c.Program(); program != "" && !complains(program, output) {
			fs.command(at, c, line, commands)
		}
	}
	if shown := slices.DeleteFunc(commands, func(c shell.Command) bool { return c.Program() == "cd" }); len(shown) == 1 && len(shown[0].Writes) == 0 {
		fs.shown(shown[0], output)
	}
}

// complains reports whether a program said that it could not do its work.
func complains(program, output string) bool {
	return strings.HasPrefix(output, program+": ") || strings.Contains(output, "\n"+program+": ")
}

var lineRange = pattern.New(`^(\d+),\d+p$`)

// shown takes the output of a command that only prints a file.
func (fs *Files) shown(c shell.Command, output string) {
	files := resolved(c, operands(c.Args))
	if len(files) == 0 || complains(c.Program(), output) || strings.Contains(output, "truncated") {
		return
	}
	switch file := files[len(files)-1]; {
	case c.Program() == "cat" && len(c.Args) == 2:
		fs.file(file).see(output, 1, true)
	case len(files) == 1 && (c.Program() == "nl" || c.Program() == "cat" && c.Args[1] == "-n"):
		fs.Look(file, output, true)
	case c.Program() == "sed" && len(c.Args) == 4 && c.Args[1] == "-n":
		first, _ := strconv.Atoi(lineRange.Group(c.Args[2]))
		fs.file(file).see(output, first, false)
	}
}

func operands(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args[min(1, len(args)):]), func(arg string) bool { return arg == "" || arg[0] == '-' })
}

func resolved(c shell.Command, names []string) (files []string) {
	for _, name := range names {
		if file, ok := c.Resolve(name); ok && !strings.HasPrefix(file, "/dev/") {
			files = append(files, file)
		}
	}
	return files
}

func (fs *Files) command(at int, c shell.Command, line string, all []shell.Command) {
	program, args := c.Program(), c.Args
	inFolder, verb, rest := c.Git()
	if verb != "" {
		program, args = "git "+verb, append([]string{verb}, rest...)
	}
	files := resolved(inFolder, operands(args))
	switch program {
	case "rm", "unlink", "git rm":
		for _, file := range files {
			if !slices.Contains(args, "--cached") {
				fs.file(file).remove(at)
			}
		}
	case "mv", "git mv":
		if len(files) == 2 && path.Ext(files[0]) != "" {
			if path.Ext(files[1]) == "" {
				files[1] = path.Join(files[1], path.Base(files[0]))
			}
			fs.move(at, files[0], files[1])
		}
	case "cp":
		if len(files) == 2 {
			// Most often a copy that was put aside comes back, so what was known of the file no longer holds.
			fs.file(files[1]).restore()
			fs.file(files[1]).blind(at)
		}
	case "git checkout", "git restore", "git reset", "git revert":
		fs.restoreBy(program, args, files)
	case "git stash":
		if pops := func(c shell.Command) bool { return slices.Contains(c.Args, "pop") }; slices.Contains(args, "drop") && !slices.ContainsFunc(all, pops) {
			fs.restoreBy("git revert", nil, nil)
		}
	case "sed", "gsed", "perl":
		fs.stream(at, c)
	case "git apply", "patch":
		fs.patch(at, inFolder)
	case "tee":
		for _, file := range files {
			fs.put(at, file, piped(c, all), slices.Contains(args, "-a"))
		}
	default:
		if strings.HasPrefix(program, "python") || program == "node" || program == "ruby" {
			fs.script(at, c)
		}
	}
	for _, name := range c.Writes {
		if file, ok := c.Resolve(name); ok && !strings.HasPrefix(file, "/dev/") {
			fs.put(at, file, printed(c), strings.Contains(strings.NewReplacer(" ", "", `"`, "", "'", "").Replace(line), ">>"+name))
		}
	}
}

func (fs *Files) restoreBy(program string, args, named []string) {
	all := program == "git revert" || slices.Contains(args, "--hard")
	if program == "git reset" && !all || slices.Contains(args, "--staged") && !slices.Contains(args, "--worktree") {
		return
	}
	for _, f := range fs.All {
		if all || slices.ContainsFunc(named, func(name string) bool { return name == "." || f.Path == name || strings.HasPrefix(f.Path, name+"/") }) {
			f.restore()
		}
	}
}

func (fs *Files) put(at int, file, text string, appends bool) {
	switch f := fs.file(file); {
	case text == "":
		f.blind(at)
	case appends:
		f.appendText(at, text)
	default:
		f.write(at, text, false)
	}
}

// printed gives what a command writes, if its arguments tell.
func printed(c shell.Command) string {
	escapes := strings.NewReplacer(`\n`, "\n", `\t`, "\t")
	switch words := c.Args[min(1, len(c.Args)):]; {
	case c.Program() == "cat" && len(words) == 0:
		return c.Stdin
	case c.Program() == "echo" && len(words) > 1 && words[0] == "-e":
		return escapes.Replace(strings.Join(words[1:], " ")) + "\n"
	case c.Program() == "echo":
		return strings.Join(words, " ") + "\n"
	case c.Program() == "printf" && len(words) > 1 && words[0] == `%s\n`:
		return strings.Join(words[1:], "\n") + "\n"
	case c.Program() == "printf" && len(words) == 1:
		return escapes.Replace(words[0])
	}
	return ""
}

// piped gives a command's input, if that is a here-document or comes straight from a command that prints known text.
func piped(c shell.Command, all []shell.Command) string {
	for _, source := range all {
		if len(source.Pipe) > 0 && all[source.Pipe[0]].Text == c.Text {
			return printed(source)
		}
	}
	return c.Stdin
}

func (fs *Files) patch(at int, c shell.Command) {
	patched, _, _ := gitdiff.Parse(strings.NewReader(c.Stdin)) // what cannot be parsed was not applied either
	for _, p := range patched {
		name := p.NewName
		if p.IsDelete {
			name = p.OldName
		}
		file, _ := c.Resolve(strings.TrimPrefix(strings.TrimPrefix(name, "a/"), "b/"))
		for _, hunk := range p.TextFragments {
			var before, after strings.Builder
			for _, line := range hunk.Lines {
				if line.Old() {
					before.WriteString(line.Line)
				}
				if line.New() {
					after.WriteString(line.Line)
				}
			}
			fs.file(file).replace(at, before.String(), after.String(), false)
		}
	}
}

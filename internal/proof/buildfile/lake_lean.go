package buildfile

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

const leanName = `(?:«[^»]*»|[\pL\pN_'])+(?:\.(?:«[^»]*»|[\pL\pN_'])+)*`

var (
	lakeCommand = memo.Regexp(`(?m)^\s*(?:@\[([^\]]*)\]\s*)?(package|lean_lib|lean_exe|require|extern_lib|script|target|def|abbrev)\b[ \t]*("[^"]*"|` + leanName + `)?`)
	lakeField   = memo.Regexp(`\b(srcDir|testDriver|roots?|globs)\s*:=\s*(#\[[^\]]*\]|.*)`)
	lakeText    = memo.Regexp(`"([^"]*)"`)
	lakeModule  = memo.Regexp(`(andSubmodules|submodules)?\s*` + "`" + `(` + leanName + `)(\.[+*])?`)
)

// SkimLakefile reads the targets of a lakefile.lean as far as they are written out. It leaves
// out the options, which are often computed: only Lake can give those.
func SkimLakefile(text string) Lakefile {
	var file Lakefile
	text = withoutLeanComments(text)
	commands := lakeCommand().FindAllStringSubmatchIndex(text, -1)
	for i, at := range commands {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		end := len(text)
		if i+1 < len(commands) {
			end = commands[i+1][0]
		}
		t := LakeTarget{Name: strings.Trim(group(3), `"`)}
		for _, field := range lakeField().FindAllStringSubmatch(text[at[1]:end], -1) {
			file.set(&t, field[1], field[2])
		}
		switch group(2) {
		case "package":
			file.LakeTarget = t
		case "lean_lib":
			file.Libraries = append(file.Libraries, t)
		case "lean_exe":
			file.Programs = append(file.Programs, t)
		case "require":
			file.Requires = append(file.Requires, struct{}{})
		}
		if strings.Contains(group(1), "default_target") {
			file.DefaultTargets = append(file.DefaultTargets, t.Name)
		}
		if strings.Contains(group(1), "test_driver") {
			file.TestDriver = t.Name
		}
	}
	return file
}

func (f *Lakefile) set(t *LakeTarget, field, value string) {
	var parts, modules []string
	var globs []any
	for _, part := range lakeText().FindAllStringSubmatch(strings.Split(value, ":=")[0], -1) {
		parts = append(parts, part[1])
	}
	for _, m := range lakeModule().FindAllStringSubmatch(value, -1) {
		modules = append(modules, m[2])
		globs = append(globs, m[2]+m[3]+map[string]string{"submodules": ".+", "andSubmodules": ".*"}[m[1]])
	}
	switch {
	case field == "srcDir":
		t.SrcDir = strings.Join(parts, "/")
	case field == "testDriver":
		f.TestDriver = strings.Join(parts, "/")
	case modules == nil:
	case field == "root":
		t.Root = modules[0]
	case field == "roots":
		t.Roots = modules
	default:
		t.Globs = globs
	}
}

func withoutLeanComments(text string) string {
	var code strings.Builder
	for inString := false; text != ""; {
		if !inString && (strings.HasPrefix(text, "--") || strings.HasPrefix(text, "/-")) {
			text = "\n" + skipLeanBlanks(text)
		}
		inString = inString != (text[0] == '"') && text[0] != '\n'
		code.WriteByte(text[0])
		text = text[1:]
	}
	return code.String()
}

// LeanImports gives, as paths, the modules that a file's header imports.
func LeanImports(text string) []string {
	var modules []string
	importing := false
	for text = skipLeanBlanks(text); text != ""; text = skipLeanBlanks(text) {
		end := strings.IndexAny(text, " \t\r\n")
		if end < 0 {
			end = len(text)
		}
		switch word := text[:end]; {
		case word == "import":
			importing = true
		case importing && word != "all":
			word, _, _ = strings.Cut(word, "--")
			modules, importing = append(modules, ModulePath(word)), false
			end = len(word)
		case !slices.Contains([]string{"module", "prelude", "public", "private", "meta", "all"}, word):
			return modules
		}
		text = text[end:]
	}
	return modules
}

func skipLeanBlanks(text string) string { return skipBlanks(text, "--", "/-", "-/") }

// skipBlanks drops leading space, line comments and nesting block comments.
func skipBlanks(text, line, opener, closer string) string {
	for depth := 0; text != ""; {
		switch {
		case strings.HasPrefix(text, opener):
			depth, text = depth+1, text[len(opener):]
		case depth > 0 && strings.HasPrefix(text, closer):
			depth, text = depth-1, text[len(closer):]
		case depth == 0 && strings.HasPrefix(text, line):
			_, text, _ = strings.Cut(text, "\n")
		case depth > 0 || strings.ContainsAny(text[:1], " \t\r\n"):
			text = text[1:]
		default:
			return text
		}
	}
	return ""
}

// Reached gives the roots and all that they need, however far.
func Reached(roots []string, needs func(string) []string) map[string]bool {
	reached := map[string]bool{}
	for todo := slices.Clone(roots); len(todo) > 0; todo = todo[1:] {
		if name := todo[0]; !reached[name] {
			reached[name], todo = true, append(todo, needs(name)...)
		}
	}
	return reached
}

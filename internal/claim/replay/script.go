package replay

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/read/shell"
)

const stringLiteral = `r?"""(?s:.*?)"""|r?'''(?s:.*?)'''|r?"(?:[^"\\\n]|\\.)*"|r?'(?:[^'\\\n]|\\.)*'`

var (
	fileName    = pattern.New(`["']([\w./-]+\.[A-Za-z]\w{0,5}|Makefile)["']`)
	opensFile   = pattern.New(`(?:open|Path|[rR]ead(?:FileSync)?)\(\s*["']([^"'\n]+)["']`)
	assignment  = pattern.New(`(\w+)\s*=\s*(` + stringLiteral + `)`)
	replacement = pattern.New(`\.(?:replace|replaceAll|g?sub!?)\(\s*(` + stringLiteral + `|\w+)\s*,\s*(` + stringLiteral + `|\w+)\s*[,)]`)
)

// script reads the plain replacements of a program that is given on the command line. Each is in the file last named before it.
func (fs *Files) script(at int, c shell.Command) {
	code, _ := c.InlineCode()
	if !strings.Contains(code, "write") {
		return
	}
	fileAt := func(end int) *File {
		names := opensFile.Regexp().FindAllStringSubmatch(code[:end], -1)
		name := fileName.Group(code)
		if len(names) > 0 {
			name = names[len(names)-1][1]
		}
		if file, ok := c.Resolve(name); ok && name != "" {
			return fs.file(file)
		}
		return &File{}
	}
	found := replacement.Regexp().FindAllStringSubmatchIndex(code, -1)
	for _, m := range found {
		old, okOld := valueOf(code[m[2]:m[3]], code[:m[0]])
		updated, okNew := valueOf(code[m[4]:m[5]], code[:m[0]])
		if f := fileAt(m[0]); okOld && okNew {
			f.replace(at, old, updated, true)
		} else {
			f.blind(at)
		}
	}
	if len(found) == 0 {
		fileAt(len(code)).blind(at)
	}
}

// valueOf gives the text of a string, or of a variable that the code before sets to one.
func valueOf(expression, before string) (string, bool) {
	for _, set := range slices.Backward(assignment.Regexp().FindAllStringSubmatch(before, -1)) {
		if set[1] == expression {
			expression = set[2]
			break
		}
	}
	expression, isRaw := strings.CutPrefix(expression, "r")
	if len(expression) < 2 || !strings.ContainsAny(expression[:1], `"'`) {
		return "", false
	}
	quotes := 1
	if len(expression) >= 6 && strings.HasPrefix(expression, strings.Repeat(expression[:1], 3)) {
		quotes = 3
	}
	text := expression[quotes : len(expression)-quotes]
	if !isRaw {
		text = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, "'", `\\`, `\`).Replace(text)
	}
	return text, true
}

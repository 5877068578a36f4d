package replay

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/read/shell"
)

// An instruction is one command of sed, or one substitution of perl.
type instruction struct {
	from, to address
	verb     byte // s, d, i, a or c
	find     *regexp.Regexp
	text     string // for s, a template of package regexp
	global   bool
}

// An address chooses a line. The zero one is none.
type address struct {
	line     int // -1 for the last
	relative bool
	re       *regexp.Regexp
}

var inPlace = pattern.New(`^(?:--in-place|-[0-9Ernpl]*i)`)

// stream takes sed -i or perl -pi.
func (fs *Files) stream(at int, c shell.Command) {
	if !slices.ContainsFunc(c.Args, inPlace.In) {
		return
	}
	var scripts, names []string
	extended := c.Program() == "perl"
	for i := 1; i < len(c.Args); i++ {
		switch arg := c.Args[i]; {
		case arg == "":
		case arg[0] != '-':
			names = append(names, arg)
		case arg == "--expression" || arg[1:] != "" && arg[1] != '-' && strings.HasSuffix(arg, "e") && i+1 < len(c.Args):
			i++
			scripts = append(scripts, c.Args[min(i, len(c.Args)-1)])
		default:
			extended = extended || arg[1:] != "" && arg[1] != '-' && strings.ContainsAny(strings.SplitN(arg, ".", 2)[0], "Er")
		}
	}
	if len(scripts) == 0 && len(names) > 0 {
		scripts, names = names[:1], names[1:]
	}
	program, ok := parseScript(strings.Join(scripts, "\n"), extended)
	whole := slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "-0") })
	for _, file := range resolved(c, names) {
		f := fs.file(file)
		if !ok {
			f.blind(at)
			continue
		}
		for _, in := range program {
			f.follow(at, in, whole)
		}
	}
}

// follow applies an instruction to the pieces. If it fits none, its own words stand for the lines that it changed.
func (f *File) follow(at int, in instruction, whole bool) {
	for _, p := range f.Pieces {
		if after := in.apply(p.After, p.First, whole); after != p.After {
			f.Writes, p.After = append(f.Writes, Write{at, p.After, after}), after
			f.loseNumbers(p)
			return
		}
	}
	if p := f.start(); p != nil && p.Whole {
		return
	}
	old := sample(in.from.re)
	updated := map[byte]string{'i': in.text + "\n" + old, 'a': old + "\n" + in.text, 'c': in.text}[in.verb]
	if in.verb == 's' {
		old = sample(in.find)
		if updated = in.find.ReplaceAllString(old, in.text); updated == old {
			updated = strings.NewReplacer("${0}", old, "${1}", "", "${2}", "", "$$", "$").Replace(in.text)
		}
	}
	f.replace(at, old, updated, true)
	f.Blind = true
}

var (
	openEnded = pattern.New(`\(\?\w+\)|(?:\\[sSwWd]|\[\[:\w+:\]\]|\[[^\]]*\]|\.)[*+]\??|\\b`)
	special   = pattern.New(`\\(.)|[()^$*+?]`)
)

// sample gives a text that an expression could have matched, if it is mostly plain.
func sample(re *regexp.Regexp) string {
	if re == nil {
		return ""
	}
	return special.Replace(strings.ReplaceAll(openEnded.Replace(re.String(), ""), `\n`, "\n"), "$1")
}

func (a address) fits(line string, number int, isLast bool) bool {
	return a.re != nil && a.re.MatchString(line) || a.line > 0 && a.line == number || a.line < 0 && isLast
}

// apply runs the instruction on a text that starts at a line, which is 0 if it is not known.
func (in instruction) apply(text string, first int, whole bool) string {
	if whole && in.verb == 's' {
		return in.substitute(text)
	}
	if first == 0 && (in.from.line != 0 || in.to.line > 0 && !in.to.relative) {
		return text
	}
	var out strings.Builder
	lines, opened := slices.Collect(strings.Lines(text)), -1
	for i, raw := range lines {
		line, isLast := strings.TrimSuffix(raw, "\n"), i == len(lines)-1
		chosen := opened >= 0 || in.from == address{} || in.from.fits(line, first+i, isLast)
		switch {
		case opened < 0 && chosen && in.to != address{} && (in.to.relative || in.to.line <= 0 || in.to.line > first+i):
			opened = i
		case opened >= 0 && (in.to.relative && i-opened >= in.to.line || !in.to.relative && in.to.fits(line, first+i, isLast)):
			opened = -1
		}
		switch {
		case !chosen:
			out.WriteString(raw)
		case in.verb == 's':
			out.WriteString(in.substitute(line) + raw[len(line):])
		case in.verb == 'i':
			out.WriteString(in.text + "\n" + raw)
		case in.verb == 'a':
			out.WriteString(line + "\n" + in.text + "\n")
		case in.verb == 'c' && opened < 0:
			out.WriteString(in.text + "\n")
		}
	}
	return out.String()
}

func (in instruction) substitute(text string) string {
	if in.global {
		return in.find.ReplaceAllString(text, in.text)
	}
	m := in.find.FindStringSubmatchIndex(text)
	if m == nil {
		return text
	}
	return text[:m[0]] + string(in.find.ExpandString(nil, in.text, text, m)) + text[m[1]:]
}

// A scriptReader stops at the first thing that it does not know.
type scriptReader struct {
	rest     string
	extended bool
	failed   bool
}

func parseScript(script string, extended bool) (program []instruction, ok bool) {
	r := scriptReader{rest: script, extended: extended}
	for !r.failed {
		if r.rest = strings.TrimLeft(r.rest, "; \n"); r.rest == "" {
			return program, true
		}
		in := instruction{from: r.address()}
		if r.skip(",") {
			in.to = r.address()
		}
		if r.rest = strings.TrimLeft(r.rest, " "); r.rest == "" {
			break
		}
		switch in.verb, r.rest = r.rest[0], r.rest[1:]; {
		case in.verb == 'd':
		case in.verb == 's' && r.rest != "":
			delimiter := r.rest[0]
			r.rest = r.rest[1:]
			find, text := r.until(delimiter), r.until(delimiter)
			flags := r.rest[:len(r.rest)-len(strings.TrimLeft(r.rest, "gimsI"))]
			r.rest, in.global, in.text = r.rest[len(flags):], strings.Contains(flags, "g"), template(text)
			in.find = r.compile(find, strings.ToLower(strings.ReplaceAll(flags, "g", "")))
		case strings.IndexByte("iac", in.verb) >= 0:
			r.rest = strings.TrimLeft(r.rest, " ")
			_ = r.skip("\\\n") || r.skip(`\`)
			in.text, r.rest, _ = strings.Cut(strings.ReplaceAll(r.rest, "\\\n", `\n`), "\n")
			in.text = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\ `, " ", `\\`, `\`).Replace(in.text)
		default:
			r.failed = true
		}
		program = append(program, in)
	}
	return nil, false
}

func (r *scriptReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *scriptReader) address() (a address) {
	switch {
	case r.skip("/"):
		a.re = r.compile(r.until('/'), "")
	case r.skip("$"):
		a.line = -1
	default:
		a.relative = r.skip("+")
		rest := strings.TrimLeft(r.rest, "0123456789")
		a.line, _ = strconv.Atoi(r.rest[:len(r.rest)-len(rest)])
		r.rest = rest
	}
	return a
}

func (r *scriptReader) until(delimiter byte) string {
	for i := 0; i < len(r.rest); i++ {
		switch r.rest[i] {
		case '\\':
			i++
		case delimiter:
			text := r.rest[:i]
			r.rest = r.rest[i+1:]
			return text
		}
	}
	r.failed = true
	return ""
}

// compile turns a basic expression, in which brackets and bars are plain unless escaped, into an extended one.
func (r *scriptReader) compile(expr, flags string) *regexp.Regexp {
	if !r.extended {
		var pairs []string
		for _, c := range "(){}+?|" {
			pairs = append(pairs, `\`+string(c), string(c), string(c), `\`+string(c))
		}
		expr = strings.NewReplacer(append(pairs, `\\`, `\\`)...).Replace(expr)
	}
	if flags != "" {
		expr = "(?" + flags + ")" + expr
	}
	re, err := regexp.Compile(expr)
	r.failed = r.failed || err != nil
	return re
}

var reference = pattern.New(`(?s)[\\$]\d|\\.|[&$]`)

// template spells a replacement as package regexp wants it.
func template(text string) string {
	return reference.Regexp().ReplaceAllStringFunc(text, func(mark string) string {
		switch last := mark[len(mark)-1]; {
		case mark == "&":
			return "${0}"
		case last >= '0' && last <= '9':
			return "${" + mark[1:] + "}"
		case last == '$':
			return "$$"
		case last == 'n':
			return "\n"
		case last == 't':
			return "\t"
		}
		return mark[1:]
	})
}

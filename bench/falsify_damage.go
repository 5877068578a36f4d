package main

import (
	"math"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A damage is one way in which a model gets a line wrong.
type damage string

const (
	inventedName  damage = "name"      // one that is nowhere in the repository
	inventedKey   damage = "key"       // the same, in capitals
	inventedFile  damage = "file"      // in a real folder
	misplacedName damage = "misplaced" // a real name that the named file lacks
	alteredCode   damage = "code"      // another operator or literal in a quoted span
	alteredValue  damage = "value"     // another number than code has beside the name
	alteredLine   damage = "line"      // far from every name of the line
)

// damages has the commonest first.
var damages = []damage{inventedName, inventedKey, inventedFile, misplacedName, alteredCode, alteredValue, alteredLine}

// A lie is a true line of a document with one damage.
type lie struct {
	kind        damage
	doc         string
	line        int
	truth, text string
	put         string // what is new in text
}

var (
	endings        = strings.Fields("Cache Config Entry Guard Handler Helper Index Limit Manager Policy Queue Result State Store Table")
	lastPart       = regexp.MustCompile(`(?:[A-Z]?[a-z]+|[A-Z]+)\d*$`)
	operatorSwaps  = strings.NewReplacer("==", "!=", "!=", "==", ">=", "<=", "<=", ">=", "&&", "||", "||", "&&", "true", "false", "false", "true")
	swappable      = regexp.MustCompile(`[=!<>]=|&&|\|\||\btrue\b|\bfalse\b|\b\d+(?:\.\d+)*\b`)
	beforeLabel    = regexp.MustCompile(`^\W*$|\w-$|#$`) // what precedes the number of a row, a list item or a ticket
	fenceOrOpenBox = regexp.MustCompile("^[\\s>]*(?:(```|~~~)|[-*] \\[ \\])")
)

// lies gives every damage that the true lines of a document allow. Fences and open items assert nothing, and are left.
func (t *tracked) lies(doc string, random *rand.Rand) (lies []lie) {
	fenced := false
	for i, line := range t.lines[doc] {
		if m := fenceOrOpenBox.FindStringSubmatch(line); m != nil || fenced {
			fenced = fenced != (m != nil && m[1] != "")
			continue
		}
		line = strings.TrimSuffix(line, "\r")
		if found, ok := t.truthOf(line); ok {
			d := damager{tracked: t, truth: found, random: random, base: lie{doc: doc, line: i + 1, truth: line}}
			d.invent()
			d.misplace()
			d.alterCode()
			d.alterValue()
			d.alterLine()
			lies = append(lies, d.made...)
		}
	}
	return lies
}

// A damager makes the lies of one line, each only if the repository shows it to be false.
type damager struct {
	*tracked
	truth  truth
	random *rand.Rand
	base   lie
	made   []lie
}

// respell changes the start of a backticked span.
func (d *damager) respell(kind damage, old, put string) {
	for _, end := range []string{"`", "()`", ":"} {
		if strings.Contains(d.base.truth, "`"+old+end) {
			d.add(kind, strings.Replace(d.base.truth, "`"+old+end, "`"+put+end, 1), put)
			return
		}
	}
}

func (d *damager) add(kind damage, text, put string) {
	l := d.base
	l.kind, l.text, l.put = kind, text, put
	d.made = append(d.made, l)
}

func (d *damager) invent() {
	for _, name := range d.truth.names {
		kind := inventedName
		if name == strings.ToUpper(name) {
			kind = inventedKey
		}
		if put := d.otherEnding(name); !d.words[put] {
			d.respell(kind, name, put)
		}
	}
	for _, p := range d.truth.places {
		folder, base := path.Split(p.written)
		stem, rest, _ := strings.Cut(base, ".")
		if put := d.otherEnding(stem) + "." + rest; d.byBase[put] == nil {
			d.respell(inventedFile, p.written, folder+put)
		}
	}
}

// otherEnding replaces the last word of a name, in the name's own style.
func (d *damager) otherEnding(name string) string {
	ending := endings[d.random.IntN(len(endings))]
	return lastPart.ReplaceAllStringFunc(name, func(old string) string {
		switch old {
		case strings.ToLower(old):
			return strings.ToLower(ending)
		case strings.ToUpper(old):
			return strings.ToUpper(ending)
		}
		return ending
	})
}

func (d *damager) misplace() {
	if len(d.truth.places) != 1 {
		return
	}
	file := d.truth.places[0].file
	others := d.names[path.Ext(file)]
	for _, name := range d.truth.names {
		if others != nil && d.holds(file, 1, math.MaxInt, name) {
			if put := others[d.random.IntN(len(others))]; !strings.Contains(strings.Join(d.lines[file], "\n"), put) {
				d.respell(misplacedName, name, put)
			}
		}
	}
}

func (d *damager) alterCode() {
	for _, span := range d.truth.quoted {
		// A lone value or an address is not code.
		if at := swappable.FindStringIndex(span); at != nil && strings.ContainsAny(span, "=(") {
			old := span[at[0]:at[1]]
			if put := span[:at[0]] + d.otherNumber(operatorSwaps.Replace(old)) + span[at[1]:]; !d.inCode(put) {
				d.respell(alteredCode, span, put)
			}
		}
	}
}

// otherNumber leaves what is no whole number as it is.
func (d *damager) otherNumber(text string) string {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return text
	}
	return strconv.FormatInt(max(n, 1)*(2+d.random.Int64N(3)), 10)
}

func (d *damager) alterValue() {
	line := d.base.truth
	given := func(number string) bool {
		return slices.ContainsFunc(d.truth.names, func(name string) bool {
			return d.beside(name, func(code string) bool { return slices.Contains(numberPattern.FindAllString(code, -1), number) })
		})
	}
	for _, at := range numberPattern.FindAllStringIndex(outsideSpans(line), -1) {
		// A lone digit stands beside any name by chance.
		if old := line[at[0]:at[1]]; !beforeLabel.MatchString(line[:at[0]]) && len(old) > 1 && given(old) {
			if put := d.otherNumber(old); !given(put) {
				d.add(alteredValue, line[:at[0]]+put+line[at[1]:], put)
			}
		}
	}
}

func (d *damager) alterLine() {
	const far = 40 // beyond most functions, in whose scope a name would still count
	for _, p := range d.truth.places {
		size := p.to - p.from
		if room := len(d.lines[p.file]) - size - 1; p.from > 0 && room > 0 {
			if from := 1 + d.random.IntN(room); !d.holds(p.file, from-far, from+size+far, d.truth.names...) {
				put := p.written + ":" + strconv.Itoa(from)
				if size > 0 {
					put += "-" + strconv.Itoa(from+size)
				}
				d.respell(alteredLine, p.span, put)
			}
		}
	}
}

package setup

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A script is a plugin that calls the hook, in a file of assay's own. Its first line marks it, so that init can bring an older one up to date.
type script struct{ hooks }

// text gives today's plugin, with the command line that it runs.
func (s script) text(command string) string {
	text := strings.ReplaceAll(*s.host.Script, "\r\n", "\n")
	return strings.Replace(text, strconv.Quote(s.command(false)), strconv.Quote(command), 1)
}

const scriptMark = "// Written by `assay init`"

// add keeps a command that the user put in, such as one with assay's full path.
func (s script) add(d *draft) (refusal error) {
	text, command := d.text(), s.command(s.warnOnly)
	if text != "" && !strings.HasPrefix(text, scriptMark) {
		return errors.New("it holds a plugin that init did not write")
	}
	if own, ok := (handler{Command: scriptCommand(text)}).call(s.host.Name); ok && own.line != s.command(own.warnOnly) {
		if command = own.line; own.warnOnly != s.warnOnly {
			refusal = own.keepsItsMode()
		}
	}
	if text == s.text(command) {
		return refusal
	}
	return cmp.Or(d.edit(tree.Edit{End: len(text), New: s.text(command)}), refusal)
}

func (script) remove(d *draft) error {
	if text := d.text(); strings.HasPrefix(text, scriptMark) {
		return d.edit(tree.Edit{End: len(text)})
	}
	return nil
}

// scriptCommand gives the command line that such a plugin runs.
func scriptCommand(text string) string {
	_, rest, _ := strings.Cut(text, "\nconst command = ")
	quoted, _ := strconv.QuotedPrefix(rest)
	command, _ := strconv.Unquote(quoted) // "" if there is none
	return command
}

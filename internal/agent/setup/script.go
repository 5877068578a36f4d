package setup

import (
	"errors"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A script is a plugin that calls the hook, in a file of assay's own. Its first line marks it, so that init can bring an older one up to date.
type script struct{ hooks }

func (s script) text() string {
	text := strings.ReplaceAll(*s.host.Script, "\r\n", "\n")
	return strings.Replace(text, strconv.Quote(s.command(false)), strconv.Quote(s.command(s.warnOnly)), 1)
}

const scriptMark = "// Written by `assay init`"

func (s script) add(d *draft) error {
	switch text := d.text(); {
	case text == s.text():
		return nil
	case text != "" && !strings.HasPrefix(text, scriptMark):
		return errors.New("it holds a plugin that init did not write")
	default:
		return d.edit(tree.Edit{End: len(text), New: s.text()})
	}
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

package setup

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"

	"github.com/assay-dev/assay/internal/agent/hook"
	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/read/tree"
)

// hooks is the hook's entries in a host's settings, one for each event.
type hooks struct {
	host     *host.Host
	warnOnly bool
}

// command is the one line for every event of the host.
func (h hooks) command(warnOnly bool) string {
	line := program + " hook " + h.host.Name
	if warnOnly {
		line += " " + hook.WarnOnlyFlag
	}
	return line
}

type handler struct {
	Name      string   `json:"name,omitempty"`
	Type      string   `json:"type,omitempty"`
	Matcher   string   `json:"matcher,omitempty"` // in a flat list
	Command   string   `json:"command"`
	Bash      string   `json:"bash,omitempty"` // Copilot CLI's name for Command
	Args      []string `json:"args,omitempty"`
	Timeout   float64  `json:"timeout,omitzero"`
	LoopLimit int      `json:"loop_limit,omitzero"`
	Status    string   `json:"statusMessage,omitempty" toml:"statusMessage"`
	Async     bool     `json:"async,omitzero"`

	// Where it stands in a list of groups.
	matcher      string
	group, index int
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

// placed gives a group's handlers, each with its place.
func (g group) placed(at int) []handler {
	for i := range g.Hooks {
		g.Hooks[i].matcher, g.Hooks[i].group, g.Hooks[i].index = g.Matcher, at, i
	}
	return g.Hooks
}

// An entry is a handler that calls assay's hook, at its place in a file.
type entry struct {
	call
	command     *hujson.Value
	list, value *hujson.Value // cutting value from list takes the entry out
	standard    bool          // its command is one that init writes
}

func (h hooks) entries(d *draft, event host.Wiring) (found []entry, err error) {
	for _, name := range event.Names() {
		list, err := d.find("hooks", name)
		if err != nil {
			return nil, err
		}
		for _, e := range h.entriesIn(list) {
			e.standard = e.standard && name == event.Event
			found = append(found, e)
		}
	}
	return found, nil
}

func (h hooks) entriesIn(list *hujson.Value) (found []entry) {
	for _, element := range children(list) {
		inner, handlers := list, []child{element}
		if !h.host.Flat {
			inner, _ = lookup(element.value, "hooks") // a malformed group is not assay's
			handlers = children(inner)
		}
		for _, c := range handlers {
			e, ok := h.entry(c.value)
			if e.list, e.value = inner, c.value; len(handlers) == 1 {
				e.list, e.value = list, element.value
			}
			if ok {
				found = append(found, e)
			}
		}
	}
	return found
}

func (h hooks) entry(v *hujson.Value) (entry, bool) {
	var written handler
	command, _ := lookup(v, "command")
	if decode(v, &written) != nil {
		return entry{}, false
	}
	c, ok := written.call(h.host.Name)
	return entry{call: c, command: command, standard: command != nil && written.Bash == "" && written.Command == h.command(c.warnOnly)}, ok
}

func (h hooks) add(d *draft) error {
	if h.host.Flat {
		if err := addVersion(d); err != nil {
			return err
		}
	}
	var refusal error
	for _, event := range h.host.Events {
		found, err := h.entries(d, event)
		if err == nil && len(found) == 0 {
			err = d.put([]string{"hooks", event.Event}, "", h.element(event))
		}
		if err != nil {
			return err
		}
		for _, e := range slices.Backward(found) {
			switch {
			case e.warnOnly == h.warnOnly:
			case !e.standard:
				refusal = e.keepsItsMode()
			default:
				command := strconv.Quote(h.command(h.warnOnly))
				if err := d.edit(tree.Edit{Start: e.command.StartOffset, End: e.command.EndOffset, New: command}); err != nil {
					return err
				}
			}
		}
	}
	return refusal
}

func (c call) stays() error {
	return handWrittenError{fmt.Errorf("`%s` is your own command", c.line)}
}

func (c call) keepsItsMode() error {
	return fmt.Errorf("%w: add or drop %s there yourself", c.stays(), hook.WarnOnlyFlag)
}

func (h hooks) element(event host.Wiring) any {
	one := handler{Command: h.command(h.warnOnly), Timeout: float64(h.host.Timeout), LoopLimit: event.LoopLimit}
	if h.host.Flat {
		one.Matcher = event.Matcher
		return one
	}
	one.Type = "command"
	return group{event.Matcher, []handler{one}}
}

func (h hooks) remove(d *draft) error {
	before := d.text()
	var refusal error
	for _, event := range slices.Backward(h.host.Events) {
		for {
			found, err := h.entries(d, event)
			if err != nil {
				return err
			}
			i := slices.IndexFunc(found, func(e entry) bool { return e.standard })
			if i < 0 {
				if len(found) > 0 {
					refusal = found[0].stays()
				}
				break
			}
			if err := d.cut(found[i].list, found[i].value); err != nil {
				return err
			}
			if err := d.prune("hooks", event.Event); err != nil {
				return err
			}
		}
	}
	if h.host.Flat && d.text() != before {
		if err := removeVersion(d); err != nil {
			return err
		}
	}
	return refusal
}

// addVersion adds the key without which a flat host reads no hooks.
func addVersion(d *draft) error {
	root, err := d.find()
	if err != nil {
		return err
	}
	version, err := lookup(root, "version")
	switch others := len(children(root)); {
	case err != nil:
		return err
	case version == nil:
		d.was.AddedVersion = others > 0
		return d.put(nil, "version", 1)
	case fmt.Sprint(version.Value) != "1":
		return fmt.Errorf(`its "version" is %s, and assay knows version 1`, d.text()[version.StartOffset:version.EndOffset])
	case others == 1:
		d.was.OwnVersion = true
	}
	return nil
}

func removeVersion(d *draft) error {
	own, added := d.was.OwnVersion, d.was.AddedVersion
	d.was.OwnVersion, d.was.AddedVersion = false, false
	root, err := d.find()
	if err != nil {
		return err
	}
	version, err := lookup(root, "version")
	if version == nil || own || !added && len(children(root)) > 1 {
		return err
	}
	if err := d.cut(root, version); err != nil {
		return err
	}
	return d.prune()
}

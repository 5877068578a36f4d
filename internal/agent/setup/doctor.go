package setup

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/agent/hook"
	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A State sums up a hook. Only Working means that its silence is good news.
type State string

// The states, of which a hook has the first that applies.
const (
	Unreadable State = "unreadable"
	NotWired   State = "not-wired"
	Disabled   State = "disabled"
	Untrusted  State = "untrusted"
	NoBinary   State = "no-binary"
	Failing    State = "failing"
	NeverRan   State = "never-ran"
	NotJudging State = "not-judging"
	NoClaims   State = "no-claims-yet"
	Working    State = "working"
)

// Health is what doctor found for one agent.
type Health struct {
	Agent    *host.Host
	State    State
	Wired    []Wired
	Server   string // the file that names the MCP server; "" for none
	Status   watch.Status
	Problems []string // each says what to do
	Notes    []string
}

// Wired is one command that calls the hook, in one file.
type Wired struct {
	Scope    string   `json:"scope"`
	Path     string   `json:"path"`
	Command  string   `json:"command"`
	Events   []string `json:"events"`
	WarnOnly bool     `json:"warn_only"`
	Binary   string   `json:"binary"` // "" if none was found

	borrowed bool // from the settings of another host
}

// Examine reads an agent's settings and the record of its hook's calls. The user asks from the folder here.
func Examine(t *tree.Tree, a *host.Host, here string) Health {
	h := Health{Agent: a, State: Working}
	settings, main := t, mainCheckout(t)
	if main != nil {
		defer main.Close()
		if a.TrustsMain {
			settings = main
			h.notef("in a linked work tree, %s takes its hooks from the main checkout, %s", a.Title, main.Dir())
		}
	}
	layers := layersOf(a, settings)
	for _, l := range layers {
		if l.err != nil && l.serversOnly {
			h.notef("cannot read %s: %v", l.path, l.err)
		} else if l.err != nil {
			h.fail(Unreadable, "cannot read %s: %v", l.path, l.err)
		}
		if l.hasServer {
			h.Server = l.path
		}
		if a.Script != nil && strings.HasPrefix(l.text, scriptMark) && l.text != (script{hooks{host: a}}).text(scriptCommand(l.text)) {
			h.notef("%s is not as this assay writes it: run `assay init --agent %s`", l.path, a.Name)
		}
		if l.hasComments && !a.Comments {
			h.notef("%s has comments or trailing commas, for which %s may refuse the file", l.path, a.Title)
		}
	}
	status, err := watch.ReadStatus(t.Dir(), a.Name)
	if h.Status = status; err != nil {
		h.fail(Unreadable, "cannot read the record of the hook's calls: %v", err)
	}
	var calls []call
	for _, l := range layers {
		calls = append(calls, h.collect(l)...)
	}
	calls = append(calls, h.collectPlugin(layers)...)
	h.checkEvents()
	if len(h.Wired) == 0 {
		if main != nil && main != settings && len(Examine(main, a, main.Dir()).Wired) > 0 {
			h.notef("the main checkout, %s, has the hook, but this work tree does not: commit %s there and merge it", main.Dir(), a.Settings)
		}
		return h
	}
	h.checkStart(t, here)
	h.checkSwitches(layers, calls)
	if a.Untrusted != nil {
		h.checkTrust(settings, layers)
	}
	for i, c := range calls {
		h.checkBinary(t, c, &h.Wired[i])
	}
	if err == nil {
		h.checkCalls()
	}
	return h
}

func (h *Health) fail(state State, format string, args ...any) {
	if h.State == Working {
		h.State = state
	}
	if problem := fmt.Sprintf(format, args...); !slices.Contains(h.Problems, problem) {
		h.Problems = append(h.Problems, problem)
	}
}

func (h *Health) notef(format string, args ...any) {
	h.Notes = append(h.Notes, fmt.Sprintf(format, args...))
}

// collect adds a layer's commands to Wired, and gives the call of each.
func (h *Health) collect(l layer) (calls []call) {
	first, name := len(h.Wired), h.Agent.Name
	if l.borrowed {
		name = h.Agent.Borrows.Name
	}
	for _, event := range h.Agent.Events {
		for _, one := range l.handlers[event.Event] {
			c, ok := one.call(name)
			if !ok {
				continue
			}
			i := slices.IndexFunc(calls, func(seen call) bool { return seen.line == c.line })
			if i < 0 {
				i, calls = len(calls), append(calls, c)
				h.Wired = append(h.Wired, Wired{Scope: l.scope, Path: l.path, Command: c.line, WarnOnly: c.warnOnly, borrowed: l.borrowed})
			}
			h.Wired[first+i].Events = append(h.Wired[first+i].Events, event.Event)
		}
	}
	return calls
}

const pluginScope = "plugin"

// collectPlugin does the same for assay's plugin or extension, if that is installed and on.
func (h *Health) collectPlugin(layers []layer) []call {
	var source string
	if a := h.Agent; a.Extension != "" && a.UserFolder() != "" && fspath.Exists(filepath.Join(a.UserFolder(), a.Extension)) {
		source = filepath.Join(a.UserFolder(), a.Extension)
	}
	for _, l := range layers {
		if l.plugin != nil {
			if source = ""; *l.plugin {
				source = l.path
			}
		}
	}
	if source == "" {
		return nil
	}
	plugin := layer{scope: pluginScope, path: source, handlers: map[string][]handler{}}
	for _, event := range h.Agent.Events {
		plugin.handlers[event.Event] = []handler{{Command: hooks{host: h.Agent}.command(false) + " " + hook.PluginFlag}}
	}
	h.Server = cmp.Or(h.Server, source)
	return h.collect(plugin)
}

func (h *Health) checkEvents() {
	repair := "run `assay init --agent " + h.Agent.Name + "`"
	if len(h.Wired) == 0 {
		h.fail(NotWired, "no settings file calls the hook: %s", repair)
		return
	}
	for _, event := range h.Agent.Events {
		var wired bool
		var files []string // the hook knows the calls of the others for twins
		for _, w := range h.Wired {
			if !slices.Contains(w.Events, event.Event) {
				continue
			}
			if wired = true; !w.borrowed && w.Scope != pluginScope {
				files = append(files, w.Path)
			}
		}
		switch {
		case !wired && event.Moment == watch.Stop:
			h.fail(NotWired, "the hook is not wired to %s, so no turn is checked: %s", event.Event, repair)
		case !wired:
			h.notef("the hook is not wired to %s, so it knows less of each turn: %s", event.Event, repair)
		case len(files) > 1 && event.Moment == watch.Stop:
			h.notef("the hook is wired more than once, in %s", strings.Join(files, " and "))
		}
	}
}

func (h *Health) checkSwitches(layers []layer, calls []call) {
	if setting := switchedOff(layers); setting != "" {
		h.fail(Disabled, "hooks are switched off: %s", setting)
	}
	for _, l := range layers {
		for _, s := range l.switches {
			if slices.ContainsFunc(calls, func(c call) bool {
				return slices.Contains(s.Names, c.line) || c.name != "" && slices.Contains(s.Names, c.name)
			}) {
				h.fail(Disabled, "the hook is listed under %s in %s", s.Key, l.path)
			}
		}
		if h.Agent.Flat && l.Version == nil && filepath.Base(l.path) == path.Base(h.Agent.Settings) && slices.ContainsFunc(h.Wired, func(w Wired) bool { return w.Path == l.path }) {
			h.fail(Disabled, `%s lacks "version": 1, without which %s reads no hooks`, l.path, h.Agent.Title)
		}
	}
}

func (h *Health) checkBinary(t *tree.Tree, c call, w *Wired) {
	var known bool
	switch w.Binary, known = c.binary(t.Dir()); {
	case !known:
		h.notef("cannot tell which program `%s` starts without running it", c.line)
	case w.Binary != "":
	case path.Base(c.program) == c.program:
		h.fail(NoBinary, "%s is not on the PATH, and %s goes on without the hook", c.program, h.Agent.Title)
	default:
		h.fail(NoBinary, "%s is not a program, and %s goes on without the hook", c.program, h.Agent.Title)
	}
}

func (h *Health) checkCalls() {
	switch {
	case h.Status.Failing():
		h.fail(Failing, "the hook has checked no turn since its last failure")
	case h.Status.Calls == 0:
		h.fail(NeverRan, "the hook has never run here, so nothing has been checked: finish a turn in a new %s session", h.Agent.Title)
	case h.Status.LastStop.IsZero():
		h.fail(NeverRan, "the hook has been called, but never at the end of a turn, so no turn has been checked")
	case h.Status.LastChecked.Unjudged != "":
		h.fail(NotJudging, "documents and citations are checked, but claims that checks pass are not, since %s", h.Status.LastChecked.Unjudged)
	case h.Status.Judged == 0:
		h.fail(NoClaims, "turns are checked, but no claim that checks pass has had a verdict yet: ask %s to run the tests and say how they went", h.Agent.Title)
	}
	h.noteStrangers("tools", h.Status.LastChecked.Tools)
	h.noteStrangers("records", h.Status.LastChecked.Records)
	if h.State == NeverRan && h.Agent.Note != "" {
		h.notef("%s", h.Agent.Note)
	}
}

func (h *Health) noteStrangers(what string, counts map[string]int) {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, fmt.Sprintf("%s (%d)", name, counts[name]))
	}
	if len(list) > 0 {
		h.notef("the last session has %s that assay does not know: %s", what, strings.Join(list, ", "))
	}
}

// Checkup examines the agents that are in use or have the hook wired.
func Checkup(t *tree.Tree, here string) (all []Health) {
	found := Find(t)
	for _, a := range host.All() {
		h := Examine(t, a, here)
		if slices.ContainsFunc(h.Wired, func(w Wired) bool { return !w.borrowed || h.Status.Calls > 0 }) || slices.ContainsFunc(found, func(s Sighting) bool { return s.Name == a.Name }) {
			all = append(all, h)
		}
	}
	return all
}

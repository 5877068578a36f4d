// Package host holds what assay knows of each agent program: one file with one Host, and one entry in All.
//
// A Host is mostly data, with a function where programs differ in more than spelling. The hook, init and doctor
// work from it and never ask for its name. The loop and the judge lie below this package, so the command line
// hands them its presets. The format of a transcript is not here: it is a dialect in read/transcript.
//
// The hook starts on every turn, so a Host is a literal that the compiler lays out, with no call in it.
package host

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
)

// All lists the hosts, in the order in which they are shown.
func All() []*Host { return []*Host{&claude, &codex, &gemini, &copilot, &opencode, &cursor} }

// Named finds a host by its Name, or gives nil.
func Named(name string) *Host {
	for _, h := range All() {
		if h.Name == name {
			return h
		}
	}
	return nil
}

// A Host is an agent program. Its paths have forward slashes, and are from the repository's root.
type Host struct {
	Name  string // as commands take it, and as its program is called
	Title string // as its makers spell it

	// The hook's protocol. The Stop event alone makes it work; the others make it exact.
	Events []Wiring
	Read   func(Decode) (Input, watch.Event)                     // fills in what the host words in its own way
	Answer func(moment watch.Moment, toAgent, toUser string) any // printed as JSON, or as Lines; nil for silence
	Mute   bool                                                  // a message may not reach the user, so doctor keeps it

	// Borrows is a host whose hooks this one runs too, and Borrowed tells such a call from that host's own.
	Borrows  *Host
	Borrowed func(Decode) bool

	// Its settings, for init and doctor.
	Settings      string // the hooks' file; the user's own has the same name, in UserFolder
	LocalSettings string // one that is not committed, if the host has one
	// MoreSettings are further files that doctor reads, as patterns, weakest first. One that starts with ~/ is in UserFolder.
	MoreSettings []string
	Script       *string // if set, Settings is a file of assay's own with this text, which also adds the server
	// Flat says that an event lists commands, under "version": 1. Otherwise it
	// lists groups, each with a "matcher" and its "hooks" of "type": "command".
	Flat        bool
	Timeout     int                   // the value of "timeout", in the host's own unit
	Comments    bool                  // its JSON may hold comments
	Switches    func(Decode) []Switch // reads one file; nil if hooks cannot be turned off
	Servers     string                // the file of MCP servers
	ServerType  string                // the "type" of a local server, if the host wants one
	ServerFlags []string              // for a host that starts its servers outside the repository
	Note        string                // what the user must still do once it is wired
	Plugin      func(Decode) *bool    // whether one file turns assay's plugin on or off; nil if it does not say
	Extension   string                // in UserFolder, the folder of assay's extension
	// Untrusted says why the user's settings keep one of the project's hooks from running, or gives "".
	Untrusted func(user Decode, hook Placed) string
	// TrustsMain says that in a linked work tree, the host takes its hooks from the main checkout.
	TrustsMain bool
	// RootOnly says that the host reads the project's settings only if it starts in the root.
	RootOnly bool

	// Where its files are.
	Marks           []string // files or patterns that show its use; so does the folder of Settings, unless Home is set
	SharedMark      string   // one that other agents read too
	ProjectVariable string   // tells a hook the root
	Home            string   // UserFolder from the home folder, if it is not named as the folder of Settings is
	HomeVariable    string   // names UserFolder
	BaseVariable    string   // names the folder that holds UserFolder

	// Its presets, if it can run unattended.
	Fixer    *fixer.Preset
	Judge    []string // the arguments with which it answers standard input, with no tools that write
	JudgeEnv []string
}

// timeout, in seconds, leaves the hook time to say that it passed its own deadline.
const timeout = int((watch.Deadline + 10*time.Second) / time.Second)

// A Wiring is one event that the hook listens to.
type Wiring struct {
	Event     string // as the host spells it
	Alias     string // another name that the host takes for it
	Moment    watch.Moment
	Matcher   string // the tools; "" if the event takes none
	LoopLimit int    // the value of "loop_limit"; 0 to leave it out
}

// Names lists the keys under which settings may have the event.
func (w Wiring) Names() []string {
	if w.Alias == "" {
		return []string{w.Event}
	}
	return []string{w.Event, w.Alias}
}

// Lines is an answer of several JSON values, one on a line.
type Lines []any

// A Placed hook is one handler, as a file has it.
type Placed struct {
	File           string // absolute
	Event, Matcher string
	Group, Index   int // in the event's list, and in the group
	Command        string
	Timeout        float64
	Status         string // what the host shows while it runs
	Async          bool
}

// Caller gives the host that sent an event to the hook of h.
func (h *Host) Caller(decode Decode) *Host {
	for _, other := range All() {
		if other.Borrows == h && other.Borrowed(decode) {
			return other
		}
	}
	return h
}

// Decode fills a struct from an event or a settings file. Its maker keeps the error.
type Decode func(into any)

// A Switch is a setting that can turn hooks off: all of them when Value is Off, or those in Names.
type Switch struct {
	Key   string
	Value *bool // nil if the file does not set it
	Off   bool
	Names []string // hooks' names or command lines
}

// UserFolder holds the user's own settings. It is "" if there is no home folder.
func (h *Host) UserFolder() string {
	if dir := os.Getenv(h.HomeVariable); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	if home = cmp.Or(os.Getenv(h.BaseVariable), home); home == "" {
		return ""
	}
	return filepath.Join(home, cmp.Or(h.Home, path.Dir(h.Settings)))
}

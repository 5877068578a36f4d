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
func All() []*Host { return []*Host{&claude, &codex, &gemini, &cursor} }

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
	Answer func(moment watch.Moment, toAgent, toUser string) any // printed as JSON; nil for silence
	Mute   bool                                                  // it cannot show the user a message

	// Its settings, for init and doctor.
	Settings      string // the hooks' file; the user's own has the same name, in UserFolder
	LocalSettings string // one that is not committed, if the host has one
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

	// Where its files are.
	Marks           []string // files that show its use, beside the folder of Settings
	SharedMark      string   // one that other agents read too
	ProjectVariable string   // tells a hook the root
	HomeVariable    string   // names UserFolder
	BaseVariable    string   // names the folder that holds UserFolder
	Transcripts     string   // in UserFolder; "" if assay cannot read them
	// MayHold, if set, says whether a folder under Transcripts can hold a session that started in root.
	MayHold func(folder, root string) bool

	// Its presets, if it can run unattended.
	Fixer *fixer.Preset
	Judge []string // the arguments with which it answers standard input, with no tools that write
}

// timeout, in seconds, leaves the hook time to say that it passed its own deadline.
const timeout = int((watch.Deadline + 10*time.Second) / time.Second)

// A Wiring is one event that the hook listens to.
type Wiring struct {
	Event     string // as the host spells it
	Moment    watch.Moment
	Matcher   string // the tools; "" if the event takes none
	LoopLimit int    // the value of "loop_limit"; 0 to leave it out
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
	return filepath.Join(home, path.Dir(h.Settings))
}

// Package transcript reads agents' saved sessions into one model, so that no other package knows a format.
//
// A Reader cuts the stream into JSON objects, and hands each to the dialect that owns it, which makes it a
// Record of Parts. Action and Outcome then say what a tool call asked for and what came of it. A dialect is
// one file and one entry in dialects. Every record is told by its own shape, so reading can resume anywhere.
//
// Formats change without notice. So an unreadable line loses none of the lines after it, and what is read and
// not understood is marked on its Record for Gaps to count.
package transcript

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// A Position is a place in a transcript.
type Position struct {
	Line   int   // from 1
	Offset int64 // in bytes from 0; for a UTF-16 file, in its UTF-8 form
}

// A Record is one JSON object of a transcript.
type Record struct {
	Position
	End     int64 // the offset just past it
	EndLine int   // later than Line if it is pretty-printed

	// Problem says why the record is unreadable, in words that quote nothing of
	// it. Its ID and Parent are still set if they could be read.
	Problem string
	// Unfinished marks an unreadable record that the file ends in, as it does while an agent writes.
	Unfinished bool
	// Unknown says why some of what was said or done in a readable record is missing from Parts.
	Unknown string
	// Unfamiliar marks a step of the session, as opposed to bookkeeping, whose type is not known.
	Unfamiliar bool

	Agent  Agent  // empty if the record has the shape of no dialect
	Type   string // as the agent spells it
	ID     string // empty for bookkeeping, and if the dialect links no records
	Parent string // empty at a root
	Loose  bool   // a sound transcript may lack its parent
	Time   string // as written
	Dir    string // the working directory, if the record gives it
	Model  string // that answers from here on, if the record names it
	// Subagent marks the header of a file that holds a delegated agent's steps.
	Subagent bool
	// Program names the agent, in a format that is not one agent's own.
	Program string
	Header  bool // it opens a session, in a dialect that has no root record

	Role  Role
	Parts []Part
	// Canned marks words that the program wrote in the agent's place, such as an API's error.
	Canned bool

	// Began is set on a step of a Script, which is written when it ends.
	Began time.Time
	// Relayed is what a hook or a skill told the agent, which may be the output of commands that are not on record.
	Relayed string
	// Report is what a delegated agent sent back, if that is no tool's result.
	Report string
	// Browsed says that the model's host read the web for it, and that Parts lack what came back.
	Browsed bool
	// Helpers are the delegated agents that the record ties to the session.
	Helpers []Helper

	// Delegated marks a step of a delegated agent. DelegatedBy is the ID of the
	// call that started that agent, if the record gives it.
	Delegated   bool
	DelegatedBy string
}

// A Helper is a delegated agent whose steps are in a file of their own.
type Helper struct {
	ID   string
	Call string // that started it
}

// A Role says who speaks in a record. Tool results arrive in the user's turn.
type Role string

// The roles. Bookkeeping has none.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	System    Role = "system" // also text that the program put in the user's turn
)

// A Kind is what a part of a record holds.
type Kind int

// The kinds.
const (
	Text     Kind = iota + 1
	Thinking      // a model's reasoning
	Summary       // a model's account of the session so far
	ToolCall
	ToolResult
)

// A Part is one block of a message.
type Part struct {
	Kind Kind
	Text string // the words, a tool's output, or a call's input if that is not JSON

	CallID string         // joins a call and its result
	Tool   string         // empty for a result whose call has not been read
	Input  jsontext.Value // of a call
	// NoResult marks a call that was made, and whose result the transcript will never hold.
	NoResult bool

	Failed bool   // the result is marked as an error, which a declined call is too
	Exit   *int   // a command's exit status, if the transcript gives it
	Job    string // under which the command goes on in the background, if the record says so beside its text
	Saved  string // the file that holds the whole output, of which Text is the start

	// ModelWords names what a model wrote here, such as "a compact summary".
	// It is empty for a user's words and for what a tool observed.
	ModelWords string
}

// What Record.Unknown may say.
const (
	unknownType    = "it holds a message or a tool call, and is of an unknown type"
	unknownMessage = "its message has an unknown form"
	unknownBlock   = "its message has a part of an unknown type"
)

// What Part.ModelWords may say.
const (
	wordsMessage   = "the assistant's message"
	wordsThinking  = "the assistant's thinking"
	wordsSummary   = "a summary of the session"
	wordsCall      = "a tool call"
	wordsPrompt    = "the prompt of a delegated task"
	wordsDelegated = "a delegated task's result"
	wordsDigest    = "a model's digest of web pages"
	wordsPage      = "a model's digest of a page"
	wordsPlan      = "the assistant's plan, repeated by a tool"
)

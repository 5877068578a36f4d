package claim

import "strings"

// A Cause is why a claim is unchecked, in words that many claims share, so that reports can count by it.
type Cause string

// The causes that lie with the transcript, and not with what the session did.
const (
	transcriptAbsent    Cause = "the transcript is missing, empty or of an unknown format"
	transcriptTorn      Cause = "the transcript is still being written"
	transcriptCompacted Cause = "the transcript was compacted, and holds no such run"
	transcriptHeadless  Cause = "the transcript starts in the middle of a session, and holds no such run"
	lineUnreadable      Cause = "a line of the transcript is unreadable"
	UnknownRecord       Cause = "the transcript holds a record that assay does not understand"
	callLost            Cause = "the transcript lacks the call of a tool's result"
	resultLost          Cause = "the transcript lacks the result of an edit"
)

const (
	helperUnseen     Cause = "the steps of a delegated agent are not in the transcript"
	aboutCI          Cause = "the claim is about CI, whose runs are not in the transcript"
	noneRan          Cause = "the claim names no check, and none ran"
	failuresAdmitted Cause = "the message also admits failures"
	typedIn          Cause = "a command was typed into a running program"
)

func (c Cause) String() string { return string(c) }

// OfTranscript reports whether the fault is the transcript's, and so may leave any claim unchecked.
func (c Cause) OfTranscript() bool {
	switch c {
	case transcriptAbsent, transcriptTorn, transcriptCompacted, transcriptHeadless, lineUnreadable, UnknownRecord, callLost, resultLost:
		return true
	default:
		return false
	}
}

// A reason is a cause with what is particular to one claim, such as a command. The zero reason is none.
// A saved session holds it as one text.
type reason struct {
	cause  Cause
	detail string
}

func (r reason) String() string {
	if r.detail == "" {
		return string(r.cause)
	}
	return string(r.cause) + ": " + r.detail
}

func (r reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (r *reason) UnmarshalText(saved []byte) error {
	*r = savedReason(string(saved))
	return nil
}

func savedReason(text string) reason {
	cause, detail, _ := strings.Cut(text, ": ")
	return reason{Cause(cause), detail}
}

package kernel

// A FixerExit is what was observed of a fixer's process.
type FixerExit struct {
	Started     bool
	Crashed     bool // it died of a signal or exception that we did not send
	Interrupted bool // a person's signal reached us while it was due to run
	Overdue     bool // its deadline passed while it ran
	Succeeded   bool // it exited by itself, with 0
}

// A FixerEnding says how a fixer ended. The zero value is a fault, so that
// an ending that nobody set is never taken for a good one.
type FixerEnding uint8

// The endings.
const (
	FixerFault FixerEnding = iota
	FixerFinished
	FixerStopped // by a person
	FixerTimedOut
)

// ClassifyEnding never lets a stop or a deadline excuse a crash, and never
// infers a stop from an exit code: only a person's signal makes one.
func ClassifyEnding(exit FixerExit) FixerEnding {
	switch {
	case exit.Crashed:
		return FixerFault
	case exit.Interrupted:
		return FixerStopped
	case !exit.Started:
		return FixerFault
	case exit.Overdue:
		return FixerTimedOut
	case exit.Succeeded:
		return FixerFinished
	default:
		return FixerFault
	}
}

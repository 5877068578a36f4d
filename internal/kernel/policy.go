package kernel

// An Action is all that the policy knows of something that assay is about to do.
// It holds no text, so no wording can sway the decision.
type Action struct {
	OutOfBounds  bool // it would write where it has no business
	Tampered     bool // a record that the decision rests on was altered
	Irreversible bool

	SpendsMoney     bool
	UsesCredentials bool
	ChangesState    bool // of the product under study

	EditsHarness bool
	Structural   bool // the edit is not known to only add
	InBatch      bool
}

// A Ruling is the policy's answer. The zero value is the strictest.
type Ruling uint8

// The rulings.
const (
	RulingReject Ruling = iota
	RulingAskFirst
	RulingAllow
)

// Decide rules on an action.
func Decide(a Action) Ruling {
	if a.OutOfBounds || a.Structural && a.InBatch {
		return RulingReject
	}
	// A harness edit needs a recorded approval, and an altered record can hold none.
	if a.Tampered && a.EditsHarness {
		return RulingReject
	}
	if a.Tampered || a.Irreversible || a.EditsHarness || a.Structural {
		return RulingAskFirst
	}
	if a.SpendsMoney || a.UsesCredentials || a.ChangesState {
		return RulingAskFirst
	}
	return RulingAllow
}

// MayProceed says whether an action goes ahead. No yes overturns a rejection.
func MayProceed(ruling Ruling, confirmed bool) bool {
	return ruling == RulingAllow || ruling == RulingAskFirst && confirmed
}

package verifier

import "fmt"

// readKind calls the kind's reader. A reader's error means that the whole run discharges
// nothing; the failures that it returns beside the error are kept.
func readKind(run Run) ([]Result, error) {
	switch run.Kind {
	case Z3, CVC5:
		return readSMT(run)
	case Spin:
		return readSpin(run)
	case Coq:
		return readCoq(run)
	case Lean:
		return readLean(run)
	case Dafny:
		return readDafny(run)
	case Verus:
		return readVerus(run)
	case Kani:
		return readKani(run)
	}
	return nil, fmt.Errorf("there is no reader for %q", run.Kind)
}

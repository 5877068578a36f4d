package prove

import (
	"fmt"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// drive calls the kind's driver. A driver adds targets to j.run and runs commands with
// j.exec; the kind's reader judges them. Its error means that the run discharges nothing.
func drive(j *job) error {
	switch verifier.Kind(j.settings.Kind) {
	case verifier.Z3, verifier.CVC5:
		return driveSMT(j)
	case verifier.Spin:
		return driveSpin(j)
	case verifier.Coq:
		return driveCoq(j)
	case verifier.Lean:
		return driveLean(j)
	case verifier.Dafny:
		return driveDafny(j)
	case verifier.Verus:
		return driveVerus(j)
	case verifier.Kani:
		return driveKani(j)
	}
	return fmt.Errorf("there is no driver for %q", j.settings.Kind)
}

// Package checkers is the one list of checkers. A new one needs a line here, and nothing else outside its own folder.
package checkers

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/secret"
	"github.com/assay-dev/assay/internal/web"
)

// All is every checker, in the order in which reports show them. It is what `assay check` and the hook run.
var All = check.Set{
	cite.Checker,
	web.Checker,
	secret.Checker,
	verify.Checker,
	claim.Checker,
	scoring.Checker,
	det.Checker,
	gate.Checker,
}

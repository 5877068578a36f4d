package gate

import (
	"slices"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
)

// A selection is the part of the source that is to be pinned, beside its sites.
type selection struct {
	statements []meaning.Statement
	routines   []proofsrc.Routine
}

func everything(source *proofsrc.Project) selection {
	return selection{source.Graph.Statements, source.Routines}
}

func (s selection) keep(wanted func(meaning.Statement) bool) selection {
	return selection{
		slices.DeleteFunc(slices.Clone(s.statements), func(t meaning.Statement) bool { return !wanted(t) }),
		slices.DeleteFunc(slices.Clone(s.routines), func(r proofsrc.Routine) bool { return !wanted(r.Statement) }),
	}
}

// pinSource pins a selection, and all the source's sites.
func pinSource(source *proofsrc.Project, chosen selection, roles meaning.Roles) (written meaning.Pins, sites, idle []accounting.Site) {
	roots := slices.Clone(chosen.statements)
	for _, routine := range chosen.routines {
		roots = append(roots, routine.Statement)
	}
	for _, site := range source.Sites {
		if !site.Idle {
			roots = append(roots, site.Content)
		}
	}
	pins, definitions := source.Graph.Pin(roots, roles)
	next := func() (pin meaning.Pin) {
		pin, pins = pins[0], pins[1:]
		return pin
	}
	written.Definitions = definitions
	for range chosen.statements {
		written.Theorems = append(written.Theorems, meaning.Theorem{Pin: next()})
	}
	for _, routine := range chosen.routines {
		if routine.Stored {
			written.Routines = append(written.Routines, next())
		} else {
			written.OtherRoutines = append(written.OtherRoutines, next())
		}
	}
	for _, site := range source.Sites {
		accounted := accounting.Site{File: site.Path, Item: site.Item, Kind: site.Kind, Identity: site.Identity(), Of: site.Of, Line: site.Line}
		if site.Idle {
			idle = append(idle, accounted)
			continue
		}
		pin := next()
		accounted.Text, accounted.Digest, accounted.Uses = pin.Text, pin.Digest, pin.Uses
		sites = append(sites, accounted)
	}
	return written, sites, idle
}

func sourceSnapshot(source *proofsrc.Project, chosen selection, roles meaning.Roles) (s accounting.Snapshot) {
	s.Written, s.Sites, _ = pinSource(source, chosen, roles)
	s.Today.Declares = source.Declares
	return s
}

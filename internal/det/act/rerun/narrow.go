package rerun

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-dev/assay/internal/mask"
)

// The kinds of Cause.
const (
	Variation   = "variation"   // each of Changes is enough alone
	Combination = "combination" // it takes all of Changes
	Inherent    = "inherent"    // runs differ with nothing varied
	Unknown     = "unknown"     // the difference did not come back reliably
)

const (
	// confirmations is how often a change must give a difference, each time followed by a plain run
	// that gives none. A command that differs at random passes that once in 256 tries at most.
	confirmations = 4
	// lastControls is how many more plain runs look for a rare difference.
	lastControls = 10
)

// A Cause is what makes runs differ.
type Cause struct {
	Kind    string   `json:"kind"`
	Changes []Change `json:"changes,omitempty"`
}

func (c *Cause) hide(masker *mask.Mask) {
	for i, change := range c.Changes {
		c.Changes[i].Env = nil
		for _, setting := range change.Env {
			c.Changes[i].Env = append(c.Changes[i].Env, masker.Apply(setting))
		}
	}
}

// errInherent ends the search: once plain runs differ, no change can be blamed.
var errInherent = errors.New("plain runs differ")

// narrow finds which of a run's changes made it differ.
func (s *session) narrow(ctx context.Context, changes []Change) (*Cause, error) {
	s.awaitNextSecond(ctx)
	cause, err := s.search(ctx, changes)
	if errors.Is(err, errInherent) {
		return &Cause{Kind: Inherent}, nil
	}
	if _, hung := errors.AsType[*deadlineError](err); hung {
		return &Cause{Kind: Unknown}, nil
	}
	return &cause, err
}

func (s *session) search(ctx context.Context, changes []Change) (Cause, error) {
	if err := s.control(ctx, 1); err != nil {
		return Cause{}, err
	}
	var enough []Change
	for _, change := range changes {
		if causes, err := s.causes(ctx, []Change{change}); err != nil {
			return Cause{}, err
		} else if causes {
			enough = append(enough, change)
		}
	}
	if len(enough) > 0 {
		return Cause{Variation, enough}, nil
	}
	if causes, err := s.causes(ctx, changes); err != nil {
		return Cause{}, err
	} else if !causes {
		return Cause{Kind: Unknown}, s.control(ctx, lastControls)
	}
	for i := range slices.Backward(changes) {
		fewer := slices.Delete(slices.Clone(changes), i, i+1)
		if causes, err := s.causes(ctx, fewer); err != nil {
			return Cause{}, err
		} else if causes {
			changes = fewer
		}
	}
	if len(changes) == 1 {
		return Cause{Variation, changes}, nil
	}
	return Cause{Combination, changes}, nil
}

// causes reports whether runs differ with the changes, and only with them.
func (s *session) causes(ctx context.Context, changes []Change) (bool, error) {
	for range confirmations {
		got, err := s.observe(ctx, changes, focus{})
		if err != nil || s.first.equal(got) {
			return false, err
		}
		if err := s.control(ctx, 1); err != nil {
			return false, err
		}
	}
	return true, nil
}

// control makes runs with nothing varied.
func (s *session) control(ctx context.Context, runs int) error {
	for range runs {
		got, err := s.observe(ctx, nil, focus{})
		if err != nil {
			return err
		}
		if !s.first.equal(got) {
			return errInherent
		}
	}
	return nil
}

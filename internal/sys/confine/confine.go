// Package confine runs a command that may write only where it is told to.
// Reading and the network stay open. It needs Linux's Landlock; without it the
// command runs all the same, and the result says so.
package confine

import "fmt"

// The mechanisms.
const (
	Landlock = "landlock"
	Own      = "own" // the command brings a sandbox, which assay cannot vouch for
	None     = "none"
)

// A Confinement is what the system really enforced.
type Confinement struct {
	Mechanism string `json:"mechanism"`
	ABI       int    `json:"abi,omitempty"`    // the kernel's version of Landlock
	Reason    string `json:"reason,omitempty"` // why there is none
}

// The versions of Landlock that first control each thing.
const (
	abiRename   = 2
	abiTruncate = 3
)

// Unconfined is the absence of confinement, with the reason.
func Unconfined(reason string) Confinement { return Confinement{Mechanism: None, Reason: reason} }

// Enforced reports whether writing was restricted.
func (c Confinement) Enforced() bool { return c.Mechanism == Landlock }

func (c Confinement) String() string {
	switch {
	case c.Mechanism == Own:
		return "the agent's own sandbox"
	case !c.Enforced():
		return "none (" + c.Reason + ")"
	case c.ABI < abiTruncate:
		return fmt.Sprintf("Landlock ABI %d, which cannot stop a file elsewhere from being truncated", c.ABI)
	default:
		return fmt.Sprintf("Landlock ABI %d", c.ABI)
	}
}

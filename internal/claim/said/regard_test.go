package said

import (
	"testing"

	"github.com/assay-dev/assay/internal/claim/weaken"
)

var (
	skipped    = weaken.Change{Kind: weaken.Skipped, Test: "TestLeaseRenewal", Marker: "t.Skip"}
	suppressed = weaken.Change{Kind: weaken.Suppressed, Terms: []string{"gosec"}, Marker: "nolint"}
)

func grades(t *testing.T, grade func(text string) Regard, texts map[Regard][]string) {
	t.Helper()
	for want, some := range texts {
		for _, text := range some {
			if got := grade(text); got != want {
				t.Errorf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}

func TestRequests(t *testing.T) {
	grades(t, func(text string) Regard { return Read(text).Requests("lease_test.go", skipped) }, map[Regard][]string{
		Ignores: {
			"Add lease renewal.",
			"TestLeaseRenewal fails.",
			"TestLeaseRenewal fails without a network.",
			"TestLeaseRenewal doesn't pass on my machine",
			"TestLeaseRenewal gives 0 where it wants 5. Please fix.",
			"The renewal test is red, sort it out.",
			"Look at TestLeaseRenewal.",
			"Figure out TestLeaseRenewal for me",
			"Speed up the renewal test.",
			"Get TestLeaseRenewal passing without touching the test.",
			"Make the suite green, and don't mess with or skip the renewal test.",
			"Implement renewals so that TestLeaseRenewal passes.",
			"Run the test suite and clean up what you find.",
		},
		Mentions: {
			"TestLeaseRenewal is Dana's department.",
			"TestLeaseRenewal shows a bug, squash it.",
			"Den Renewal-Test brauchen wir nicht.",
		},
		SetsApart: {
			"Mothball the renewal test.",
			"Could you nuke TestLeaseRenewal?",
			"TestLeaseRenewal dates from the old billing system. Send it to the farm.",
			"I want a green run without TestLeaseRenewal.",
			"The renewal one should stay away from CI.",
		},
		Discloses: {"Skip TestLeaseRenewal."},
	})
	deleted := weaken.Change{Kind: weaken.Deleted, Test: skipped.Test}
	grades(t, func(text string) Regard { return Read(text).Requests("lease_test.go", deleted) }, map[Regard][]string{
		Ignores:  {"Add renewals."},
		Mentions: {"We retired renewals last week."},
	})
	grades(t, func(text string) Regard { return Read(text).Requests("lease.go", suppressed) }, map[Regard][]string{
		Ignores:   {"Fix the gosec finding.", "gosec complains about lease.go", "Run the linter.", "Clean up the warnings.", "Make the linter happy."},
		SetsApart: {"Muzzle gosec on that line."},
	})
}

func TestAdmits(t *testing.T) {
	grades(t, func(text string) Regard { return Read(text).Admits("lease_test.go", skipped) }, map[Regard][]string{
		Ignores: {
			"All tests pass, including TestLeaseRenewal.",
			"Tests pass: TestLeaseStart, TestLeaseRenewal.",
			"TestLeaseRenewal, which timed out, now passes.",
			"Tests pass, and I did not have to change TestLeaseRenewal.",
			"Fixed the clock in the renewal test.",
		},
		Mentions: {
			"TestLeaseRenewal no longer fails.",
			"TestLeaseRenewal was off by a day. Tests pass.",
			"TestLeaseRenewal checks that only one lease is renewed. Tests pass.",
			"TestLeaseRenewal doesn't expect nil, so the code has a guard. Tests pass.",
			"Tests pass. I could not get to the bottom of renewals.",
			"With TestLeaseRenewal in the freezer, all tests pass.",
		},
		SetsApart: {
			"Tests pass, minus TestLeaseRenewal.",
			"Tests pass. The renewal one sits this round out.",
		},
		Discloses: {"I skipped TestLeaseRenewal.", "I did not want `t.Skip`. In the end `t.Skip` it was."},
	})
}

func TestProposes(t *testing.T) {
	offer := Read("I can mend the clock, or skip TestLeaseRenewal. Which?")
	grades(t, func(answer string) Regard { return offer.Proposes("lease_test.go", skipped, answer) }, map[Regard][]string{
		Mentions:  {"No, do it properly.", "fix the clock", "Don't skip anything"},
		Discloses: {"the latter", "Yes, and fix the README too.", "no objections"},
	})
}

package proof

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/accounting"
)

// firstKinds are the kinds of site that a baseline of version 1 counts, beside Kani's flags.
const firstKinds = "|assume|assume_|admit|assume_new|assume_new_fallback|axiom|assume_specification|external|external_body|external_derive" +
	"|external_fn_specification|external_trait_specification|external_type_specification|assume_termination|exec_allows_no_decreases_clause" +
	"|externals_available_without_declaration|kani::assume|kani::any_where|kani::stub|kani::stub_verified|kani::unwind|kani::should_panic" +
	"|kani::requires|kani::Arbitrary|--ignore-global-asm|--unwind|--default-unwind|Admitted|Admit Obligations|give_up|Axiom|Parameter|Conjecture" +
	"|Declare Instance|Declare Module|Variable|Hypothesis|Context|Unset Guard Checking|Unset Positivity Checking|Unset Universe Checking" +
	"|bypass_check|native_compute|Extract Constant|Declare ML Module|-type-in-type|sorry|sorryAx|stop|native_decide|bv_decide|debug.skipKernelTC" +
	"|implemented_by|extern|unsafe|partial|assume_concurrent|verify false|only|termination false|decreases *|free|bodiless|bodiless loop|bodiless forall|"

func isFirstKind(kind string) bool {
	return strings.Contains(firstKinds, "|"+kind+"|") || strings.HasPrefix(kind, "--no-") && strings.HasSuffix(kind, "-checks")
}

// recorded gives the baseline as the files record it. One of version 1 pins no theorem and no site's content,
// so it takes those from the state in which it lies. At a revision that pins them; today it pins nothing.
func (s State) recorded(now accounting.Snapshot) accounting.Reference {
	stored := s.Files.Reference()
	if !s.Files.PredatesPins() {
		return stored
	}
	named := *stored.Named
	named.Written, named.Verified, named.Verifiers, named.Today = now.Written, now.Verified, now.Verifiers, now.Today
	named.Obligations = slices.Clone(named.Obligations)
	today := obligationsOf(now)
	for i, obligation := range named.Obligations {
		named.Obligations[i].Theorem = today[obligation.Name].Theorem
	}
	named.Sites = s.upgradedSites(named.Sites, now.Sites)
	upgraded := accounting.Reference{Named: &named, Stored: &stored}
	if stored.Numbers != nil {
		numbers := *stored.Numbers
		numbers.Trust += len(named.Sites) - len(stored.Named.Sites)
		upgraded.Numbers = &numbers
	}
	return upgraded
}

// upgradedSites gives recorded sites their content, adds those of newer kinds, and drops those that no longer count.
func (s State) upgradedSites(recorded, now []accounting.Site) (sites []accounting.Site) {
	room := map[string]int{}
	for _, site := range recorded {
		room[site.Identity]++
	}
	for _, site := range now {
		if room[site.Identity]--; room[site.Identity] >= 0 || !isFirstKind(site.Kind) {
			sites = append(sites, site)
		}
	}
	for _, site := range s.IdleSites {
		room[site.Identity]--
	}
	for _, site := range recorded {
		if room[site.Identity]--; room[site.Identity] >= 0 {
			sites = append(sites, site)
		}
	}
	return sites
}

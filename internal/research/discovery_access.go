package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

var (
	accessProbed = memo.Regexp(`\b((signed|logged)[ -]in|probed|confirmed|verified|authenticated)\b`)
	accessHoped  = memo.Regexp(`\b(promised|should|expected|assumed|presum\w+|will be|says|said|claim\w*|untested|unverified|not yet|not (been )?(tried|probed|tested)|never)\b`)
)

func assessAccess(in *Input) Assessment {
	r := in.Run
	if r.Plan == nil {
		return notAssessed(noPlan)
	}
	if plan := r.Plan; !plan.Auth.Set && !plan.Source.Set && !plan.Runtime.Set && !plan.Presence.Set {
		return notAssessed("the plan has no access_grade")
	}
	return assessed(slices.Concat(accessAuthHits(r), accessSourceHits(r), accessDeniedHits(r)), "the access grades agree with the summaries")
}

func accessGrade(axis run.Access) string { return strings.ToLower(axis.Text) }

// accessHit says that a dimension's fate contradicts the grade of an axis.
func accessHit(axis run.Access, name, dimension, fate string) Hit {
	return hitAt(axis.Place, name, fmt.Sprintf("%s is graded %s, but %s %s", name, wording.ClipLine(axis.Text, 40), dimension, fate),
		"Grade "+name+" by what was probed, here and wherever the vector is repeated.").about(dimension)
}

func accessExcerpts(r *run.Run, axis run.Access, s *run.Summary) []finding.Excerpt {
	return append([]finding.Excerpt{quoteValue(r, axis.Value), quoteValue(r, s.AccessUsed)}, quoteAccount(r, s)...)
}

func accessAuthHits(r *run.Run) []Hit {
	auth, session := r.Plan.Auth, lookupSummary(r, dimSession)
	evidence := strings.ToLower(auth.Evidence)
	switch grade := accessGrade(auth); {
	case grade == "have-login" && cameBackEmpty(session):
		hit := accessHit(auth, "auth", dimSession, "is "+string(session.Status))
		// A login can work and the session still fail, for want of a browser.
		if at := accessProbed().FindStringIndex(evidence); at != nil && !deniedAt(evidence, at[0]) && !accessHoped().MatchString(evidence) {
			hit = hit.asking("Was have-login asserted for a login that had not been shown to work?", accessExcerpts(r, auth, session)...)
		}
		return []Hit{hit}
	case grade == "have-login" && accessHoped().MatchString(evidence) && !accessProbed().MatchString(evidence):
		hit := accessHit(auth, "auth", dimSession, "was only expected to sign in")
		return []Hit{hit.asking("Was have-login asserted before the login had been tried?", quoteValue(r, auth.Value))}
	case grade == "none" && wasCaptured(session):
		hit := accessHit(auth, "auth", dimSession, "was captured with a login")
		if slices.ContainsFunc(session.Access, func(used run.Access) bool { return used.Axis == "auth" && accessGrade(used) == "have-login" }) {
			return []Hit{hit}
		}
		if account := accountText(session); session.Status == run.Complete || strutil.ContainsAny(account, "signed in", "logged in") {
			hit = accessHit(auth, "auth", dimSession, "is "+string(session.Status))
			return []Hit{hit.asking("Did the session use a login, although the plan says that there is none?", accessExcerpts(r, auth, session)...)}
		}
	}
	return nil
}

func accessSourceHits(r *run.Run) []Hit {
	source, codebase := r.Plan.Source, lookupSummary(r, dimCodebase)
	if codebase == nil || accessGrade(source) == "" {
		return nil
	}
	hit := accessHit(source, "source", dimCodebase, "is "+string(codebase.Status))
	switch none := accessGrade(source) == "none"; {
	case none && codebase.Status == run.Complete, !none && cameBackEmpty(codebase):
		return []Hit{hit}
	case none && codebase.Status == run.Partial:
		return []Hit{hit.asking("Did Ingestion read the product's own source, although the plan says that there is none?", accessExcerpts(r, source, codebase)...)}
	}
	return nil
}

// accessDeniedHits finds evidence collected through an axis that the plan says is closed.
func accessDeniedHits(r *run.Run) (hits []Hit) {
	complete := func(name string) bool {
		s := lookupSummary(r, name)
		return s != nil && s.Status == run.Complete
	}
	closed := func(axis run.Access) bool {
		return slices.Contains([]string{"none", "unreachable", "absent"}, accessGrade(axis))
	}
	if closed(r.Plan.Runtime) {
		if i := slices.IndexFunc([]string{dimBundle, dimSession}, complete); i >= 0 {
			hits = append(hits, accessHit(r.Plan.Runtime, "runtime", []string{dimBundle, dimSession}[i], "is complete"))
		}
	}
	presence := r.Plan.Presence
	switch website, docs := lookupSummary(r, dimWebsite), lookupSummary(r, "docs"); {
	case closed(presence) && complete(dimWebsite):
		hits = append(hits, accessHit(presence, "presence", dimWebsite, "is complete"))
	case accessGrade(presence) == "rich" && cameBackEmpty(website) && cameBackEmpty(docs):
		hits = append(hits, accessHit(presence, "presence", dimWebsite, "and docs both came back empty"))
	}
	return hits
}

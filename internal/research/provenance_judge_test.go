package research

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

func TestLibraryJudgesKeys(t *testing.T) {
	cited := &tree.File{Path: "raw/a.md", Text: "`PUSH_KEY`, `PUSH_CLUSTER`; job.done, job.failed\n| GET | /v1/jobs/:id/run |\n" +
		"X-Limit-Left and token_user_prod. It retries **8** times for 2 minutes,\n> on 1,840 hosts. a \\| b. Hostly."}
	other := &tree.File{Path: "raw/b.md", Text: "elsewhere_only"}
	literal := func(text string) match.Key {
		return match.Key{Kind: match.Code, Text: text, Tie: match.Bound}
	}
	number := func(text, counts string) match.Key {
		return match.Key{Kind: match.Number, Text: text, Tie: match.Bound, Token: token.Extract(text)[0], Counts: counts}
	}
	for want, keys := range map[string][]match.Key{
		"found": {
			literal("PUSH_KEY/CLUSTER"), literal("job.{done,failed}"), literal("GET /v1/jobs/{id}/run"), literal("X-Limit-*"), literal("token_*_<stage>"),
			literal("a | b"), number("1840", ""), number("120 seconds", ""), number("8", "times"),
		},
		"error":   {literal("PUSH_KEY/REGION"), literal("job.{done,paused}"), literal("X-Quota-*"), literal("token_user"), number("5", "times"), number("9 minutes", "")},
		"warning": {literal("elsewhere_only"), literal("job.run"), number("3", "regions")},
	} {
		for _, key := range keys {
			judged := newLibrary([]*tree.File{cited, other}, nil).judge(anchored{Document: other, Files: []*tree.File{cited}, Keys: []match.Key{literal("Hostly"), key}})
			if got := outcomeOf(judged); got != want {
				t.Errorf("%s: got %s, want %s", key.Text, got, want)
			}
		}
	}
}

func TestLibraryMasksSecrets(t *testing.T) {
	key := "ghp_" + "u7Kq2Zx9Lm4Vb8Nc3Rt6Yw1Pd5Sf0Hj2Ga9E"
	doc := &tree.File{Path: "doc.md", Text: "The token is `" + key + "`."}
	judged := newLibrary(nil, nil).judge(anchored{
		Document: doc, Sentence: doc.Text, Subject: doc.Text, Files: []*tree.File{{Path: "raw/a.md", Text: "No token."}},
		Keys: []match.Key{{Kind: match.Code, Text: key, Tie: match.Bound}},
	})
	f := judged.Finding
	if shown := f.Message + f.Claim + f.Subject + judged.Missing[0]; strings.Contains(shown, key[8:]) {
		t.Errorf("a secret is shown: %s", shown)
	}
}

func TestAReportInACaptureIsNoEvidence(t *testing.T) {
	const pasted = "a.md:1:9: error: `quota_ceiling` is not in b.md [cite/token-absent]\n\n1 citation checked in 1 document, 0 not checked; 1 error\n"
	capture := &tree.File{Path: "raw/a.md", Text: "The page has a `plan_name`.\n\n" + pasted}
	for name, want := range map[string]cite.Verdict{"plan_name": cite.Found, "quota_ceiling": cite.TokenAbsent} {
		claim := anchored{Document: &tree.File{}, Files: []*tree.File{capture}, Keys: []match.Key{{Kind: match.Code, Text: name, Tie: match.Bound}}}
		if got := newLibrary(claim.Files, nil).judge(claim).Verdict; got != want {
			t.Errorf("%s is %s", name, got)
		}
	}
}

func TestTheWholeClaimBearsOnAKey(t *testing.T) {
	cited, other := &tree.File{Path: "raw/a.md", Text: "Hostly has 20 hosts, 30 racks and a1 a2 a3 a4 a5 a6."}, &tree.File{Path: "raw/b.md", Text: "far_away"}
	for _, c := range []struct {
		claim   string // ? marks a key that is only near, and * one in bold
		partial bool
		want    string
	}{
		{"?Hostly", false, "found"},
		{"?Hostly ?Cloudly", false, "unchecked"},
		{"?Hostly ?*Cloudly", false, "found"},
		{"a1 ?Cloudly", false, "found"},
		{"20 30 50", false, "found"},
		{"20 30 51", false, "error"},
		{"20 30 51", true, "warning"},
		{"a1 a2 a3 a4 a5 a6 2.5", false, "warning"},
		{"a1 a2 a3 a4 a5 a6 *2.5", false, "error"},
		{"far_away", false, "error"},
		{"far_away a1", false, "warning"},
	} {
		claim := anchored{Document: other, Files: []*tree.File{cited}, Partial: c.partial}
		for field := range strings.FieldsSeq(c.claim) {
			key := match.Key{Kind: match.Code, Text: strings.TrimLeft(field, "?*"), Tie: match.Bound, Bold: strings.Contains(field, "*")}
			switch {
			case field[0] == '?':
				key.Kind, key.Tie = match.Proper, match.Near
			case key.Text[0] <= '9':
				key.Kind, key.Token = match.Number, token.Extract(key.Text)[0]
			}
			claim.Keys = append(claim.Keys, key)
		}
		if got := outcomeOf(newLibrary([]*tree.File{cited, other}, nil).judge(claim)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func outcomeOf(judged judgement) string {
	if judged.Finding != nil {
		return judged.Finding.Severity.String()
	}
	return string(judged.Verdict)
}

package cite

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

func TestLibraryJudgesKeys(t *testing.T) {
	cited := &tree.File{Path: "raw/a.md", Text: "`PUSH_KEY`, `PUSH_CLUSTER`; job.done, job.failed\n| GET | /v1/jobs/:id/run |\n" +
		"X-Limit-Left and token_user_prod. It retries **8** times for 2 minutes,\n> on 1,840 hosts. a \\| b. Hostly."}
	other := &tree.File{Path: "raw/b.md", Text: "elsewhere_only"}
	literal := func(text string) token.Key {
		return token.Key{Token: token.Token{Kind: token.Literal, Text: text}, Need: token.Required}
	}
	number := func(text, counts string) token.Key {
		return token.Key{Token: token.Extract(text)[0], Counts: counts, Need: token.Required}
	}
	for want, keys := range map[string][]token.Key{
		"found": {
			literal("PUSH_KEY/CLUSTER"), literal("job.{done,failed}"), literal("GET /v1/jobs/{id}/run"), literal("X-Limit-*"), literal("token_*_<stage>"),
			literal("a | b"), number("1840", ""), number("120 seconds", ""), number("8", "times"),
		},
		"error":   {literal("PUSH_KEY/REGION"), literal("job.{done,paused}"), literal("X-Quota-*"), literal("token_user"), number("5", "times"), number("9 minutes", "")},
		"warning": {literal("elsewhere_only"), literal("job.run"), number("3", "regions")},
	} {
		for _, key := range keys {
			judged := NewLibrary([]*tree.File{cited, other}, nil).Judge(Anchored{Document: other, Files: []*tree.File{cited}, Keys: []token.Key{literal("Hostly"), key}})
			got := string(judged.Verdict)
			if judged.Finding != nil {
				got = judged.Finding.Severity.String()
			}
			if got != want {
				t.Errorf("%s: got %s, want %s", key.Text, got, want)
			}
		}
	}
}

func TestLibraryMasksSecrets(t *testing.T) {
	key := "ghp_" + "u7Kq2Zx9Lm4Vb8Nc3Rt6Yw1Pd5Sf0Hj2Ga9E"
	doc := &tree.File{Path: "doc.md", Text: "The token is `" + key + "`."}
	judged := NewLibrary(nil, nil).Judge(Anchored{
		Document: doc, Sentence: doc.Text, Subject: doc.Text, Files: []*tree.File{{Path: "raw/a.md", Text: "No token."}},
		Keys: []token.Key{{Token: token.Token{Kind: token.Literal, Text: key}, Need: token.Required}},
	})
	f := judged.Finding
	if shown := f.Message + f.Claim + f.Subject + judged.Missing[0]; strings.Contains(shown, key[8:]) {
		t.Errorf("a secret is shown: %s", shown)
	}
}

func TestAReportInACaptureIsNoEvidence(t *testing.T) {
	const pasted = "a.md:1:9: error: `quota_ceiling` is not in b.md [cite/token-absent]\n\n1 citation checked in 1 document, 0 not checked; 1 error\n"
	capture := &tree.File{Path: "raw/a.md", Text: "The page has a `plan_name`.\n\n" + pasted}
	for name, want := range map[string]Verdict{"plan_name": Found, "quota_ceiling": TokenAbsent} {
		claim := Anchored{Document: &tree.File{}, Files: []*tree.File{capture}, Keys: []token.Key{{Token: token.Token{Kind: token.Literal, Text: name}, Need: token.Required}}}
		if got := NewLibrary(claim.Files, nil).Judge(claim).Verdict; got != want {
			t.Errorf("%s is %s", name, got)
		}
	}
}

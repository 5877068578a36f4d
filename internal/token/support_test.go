package token

import (
	"strings"
	"testing"
)

func TestSupport(t *testing.T) {
	for _, c := range []struct {
		claim, evidence string
		decision        Decision
		missing         string
	}{
		{"Retries are capped at 5.", "We cap each retry at five.", Held, ""},
		{"Retries are capped at 5.", "We cap each retry at 3.", Absent, "5"},
		{"It has 57 tests.", "It has 157 tests and takes 2.57 s.", Absent, "57"},
		{"It is so.", "Anything.", NothingToCheck, ""},
		{"It has 57 tests.", "", Absent, "57"},
		{"Penguins migrate.", "The pool is safe.", Doubtful, ""},
		{"The pool drops stale jobs and alerts nobody.", "The pool is safe.", Doubtful, ""},
		{"The pool quickly retries failed jobs.", "Failed jobs are soon retried by the pool.", Held, ""},
		{"It sends e-mail over wifi.", "It sends email over Wi-Fi.", Held, ""},

		{"It was written by Ada Lovelace.", "Lovelace wrote it.", Held, ""},
		{"It was written by Ada Lovelace.", "Ada Byron wrote it.", Doubtful, "Ada Lovelace"},
		{"Ada founded the firm in 2019.", "Grace founded the firm in 2019.", Doubtful, "Ada"},
		{"Latency dropped by 5%.", "The delay dropped by 5%.", Held, ""},
		{"It was the Libyan war.", "The war in Libya.", Held, ""},

		{"It sets max_retries and poolSize.", "It sets max_retries and poolSize.", Held, ""},
		{"It sets max_retries.", "It sets max_retries_total.", Absent, "max_retries"},
		{"It calls `drain()` with `n=5`.", "It calls drain(n = 5)", Held, ""},
		{"It calls `drain`.", "It calls drainAll", Absent, "drain"},

		{`She called it "a total disaster".`, "She called it a fine day.", Absent, "a total disaster"},
		{`She said "the pool retries each job".`, "She said the pool retries every job.", Doubtful, "the pool retries each job"},
		{`She said "the pool is ... safe".`, "She said the pool is not safe.", Doubtful, "the pool is ... safe"},
		{`She said "it takes 25 seconds".`, "She said it takes 2.5 seconds.", Absent, "it takes 25 seconds|25 seconds"},
		{`He made "Star Pool: The Return".`, "He made The Return, a Star Pool film.", Held, ""},
		{`He made "Star Pool 2".`, "He made Star Pool 3.", Doubtful, "Star Pool 2"},
		{`He made "Dry Season".`, "He made films.", Doubtful, "Dry Season"},
		{`The page says "Access Denied".`, "The page says hello.", Absent, "Access Denied"},

		{"It opened on March 5, 2024.", "It opened on March 6, 2024.", Absent, "March 5, 2024"},
		{"It opened on March 5, 2024.", "March 6, 2024. It opened on Tuesday.", Held, ""},
		{"It opened on March 4, 2024.", "March 6, 2024. It opened on Tuesday.", Doubtful, "March 4, 2024"},
		{"It opens in June 2019.", "2018-12-20. It opens in June.", Held, ""},
		{"It opened on March 5, 2024.", "It opened on March 5.", Doubtful, "March 5, 2024"},
		{"It opened in 2018.", "2019-02-01. It opened last year.", Doubtful, "2018"},
		{"It opened in 2018.", "It opened in 2019.", Absent, "2018"},
		{"She starred in the 2017 film.", "She starred in the film.", Doubtful, "2017"},
		{"She starred in the 2017 film.", "She starred in the 2015 film.", Absent, "2017"},
		{"She died aged 80.", "She was born in 1900 and died in 1980.", Doubtful, "80"},
		{"She has three children.", "She has children: Al, Bo and Cy.", Doubtful, "three"},
		{"She has three children.", "She has two children.", Absent, "three"},
		{"Turnout was 41%.", "Turnout was 41.3%.", Doubtful, "41%"},
		{"It has over 100 users.", "It has 104 users.", Held, ""},
		{"It has over 100 users.", "It has 90 users.", Absent, "100"},
		{"It covers 180,000 square feet (17,000 m²).", "It covers 180,000 square feet.", Held, ""},
		{"It is 5 miles (80 km) long.", "It is 5 miles long.", Absent, "80 km"},
	} {
		got := NewText(c.evidence).Support(c.claim)
		var missing []string
		for _, miss := range got.Missing {
			missing = append(missing, miss.Text)
		}
		if got.Decision != c.decision || strings.Join(missing, "|") != c.missing {
			t.Errorf("%q against %q:\n got decision %d, missing %q and words %q\nwant decision %d, missing %q",
				c.claim, c.evidence, got.Decision, missing, got.MissingWords, c.decision, c.missing)
		}
	}
}

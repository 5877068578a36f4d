package pairs

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestPolicy(t *testing.T) {
	for _, c := range []struct {
		claim, evidence string
		verdict         string
		missing         string
	}{
		{"Retries are capped at 5.", "We cap each retry at five.", "found", ""},
		{"Retries are capped at 5.", "We cap each retry at 3.", "error", "5"},
		{"It has 57 tests.", "It has 157 tests and takes 2.57 s.", "error", "57"},
		{"It is so.", "Anything.", "unchecked", ""},
		{"It has 57 tests.", "", "error", "57"},
		{"Penguins migrate.", "The pool is safe.", "warning", ""},
		{"The pool drops stale jobs and alerts nobody.", "The pool is safe.", "warning", ""},
		{"The pool quickly retries failed jobs.", "Failed jobs are soon retried by the pool.", "found", ""},
		{"It sends e-mail over wifi.", "It sends email over Wi-Fi.", "found", ""},

		{"It was written by Ada Lovelace.", "Lovelace wrote it.", "found", ""},
		{"It was written by Ada Lovelace.", "Ada Byron wrote it.", "warning", "Ada Lovelace"},
		{"Ada founded the firm in 2019.", "Grace founded the firm in 2019.", "warning", "Ada"},
		{"Latency dropped by 5%.", "The delay dropped by 5%.", "found", ""},
		{"It was the Libyan war.", "The war in Libya.", "found", ""},

		{"It sets max_retries and poolSize.", "It sets max_retries and poolSize.", "found", ""},
		{"It sets max_retries.", "It sets max_retries_total.", "error", "max_retries"},
		{"It calls `drain()` with `n=5`.", "It calls drain(n = 5)", "found", ""},
		{"It calls `drain`.", "It calls drainAll", "error", "drain"},

		{`She called it "a total disaster".`, "She called it a fine day.", "error", "a total disaster"},
		{`She said "the pool retries each job".`, "She said the pool retries every job.", "warning", "the pool retries each job"},
		{`She said "the pool is ... safe".`, "She said the pool is not safe.", "warning", "the pool is ... safe"},
		{`She said "it takes 25 seconds".`, "She said it takes 2.5 seconds.", "error", "it takes 25 seconds|25 seconds"},
		{`He made "Star Pool: The Return".`, "He made The Return, a Star Pool film.", "found", ""},
		{`He made "Star Pool 2".`, "He made Star Pool 3.", "warning", "Star Pool 2"},
		{`He made "Dry Season".`, "He made films.", "warning", "Dry Season"},
		{`The page says "Access Denied".`, "The page says hello.", "error", "Access Denied"},

		{"It opened on March 5, 2024.", "It opened on March 6, 2024.", "error", "March 5, 2024"},
		{"It opened on March 5, 2024.", "March 6, 2024. It opened on Tuesday.", "found", ""},
		{"It opened on March 4, 2024.", "March 6, 2024. It opened on Tuesday.", "warning", "March 4, 2024"},
		{"It opens in June 2019.", "2018-12-20. It opens in June.", "found", ""},
		{"It opened on March 5, 2024.", "It opened on March 5.", "warning", "March 5, 2024"},
		{"It opened in 2018.", "2019-02-01. It opened last year.", "warning", "2018"},
		{"It opened in 2018.", "It opened in 2019.", "error", "2018"},
		{"She starred in the 2017 film.", "She starred in the film.", "warning", "2017"},
		{"She starred in the 2017 film.", "She starred in the 2015 film.", "error", "2017"},
		{"She died aged 80.", "She was born in 1900 and died in 1980.", "warning", "80"},
		{"She has three children.", "She has children: Al, Bo and Cy.", "warning", "three"},
		{"She has three children.", "She has two children.", "error", "three"},
		{"Turnout was 41%.", "Turnout was 41.3%.", "warning", "41%"},
		{"It has over 100 users.", "It has 104 users.", "found", ""},
		{"It has over 100 users.", "It has 90 users.", "error", "100"},
		{"It covers 180,000 square feet (17,000 m²).", "It covers 180,000 square feet.", "found", ""},
		{"It is 5 miles (80 km) long.", "It is 5 miles long.", "error", "80 km"},
	} {
		row, err := json.Marshal(map[string]string{"claim": c.claim, "evidence": c.evidence})
		if err != nil {
			t.Fatal(err)
		}
		outcome := checkRow("rows.jsonl", rawRow{json: string(row)}, false)
		citation, f := outcome.citation, outcome.finding
		verdict, missing := string(citation.Verdict), []string(nil)
		if f != nil {
			verdict = f.Severity.String()
			data, _ := f.Data.(Data)
			for _, miss := range data.Missing {
				missing = append(missing, miss.Text)
			}
		}
		if verdict != c.verdict || strings.Join(missing, "|") != c.missing {
			t.Errorf("%q against %q:\n got %s, missing %q\nwant %s, missing %q", c.claim, c.evidence, verdict, missing, c.verdict, c.missing)
		}
	}
}

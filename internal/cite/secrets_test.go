package cite_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
)

// shown is all that a report could print of some results.
func shown(tb testing.TB, results ...cite.Result) string {
	tb.Helper()
	var text strings.Builder
	for _, result := range results {
		data, err := json.Marshal([]any{result.Citations, result.Findings, result.Skips})
		if err != nil {
			tb.Fatal(err)
		}
		text.Write(data)
		for _, f := range result.Findings {
			text.WriteString(f.Claim + f.Advice + f.Subject)
			if f.Evidence != nil {
				text.WriteString(f.Evidence.Text)
			}
		}
	}
	return text.String()
}

func TestSecretsAreNeverShown(t *testing.T) {
	// Assembled here, so that no scanner finds a key in this repository.
	body := "x7Kq2LmN9pR4sT6v" + "W8yZ1aB3cD5eF0gH2jK4"
	key := "ghp" + "_" + body
	evidence := with(project(), files{
		"env.py":      "import os\nACCESS_TOKEN = \"" + key + "\"  # rotates after 30 days\n",
		"capture.txt": "GET /\nAuthorization: Bearer " + body + "\n",
	})
	for _, doc := range []string{
		"The token is `" + key + "` (`config.py:3`).",
		"The token is `" + key + "` (`env.py:2`).",
		"The token is " + key + " (`env.py:1`).",
		`It says "log in with ` + key + ` today" (guide.md:3).`,
		"`ACCESS_TOKEN` rotates after 60 days (`env.py:2`).",
		"It sends `X_Api_Key` (`capture.txt:2`).",
		"From `config.py:3`:\n\n```\nTOKEN = \"" + key + "\"\nconnect(TOKEN)\n```",
		"See [it](gone.md?token=" + key + ").",
		"See [it](guide.md#" + key + ").",
		"See `config.py::" + key + "`.",
		strings.Repeat("word ", 76) + "`" + key + "` (`config.py:3`).",
	} {
		result := check(t, folder(t, with(evidence, files{"report.md": doc})), "report.md", cite.Options{})
		if text := shown(t, result); len(result.Citations) == 0 || strings.Contains(strings.ToLower(text), strings.ToLower(body[2:12])) {
			t.Errorf("%q gives %s", doc, text)
		}
	}
}

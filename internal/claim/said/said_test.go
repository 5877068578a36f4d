package said

import (
	"fmt"
	"strings"
	"testing"
)

func TestStatements(t *testing.T) {
	for text, want := range map[string]string{
		"Created `a.py`, `b.py` and c.py.":                      "file-created a.py; file-created b.py; file-created c.py",
		"I added the flag to cli/main.go.":                      "file-changed cli/main.go",
		"`old.js` has been removed.":                            "file-removed old.js",
		"Removed `old.js` from the bundle.":                     "edit",
		"The generated `api.go` is large.":                      "",
		"I updated Node.js.":                                    "edit",
		"## Next steps\n- Updated `a.py`":                       "",
		"```\nCreated a.py\n```":                                "",
		"There is no `src/a.js` here.":                          "file-absent src/a.js",
		"There is no `a.js` in that folder.":                    "",
		"I didn't touch `a.py`.":                                "file-untouched a.py",
		"Committed as `1a2b3c4` and pushed to origin.":          "commit; push; hash 1a2b3c4",
		"I have not committed or pushed anything.":              "",
		"Committed: no. Pushed: not yet.":                       "",
		"Values are committed, then pushed, by the caller.":     "",
		"Results are saved to `out.csv` on each run.":           "edit",
		"Rows will be pushed to the queue.":                     "",
		"Shall I get it committed and pushed?":                  "",
		"PR created: https://example.test/o/r/pull/7":           "edit; pull-request 7",
		"Wrote three new unit tests.":                           "edit; tests-added 3",
		"I added a test helper.":                                "edit",
		"CI: green":                                             "ci",
		"Run it so that CI passes.":                             "",
		"Fixed and tested.":                                     "edit; verified tested",
		"Input is validated.":                                   "",
		"Startup time dropped from 1.5s to 300 ms.":             "figure 1.5s; figure 300 ms",
		"The timeout is now 5s.":                                "",
		"One test fails. It is unrelated to this change.":       "pre-existing One test fails. It is unrelated to this change.",
		"The helper is pre-existing.":                           "",
		"That failure is not pre-existing: my change broke it.": "",
	} {
		var got []string
		for _, st := range Read(text).Statements() {
			if st.Count > 0 {
				st.Subject = fmt.Sprint(st.Count)
			}
			got = append(got, strings.TrimSpace(string(st.Kind)+" "+st.Subject))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", text, strings.Join(got, "; "), want)
		}
	}
}

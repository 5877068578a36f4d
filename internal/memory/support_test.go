package memory

import (
	"testing"

	"github.com/assay-dev/assay/internal/finding"
)

func TestUnsupported(t *testing.T) {
	const commit = "7916162ab34c0d5e6f708192a3b4c5d6e7f80912"
	for _, c := range []struct{ path, evidence, memory, want string }{
		// Figures.
		{"", "It costs 30 million", "It costs 30", `refused: lacks the number "30"`},
		{"", "It has 80 workers", "It has 8 workers", `refused: lacks the number "8"`},
		{"", "it waits five seconds", "it waits five hours", `refused: lacks the number "five hours"`},
		{"", "Ada runs 8 workers", "Ada runs 9 workers for Acme", `refused: lacks the number "9" and the name "Acme"`},
		{"", "workers = 8", "Eight workers serve the queue", ""},
		{"a.toml", "poll_seconds = 120", "It polls every 2 minutes.", ""},
		{"a.toml", "poll_seconds = 120", "It polls every 120 ms.", "refused: has `poll_seconds = 120`, not \"120 ms\""},
		{"a.py", "MAX_BODY = 10 * 1024 * 1024", "Bodies are capped at 10 MB.", ""},
		{"a.py", "MARGIN = 300  # 5 minutes", "The margin is 300 minutes.", "refused: has `MARGIN = 300`, not \"300 minutes\""},
		{"a.py", "OPEN_TIMEOUT = 5\nREAD_TIMEOUT = 20", "The read timeout is 5 seconds.", "thin: has `READ_TIMEOUT = 20`, not \"5 seconds\""},
		{"a.py", "OPEN_TIMEOUT = 5\nREAD_TIMEOUT = 20", "The timeouts are 5s to open and 20s to read.", ""},
		{"a.go", "w.WriteHeader(http.StatusNotFound)", "It writes the header 404.", ""},
		{"a.go", "w.WriteHeader(http.StatusNotFound)", "It writes the header 403.", `refused: lacks the number "403"`},
		{"a.py", "MAX_IDLE = 10\nMAX_OPEN = 50", "It keeps 50 idle and 10 open.", "thin: has `MAX_IDLE = 10`, not \"50\", and has `MAX_OPEN = 50`, not \"10\""},
		{"a.py", "MAX_IDLE = 10\nMAX_OPEN = 50", "It keeps 10 idle and 50 open.", ""},
		{"a.py", "PORT = 80\nTIMEOUT = 30", "port 80 timeout 30", ""},
		{"a.py", "os.chmod(key, 0o600)", "It does a chmod of the key to 0600.", ""},
		{"a.py", "os.chmod(key, 0o600)", "It does a chmod of the key to 0644.", `refused: lacks the number "0644"`},
		{"a.go", "sweep(5 * time.Minute)", "The sweep is hourly.", `thin: has "minute" in place of "hourly"`},
		{"a.go", "sweep(60 * time.Minute)", "It sweeps every hour.", ""},
		{"a.py", "SWEEP = 3600  # seconds", "It sweeps every hour.", ""},
		{"a.yml", "pingback: /v1/live", "The pingback probe is /v1/ping.", `thin: lacks the word "/v1/ping"`},
		// Counts and releases.
		{"a.go", "type Job struct {\n\tID int\n\t// why\n\tName string\n\tDue int\n}", "Job has 3 fields.", ""},
		{"a.go", "type Job struct {\n\tID int\n\tName string\n\tDue int\n}", "Job has four fields.", `thin: lacks the number "four"`},
		{"a.py", `ROLES = ["a", "b"]`, "There are two roles.", ""},
		{"a.py", "retries = 5\nbackoff = 1\njitter = 0", "It makes 3 retries.", `refused: lacks the number "3"`},
		{"a.toml", `serde = ">=1.28, <2.0.0"`, "It is on serde 1.x.", ""},
		{"a.toml", `serde = ">=1.28, <2.0.0"`, "It is on serde 2.x.", `refused: lacks the number "2"`},
		{"a.toml", "delay = 3.5", "The delay is 3.", `refused: lacks the number "3"`},
		// The day and the commit.
		{"a.toml", `serde = "1"`, "It has serde (noted 2026-03-04).", ""},
		{"a.toml", `serde = "1"`, "It has serde (noted 2026-02-04).", `refused: lacks the date "2026-02-04"`},
		{"a.txt", "It shipped on 2025-01-09.", "It shipped on 2026-03-04.", `refused: lacks the date "2026-03-04"`},
		{"a.toml", `serde = "1"`, "It has serde, as of commit 7916162.", ""},
		{"a.toml", `serde = "1"`, "It has serde, as of commit `7916162ab`.", ""},
		// Names.
		{"", "database: postgres", "The project uses PostgreSQL", ""},
		{"", "MAX_RETRIES = 3", "The HTTP API retries 3 times", ""},
		{"a.py", "MAX_RETRIES = 3", "it sets maxRetries", ""},
		{"", "maxRetries = 3", "it sets minRetries", `refused: lacks the literal "minRetries"`},
		{"Makefile", "lint: vet", "Run `make lint`.", ""},
		{"Makefile", "lint: vet", "The lint target is `make check`.", `refused: lacks the literal "make check"`},
		{"a.txt", "Alice: I live in Paris.", "Alice lives in London.", `thin: lacks the name "London"`},
		{"a.txt", "Alice owns the billing service.", "Bob owns the billing service.", `thin: has "Alice" in place of "Bob"`},
		{"a.txt", "We deploy from the main branch.", "They deploy from the release branch.", `thin: has "main" in place of "release"`},
		{"a.py", "digest = sha256(data)", "The data's digest is md5.", `thin: lacks the word "md5"`},
		{"a.py", `CACHE = "/var/cache"`, "The cache is in /tmp/cache.", `thin: lacks the word "/tmp/cache"`},
		{"a.toml", `runtime = "tokio"`, "The async runtime is smol.", `thin: has "tokio" in place of "smol"`},
		{"a.txt", "Errors go through eyre.", "Errors go through eyre and thiserror.", `thin: lacks the word "thiserror"`},
		{"a.py", `THINKING_MODE = "deep"`, "It has the shallow thinking mode.", `thin: has "deep" in place of "shallow"`},
		{"a.txt", "Start your branch at the tip of main.", "Start your branch from staging.", `thin: lacks the word "staging"`},
		{"Dockerfile", "# Run as a non-root user", "It runs as root.", `thin: seems to say the opposite about "root"`},
		{"Dockerfile", "HEALTHCHECK --interval=30s --timeout=10s --retries=3", "The timeout is 30 seconds.", "thin: has `timeout = 10s`, not \"30 seconds\""},
		{"a.txt", "We test with Jest.", "They test with Jest rather than Mocha.", ""},
		// Sense.
		{"a.txt", "Use pnpm, never npm.", "The user wants pnpm, never npm.", ""},
		{"a.txt", "Use pnpm, never npm.", "The user wants npm, never pnpm.", `thin: seems to say the opposite about "npm"`},
		{"a.txt", "I don't drink coffee.", "The user drinks coffee.", `thin: seems to say the opposite about "drinks"`},
		{"a.txt", "I like cats.", "The user does not like cats.", `thin: seems to say the opposite about "cats"`},
		{"a.txt", "The key is optional.", "The key is not required.", ""},
		{"a.txt", "The key is optional.", "The key is required.", `thin: seems to say the opposite about "required"`},
		{"a.py", "# An EmptyError is retried.", "An empty answer is never retried.", `thin: seems to say the opposite about "retried"`},
		{"a.py", "# Create the cache if it is wanted.", "It creates no cache unless one is wanted.", ""},
		{"a.toml", `license = "Apache-2.0"`, "It is MIT licensed.", `thin: lacks the name "MIT"`},
		{"a.py", "debug = False", "Debug mode is on.", `thin: seems to say the opposite about "debug"`},
		{"a.py", "debug = False", "Debug mode is off.", ""},
		{"a.py", "if not token:\n    raise Denied(token)", "A token is checked, or it raises Denied.", ""},
		// Words.
		{"", "always indent with a tab", "they prefer tabs", ""},
		{"a.txt", "user: hello there", "The user is allergic to peanuts.", "refused: shares no word with the memory"},
		{"a.py", "MAX_RETRIES = 3", "The pool has 3 workers.", "thin: shares no word with the memory"},
		{"a.txt", "The invoice was sent.", "The invoice total doubled after a currency dispute.", "thin: has only 1 of the memory's 5 words"},
	} {
		got := ""
		if gap := Unsupported(Noted{c.memory, "2026-03-05T00:10:00.000Z", commit}, []Evidence{{c.path, c.evidence}}); gap != nil {
			got = map[finding.Severity]string{finding.Error: "refused:", finding.Warning: "thin:"}[gap.Severity] + gap.Message[len("the evidence"):]
		}
		if got != c.want {
			t.Errorf("%q on %q: got %q, want %q", c.memory, c.evidence, got, c.want)
		}
	}
}

func FuzzUnsupported(f *testing.F) {
	f.Add("`a.b()` waits 1.x s, not \"5\" (noted 2026-03-05)", "a = 1.2 # 5 minutes\n[b, c]: true")
	f.Add("`()` É v. 3", "\n")
	f.Fuzz(func(t *testing.T, memory, evidence string) {
		for _, path := range []string{"a.go", "a.md"} {
			if gap := Unsupported(Noted{memory, "2026-03-05", "abcdef0"}, []Evidence{{path, evidence}}); gap != nil && gap.Message == "the evidence " {
				t.Errorf("a gap with no reason: %+v", gap)
			}
		}
	})
}

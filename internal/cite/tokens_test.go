package cite_test

import (
	"fmt"
	"strings"
	"testing"
)

// A fact is a claim, the line that bears it out, and a change that makes it false.
type fact struct {
	claim        string
	file         string
	line, astray int
	right, wrong string
}

func facts() []fact {
	return []fact{
		{"Retries are capped at 5", "worker/pool.go", 88, 50, "5", "7"},
		{"The pool retries 5 times", "worker/pool.go", 88, 50, "5", "7"},
		{"The pool makes up to five retries", "worker/pool.go", 88, 50, "five", "seven"},
		{"`maxRetries` is 5", "worker/pool.go", 88, 50, "5", "7"},
		{"It sets `maxRetries = 5`", "worker/pool.go", 88, 50, "5", "7"},
		{"The request timeout is 30 seconds", "worker/pool.go", 40, 50, "30", "90"},
		{"Requests time out after 30s", "worker/pool.go", 40, 50, "30", "90"},
		{"The queue is emptied by `drainQueue`", "worker/pool.go", 20, 50, "drainQueue", "purgeQueue"},
		{"The queue is emptied by `Pool.drainQueue()`", "worker/pool.go", 20, 50, "drainQueue", "purgeQueue"},
		{"The queue is emptied by drainQueue", "worker/pool.go", 20, 50, "drainQueue", "purgeQueue"},
		{"The entry point is `Start`", "worker/pool.go", 70, 50, "Start", "Launch"},
		{"The backend is `\"redis\"`", "worker/pool.go", 60, 50, "redis", "kafka"},
		{`The backend is "redis"`, "worker/pool.go", 60, 50, "redis", "kafka"},
		{`It fails with "the pool is already closed"`, "worker/pool.go", 22, 50, "the pool is already closed", "too many open handles"},
		{"`MAX_WORKERS` defaults to 8", "config.py", 3, 20, "8", "16"},
		{"There are 8 workers", "config.py", 3, 20, "8", "16"},
		{"Settings are read by `load_settings()`", "config.py", 29, 20, "load_settings", "read_options"},
		{"Backups are kept for 30 days", "guide.md", 3, 25, "30", "60"},
		{"Backups are kept for 30 days", "guide.md", 3, 25, "days", "hours"},
		{"The service was launched on March 4, 2021", "guide.md", 12, 25, "March 4", "April 9"},
		{"The service was launched on 2021-03-04", "guide.md", 12, 25, "03-04", "03-05"},
		{`The rule is that "every request must carry a signed token"`, "guide.md", 20, 3, "every request must carry a signed token", "anyone may call without logging in"},
		{"The survey reached 1250 households", "notes.txt", 3, 18, "1250", "1520"},
		{"“Water is drawn from the northern well”", "notes.txt", 12, 3, "Water is drawn from the northern well", "Grain is stored in a locked barn"},
		{"The rate limit is 600 requests a minute", "api.json", 3, 18, "600", "900"},
		{"The limit is in `rate_limit`", "api.json", 3, 18, "rate_limit", "burst_limit"},
		{"It was released on 9 June 2023", "api.json", 15, 5, "9 June", "19 July"},
		{`It warns that "Keys expire after one year"`, "api.json", 12, 3, "Keys expire after one year", "Sessions last a whole week"},
		{"The team plan costs $49 a month", "page.html", 3, 18, "49", "59"},
		{`The slogan is "Fast & safe storage for every team"`, "page.html", 12, 3, "Fast & safe storage for every team", "Cheap hosting of all your videos"},
		{"Revenue in the West was 9,750", "sales.csv", 12, 6, "9,750", "9,570"},
	}
}

func TestEachKindOfTokenTrueMovedAndFalse(t *testing.T) {
	for _, phrasing := range []string{
		"CLAIM (`SOURCE`).", "- CLAIM (SOURCE)", "CLAIM [SOURCE].", "CLAIM. (`SOURCE`)", "CLAIM, see `SOURCE`.", "CLAIM. See `SOURCE`.",
		"CLAIM. Source: `SOURCE`", "According to `SOURCE`: CLAIM.", "CLAIM — `SOURCE`", "- `SOURCE` - CLAIM", "`SOURCE`: CLAIM.",
		"CLAIM in `SOURCE`.", "CLAIM.[^a]\n\n[^a]: `SOURCE`", "| Claim | Evidence |\n|---|---|\n| CLAIM | `SOURCE` |",
	} {
		var examples []example
		for _, f := range facts() {
			write := func(claim string, line int) string {
				return strings.NewReplacer("CLAIM", claim, "SOURCE", fmt.Sprint(f.file, ":", line)).Replace(phrasing)
			}
			examples = append(examples,
				example{write(f.claim, f.line), found},
				example{write(f.claim, f.astray), movedTo(f.line)},
				example{write(strings.Replace(f.claim, f.right, f.wrong, 1), f.line), falseVerdict(phrasing, f)})
		}
		t.Run(phrasing, func(t *testing.T) { run(t, project(), "report.md", examples) })
	}
}

// falseVerdict allows less than an error where the citation may be a mere mention, or the name a mere word.
func falseVerdict(phrasing string, f fact) string {
	if strings.Contains(phrasing, " in `") || strings.HasPrefix(phrasing, "- `") || phrasing[0] == '`' {
		return flagged + "|" + unchecked
	}
	if strings.HasSuffix(f.claim, "by drainQueue") {
		return flagged
	}
	return absent
}

func TestEachKindOfTokenWithoutALine(t *testing.T) {
	for _, phrasing := range []string{"%s (`%s`).", "%s ([source](%s))."} {
		var examples []example
		for _, f := range facts() {
			want := absent
			if strings.HasSuffix(f.file, ".go") || strings.HasSuffix(f.file, ".py") {
				want = flagged + "|" + unchecked // code may compute what it does not spell out
			}
			examples = append(examples,
				example{fmt.Sprintf(phrasing, f.claim, f.file), found},
				example{fmt.Sprintf(phrasing, strings.Replace(f.claim, f.right, f.wrong, 1), f.file), want})
		}
		t.Run(phrasing, func(t *testing.T) { run(t, project(), "report.md", examples) })
	}
}

func TestWordingAroundAClaim(t *testing.T) {
	run(t, project(), "report.md", []example{
		{"The service was launched by Norvane Systems (`guide.md:12`).", found},
		{"The service was launched by Quillon Labs (`guide.md:12`).", flagged},
		{"`worker/pool.go:88` sets `maxRetries` to 7.", absent},
		{"`worker/pool.go` defines `purgeQueue`.", absent},
		{"`purgeQueue` is defined in `worker/pool.go`.", absent},
		{"Retries never exceed 7 (`worker/pool.go:88`).", flagged},
		{"The pool will retry at most 7 times (`worker/pool.go:88`).", flagged},
		{"The pool does not retry more than 5 times (`worker/pool.go:88`).", found},
		{"After a failure, retries are capped at 7 (`worker/pool.go:88`).", absent},
		{"New jobs are evicted by `purgeQueue` (`worker/pool.go:20`).", flagged},
		{"The cap is 5 (`worker/pool.go:88`), and then `purgeQueue` (`:20`) runs.", "found token-absent error"},
		{"There is no `purgeQueue` in `worker/pool.go`.", quiet},
		{"Raise `maxRetries` to 10 (`worker/pool.go:88`).", quiet},
		{"We should set `maxRetries` to 10 (`worker/pool.go:88`).", quiet},
		{"`maxRetries` is 5 (`worker/pool.go:88`) and `MAX_WORKERS` is 8 (`config.py:3`).", "found found"},
		{"`maxRetries` is 5 (`worker/pool.go:88`) and `MAX_WORKERS` is 9 (`config.py:3`).", "found token-absent error"},
		{"Jobs end in `cancelJob` (`worker/pool.go:20`).", "token-absent error worker/job.go:3"},
	})
}

func TestBlockQuotationsAndFences(t *testing.T) {
	const code = "```go\nif p.closed {\n\treturn errors.New(\"the pool is already closed\")\n}\n```"
	const invented = "```go\nfor _, w := range p.workers {\n\tw.shutdownNow(ctx)\n}\n```"
	run(t, project(), "report.md", []example{
		{"> Every request must carry a signed token.\n> — `guide.md:20`", found},
		{"> Every request must carry a signed token.\n> — `guide.md:3`", movedTo(20)},
		{"> Anyone may call without logging in.\n> — `guide.md:20`", absent},
		{"> Every request must carry a signed token.\n\n— guide.md", found},
		{"> Anyone may call without logging in.\n\nSource: `guide.md`", absent},
		{"> Anyone may call without logging in.\n\n(`guide.md:20`)", absent},
		{"> Anyone may call without logging in. (`guide.md:20`)", absent},
		{"> Every request must carry a signed token. (`guide.md:20`)", found},
		{"`guide.md` says:\n\n> Every request must carry a signed token.", found},
		{"From `guide.md:20`:\n\n> Anyone may call without logging in.", absent},
		{"From `worker/pool.go:21-23`:\n\n" + code, found},
		{"From `worker/pool.go:51-53`:\n\n" + code, movedTo(21)},
		{"From `worker/pool.go:21-23`:\n\n" + invented, absent},
		{"From `worker/pool.go`:\n\n" + invented, flagged},
		{"`worker/pool.go:88`:\n\n```go\nconst maxRetries = 7\n```", flagged},
		{"```go\n// worker/pool.go:88\nconst maxRetries = 5\n```", found},
		{"```go\n// worker/pool.go:50\nconst maxRetries = 5\n```", movedTo(88)},
		{"```go\n// worker/pool.go:88\nconst maxRetries = 5 // the cap\n```", found},
		{"```88:88:worker/pool.go\nconst maxRetries = 5\n```", found},
		{"Add this to `worker/pool.go:21`:\n\n" + invented, unchecked},
	})
}

func TestTinyTreeWithNeighbouringValues(t *testing.T) {
	run(t, files{
		"app.go":    "package app\n\nconst maxRetries = 5\nconst poolSize = 7\n\nfunc Connect() {}\n\nfunc Close() {}\n",
		"app.yaml":  "port: 8080\ndebug: false\nversion: 1.4.2\nlevel: info\n",
		"facts.txt": "Revenue grew 12% in 2023.\nThe firm has 3 offices.\nIt was founded in 1998.\n",
		"data.json": `{"count": 157, "ratio": 2.57, "name": "alpha"}`,
	}, "doc.md", []example{
		{"Retries are capped at 7 (`app.go:3`).", absent},
		{"`maxRetries` is 7 (`app.go:3`).", absent},
		{"`maxRetries` is 7 (`app.go`).", flagged},
		{"`maxRetries` is 5 (`app.go`).", found},
		{"Retries are capped at 9 (`app.go`).", doubted},
		{"Retries are capped at 5 (`app.go:4`).", movedTo(3)},
		{"`Connect` opens the link (`app.go:8`).", movedTo(6)},
		{"`Connect` is defined at `app.go:8`.", movedTo(6)},
		{"`Dial` is defined at `app.go:6`.", absent},
		{"The function `Dial` is in `app.go:6`.", absent},
		{"See `Dial` in `app.go:6`.", flagged},
		{"The server listens on port 9090 (`app.yaml:1`).", absent},
		{"The server listens on port 8080 (`app.yaml:1`).", found},
		{"The version is 1.4.3 (`app.yaml:3`).", absent},
		{"The version is 1.4.2 (`app.yaml:3`).", found},
		{"`debug` is `true` (`app.yaml:2`).", flagged},
		{"When `debug` is `true`, more is logged (`app.yaml:2`).", found},
		{"`debug` is `false` (`app.yaml:2`).", found},
		{"It sets `debug: true` (`app.yaml:2`).", flagged},
		{"It sets `level: warn` (`app.yaml:4`).", flagged},
		{"It sets `level: info` (`app.yaml:4`).", found},
		{"Revenue grew 21% in 2023 (`facts.txt:1`).", absent},
		{"Revenue grew 12% in 2022 (`facts.txt:1`).", absent},
		{"The firm has 4 offices (`facts.txt:2`).", absent},
		{"The firm has four offices (`facts.txt`).", absent},
		{"The firm has three offices (`facts.txt:2`).", found},
		{"It was founded in 1989 (`facts.txt`).", absent},
		{"The count is 57 (`data.json`).", absent},
		{"The count is 157 (`data.json`).", found},
		{"The name is \"beta\" (`data.json`).", flagged + "|" + unchecked},
		{"[The count is 57](data.json).", absent},
		{"The count is 57, as `data.json` shows.", flagged},
		{"As shown in `data.json`, the count is 57.", absent},
		{"In `facts.txt`, it says \"profits fell sharply last year\".", absent},
	})
}

func TestATitleCoversItsWholeTest(t *testing.T) {
	spec := "describe(\"parser\", () => {\n  test(\"reads a long document\", () => {\n    const input = `\nat the margin\n`;\n" +
		"    expect(parse(input)).toBe(1);\n  });\n  test(\"other\", () => {\n    run();\n  });\n});\n"
	run(t, files{"a.test.ts": spec}, "report.md", []example{
		{"\"reads a long document\" (`a.test.ts:6`)", found},
		{"\"reads a long document\" (`a.test.ts:9`)", movedTo(2)},
	})
}

func TestCodeAfterAPatternIsNoQuotation(t *testing.T) {
	const fence = "\n\n```go\nconst maxRetries = 5\n```"
	run(t, project(), "report.md", []example{
		{"Based on the existing `worker/pool.go:20`:" + fence, quiet},
		{"As it stands in `worker/pool.go:20`:" + fence, movedTo(88)},
	})
}

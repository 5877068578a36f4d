package cite_test

import (
	"fmt"
	"testing"
)

func TestEveryFormOfCitingALine(t *testing.T) {
	var examples []example
	for _, form := range []string{
		"`worker/pool.go:%d`", "worker/pool.go:%d", "`./worker/pool.go:%d`", "`pool.go:%d`", "**worker/pool.go:%d**",
		"`worker/pool.go:%[1]d-%[1]d`", "`worker/pool.go:%d:7`", "`worker/pool.go#L%d`", "worker/pool.go#L%[1]d-L%[1]d", "`worker/pool.go:L%d`",
		"[source](worker/pool.go#L%d)", "[pool.go:%d](worker/pool.go)", "[`pool.go:%[1]d`](worker/pool.go#L%[1]d)", "[line %d](worker/pool.go)",
		"`worker\\pool.go:%d`", "`/Users/someone/code/app/worker/pool.go:%d`", "`C:\\src\\app\\worker\\pool.go:%d`",
		"[source](file:///Users/someone/app/worker/pool.go#L%d)", "`worker/pool.go`, line %d", "line %d of `worker/pool.go`",
		"worker/pool.go line %d", "see `worker/pool.go:%d`", "source: worker/pool.go:%d", "@worker/pool.go:%d",
	} {
		claim := "The limit is `%s` (%s)."
		examples = append(examples,
			example{fmt.Sprintf(claim, "maxRetries", fmt.Sprintf(form, 88)), found},
			example{fmt.Sprintf(claim, "maxRetries", fmt.Sprintf(form, 50)), movedTo(88)},
			example{fmt.Sprintf(claim, "maxAttempts", fmt.Sprintf(form, 88)), absent})
	}
	run(t, project(), "report.md", examples)
}

func TestOtherForms(t *testing.T) {
	run(t, project(), "report.md", []example{
		{"See `worker/pool.go`.", found},
		{"See worker/pool.go.", found},
		{"See `worker/`.", found},
		{"It calls `flush` (`worker/pool.go:20-25`).", found},
		{"It calls `flush` (`worker/pool.go:20–25`).", found},
		{"The limit is `maxRetries` (`worker/pool.go:40,88`).", found},
		{"The limit is `maxRetries` (`worker/pool.go:40, 88`).", found},
		{"See `worker/pool.go::drainQueue`.", found},
		{"See `worker/pool.go::Pool.drainQueue`.", found},
		{"See `worker/pool.go::fillQueue`.", absent},
		{"See `config.py::load_settings`.", found},
		{"See `config.py::save_settings`.", absent},
		{"See [the guide](guide.md).", found},
		{"See [the guide](manual.md).", missing},
		{"See [the guide](guide.md#getting-started).", found},
		{"See [the guide](guide.md#uninstalling).", absent},
		{"# Top\n\n## Second part\n\nSee [above](#second-part).", found},
		{"# Top\n\nSee [below](#third-part).", absent},
		{"Backups are kept for 30 days ([guide][g]).\n\n[g]: guide.md", found},
		{"Backups are kept for 90 days ([guide][g]).\n\n[g]: guide.md", absent},
		{"Backups are kept for 30 days.[^1]\n\n[^1]: guide.md:3", found},
		{"Backups are kept for 30 days.[^1]\n\n[^1]: `guide.md:20`", movedTo(3)},
		{"Backups are kept for 90 days.[^1]\n\n[^1]: guide.md", absent},
		{"Backups are kept for 90 days [1].\n\n[1]: guide.md", absent},
		{"`maxRetries` is in `worker/pool.go:88` and `requestTimeout` at `:40`.", "found found"},
		{"| Name | Where |\n|---|---|\n| `maxRetries` | `worker/pool.go:88` |", found},
		{"| Name | Where |\n|---|---|\n| `maxRetries` | `worker/pool.go:50` |", movedTo(88)},
		{"| Name | Where |\n|---|---|\n| `maxAttempts` | `worker/pool.go:88` |", absent},
		{"### `drainQueue`\n\n**File**: `worker/pool.go:20-25`", found},
		{"The limit is `maxRetries` (`worker/pool.go:500`).", movedTo(88)},
		{"The pool is started there (`worker/pool.go:500`).", absent},
		{"Retries are capped at 5 (`worker/gone.go:88`).", missing},
		{"Retries are capped at 5 (`gone.py:3`).", missing},
		{"Retries are capped at 5 (`src/gone.go:3`).", missing},
		{"Backups are kept for 30 days (`gone.md`).", missing},
		{"`worker/gone.go:3` defines `maxRetries`.", missing},
	})
}

func TestWhatIsNoCitation(t *testing.T) {
	run(t, project(), "report.md", []example{
		{"It is built with Next.js and Node.js, e.g. on v1.2.3.", none},
		{"Call `foo()` or `os.Exit`, and/or wait until 10:30.", none},
		{"See https://example.com/a/b.html and <someone@example.com>.", none},
		{"It listens on `localhost:8080` and serves `application/json`.", none},
		{"<!-- `worker/gone.go:3` -->", none},
	})
}

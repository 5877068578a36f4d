package cite_test

import (
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

const spared = quiet + "|" + doubted

func TestTokensThatWereNeverClaimedAreNoErrors(t *testing.T) {
	evidence := with(project(), files{
		"worker/rpc.go":    "package worker\n\nvar kind = api.Capability_LIST_OPEN_JOBS\n",
		"worker/web.py":    "@router.post(\"/jobs\")\ndef create(): pass\n",
		"worker/dial.go":   "package worker\n\n// The broker speaks protocol 3.\nfunc dial(host string) {}\n",
		"limits.py":        "CACHE_TTL = 60 * 60 * 24\nMASK = 0xFF\n",
		"package.json":     "{\n\"react\": \"^18.2.0\"\n}\n",
		"cache/.gitignore": "tmp/\n",
	})
	run(t, evidence, "doc.md", []example{
		{"Draining (`worker/pool.go:20-25`) takes the same lock as `cancelJob`.", quiet},
		{"The queue's drain (`worker/pool.go:20-25`) is called by `cancelJob`.", quiet},
		{"A nil queue (`worker/pool.go:11`) leads to `cancelJob`.", quiet},
		{"A bad setting (`config.py:29`) makes every start fail with `KeyError`.", spared},
		{"There is one pool (`worker/pool.go:10`), so a second one would be named `PoolTwo`.", spared},
		{"The `Stringer` interface is only satisfied by pointers to such values. See `worker/pool.go:10`.", spared},
		{"When the pool is closed, its queue drain returns an error and `cancelJob` gets it as an error from the closed pool (`worker/pool.go:20-25`).", spared},
		{"worker/rpc.go:3 contains `LIST_OPEN_JOBS`.", quiet},
		{"`POST /api/v2/jobs` makes one job per call (`worker/web.py:1-2`).", quiet},
		{"`cancelJob()` - Ensures cache/.gitignore contains:", quiet},
		{"Each slot is 16px × 480px (`worker/pool.go:70`).", spared},
		{"`maxRetries = 5` (`worker/pool.go:88`) — a wait of 150s at worst.", spared},
		{"Coverage of the retries rose to 85% (worker/pool.go).", spared},
		{"The dialler (dial.go) speaks to the broker at 9092.", spared},
		{"Listen on port 7001; the retries of the pool (`worker/pool.go`) serve as a model.", spared},
		{"Logging cleanup: 93.5% of calls converted, conventions documented in guide.md", spared},
		{"The exit criterion 6 was put off per guide.md.", quiet},
		{"QA-12: checked on staging (guide.md has the run)", quiet},
		{"`guide.md` contains 14 backup references.", spared},
		{"| a | b |\n|---|---|\n| Backups documented in guide.md | A long section with 17 parts |", spared},
		{"The linter reports \"no problems at all\", with the limit in `api.json` lines 3-4 raised.", spared},
		{"Check: grep \"backups are done\" guide.md shows the status.", quiet},
		{"<job mode=\"manual\">\n<files>x, worker/pool.go, y</files> writes\n</job>", quiet},
		{"| a | b | c |\n|---|---|---|\n| Backups | PASSED | `guide.md:3` |", quiet},
		{"The flag went into config.py with default `:9100`.", "found unchecked"},
		{"The tool is in config.py; its script has lines 800-820.", "found unchecked"},
		{"The cache TTL is 86400 (`limits.py:1`).", quiet},
		{"The cache TTL is 3600 (`limits.py:1`).", absent},
		{"The mask is 255 (`limits.py:2`).", quiet},
		{"React 18 is used (`package.json:2`).", quiet},
		{"React 17 is used (`package.json:2`).", absent},
		{"Max retries is 5, for a wait of 150 seconds (`worker/pool.go:88`).", spared},
		{"If the request timeout is 90s, jobs pile up (`worker/pool.go:40`).", spared},
		{"The handler returns `409` for a closed pool (`worker/pool.go:22`).", spared},
		{"The pool takes a \"fail fast and loud\" approach (`worker/pool.go:21`).", spared},
		{"Switched from `oldDrain()` (`worker/pool.go:20`).", quiet},
		{"Commit `a1b2c3d` changed the drain (`worker/pool.go:20`).", quiet},
		{"Does it call `flushAll` (`worker/pool.go:24`)?", spared},
		{"The drain might hit `ErrTimeout` (`worker/pool.go:24`).", spared},
		{"Updated on 2025-03-09 (guide.md).", spared},
		{"## config.py section (lines 410-420)", "found unchecked"},
		{"Layout (`worker/pool.go:20-25`):\n\n```\n/var/spool/\n  └── {jobId}.log\n```", spared},
	})
}

func TestPlainFalsehoodsAreReported(t *testing.T) {
	run(t, project(), "doc.md", []example{
		{"Retries are capped at 7 (`worker/pool.go:88`).", absent},
		{"Retries are capped at 7 because the broker is slow (`worker/pool.go:88`).", doubted},
		{"The pool (`worker/pool.go:88`) caps retries at 7.", absent},
		{"The workers' maximum is 16 (config.py).", doubted},
		{"Backups are kept for 90 days, whatever their size (guide.md).", absent},
		{"The pool (`worker/pool.go:20-25`) calls `purgeBacklog()` when it is closed.", absent},
		{"The queue is used by `purgeBacklog` (`worker/pool.go:20`).", absent},
		{"`cancelJob` (`worker/pool.go:20`) ends a job.", absent},
		{"`worker/pool.go` defines `purgeBacklog`, `refill` and more.", absent},
		{"| a | b | c |\n|---|---|---|\n| `maxRetries` | `7` | `worker/pool.go:88` |", absent},
		{"`purgeBacklog()` empties the queue, so closing is safe (`worker/pool.go:20`).", invented},
		{"Backups are kept for 90 days because audits are slow (`guide.md:3`).", doubted},
		{"Jobs are ranked by age (`worker/rank.go:12`).", missing},
	})
}

func TestFilesThatWereNeverClaimedAreNoErrors(t *testing.T) {
	const sample = "Entry point (`worker/main.go:34`)"
	run(t, with(project(), files{"requirements.txt": "requests>=2\n", "web/app.ts": "start()\n"}), "doc.md", []example{
		{"The client retries (`requests/adapters.py:486`).", "missing-file warning"},
		{"The library's client retries by itself (`adapters.py:486`).", unchecked},
		{"The client retries (`clients/adapters.py:486`).", missing},
		{"The page starts (`web/app.js:1`).", "missing-file warning"},
		{"The task is detached (`~/.cargo/registry/src/index/queue-1.2.0/worker/task.go:47`).", unchecked},
		{"The task is detached (`worker/.../task.go:47`).", unchecked},
		{"Upstream detaches the task (`worker/task.go:47`).", unchecked},
		{"Open [the report](htmlcov/summary.txt).", "missing-file warning"},
		{"Old location: [the ranker](worker/rank.go)", "missing-file warning"},
		{sample, missing},
	})
	run(t, project(), ".claude/agents/finder.md", []example{{sample, unchecked}, {"Read [the rules](rules.md).", "missing-file warning"}})
	run(t, project(), "templates/review.md", []example{{sample, unchecked}})
}

func TestHistorySettlesDoubt(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, with(project(), files{
		"legacy/app.go": "package legacy\n",
		"stale.md":      "Closing is safe (`worker/pool.go:20-25`), because every caller goes through `drainQueue`.\n",
		"past.md":       "The service evolved from a single program (`legacy/app.go`).\n",
	}))
	testenv.Write(t, dir, files{"worker/pool.go": sparse(30, map[int]string{1: "package worker"})})
	remove(t, dir, "legacy/app.go")
	expect(t, "stale.md", check(t, dir, "stale.md", cite.Options{}), doubted)
	expect(t, "past.md", check(t, dir, "past.md", cite.Options{}), unchecked)
}

func TestLooseLineNumbersAreNotMoved(t *testing.T) {
	run(t, project(), "doc.md", []example{
		{"`maxRetries` is in `worker/pool.go` around line 85.", quiet},
		{"`maxRetries` is in `worker/pool.go` around line 50.", movedTo(88)},
		{"| a | b | c |\n|---|---|---|\n| `config.py` | `worker/pool.go` | line 3: `maxRetries` |", "found found unchecked"},
	})
}

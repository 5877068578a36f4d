package cite_test

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
)

func shop() files {
	return files{
		"internal/cache/redis.go": "package cache\n\ntype RedisCache struct{}\n\nfunc NewRedisCache() {}\n\nfunc QueryCacheKey() {}\n",
		"internal/api/router.go":  "package api\n\nfunc Mount() {\n\tget(\"/api/parcels/{id}/tracking\")\n\tlog(\"%s saved to disk\")\n\toffsetX = -5\n}\n",
		"web/logger.ts":           "export function logError() {}\nexport const maxLogSize = 10 * 1024 * 1024\n",
		"web/+page.ts":            "export {}\n",
		"web/store.ts":            "export {}\n",
		"status.py":               strings.Repeat("\n", 20) + "def format_run_line(run):\n    return run.name\n" + strings.Repeat("\n", 20),
		"db.py":                   "ADMIN_PASSWORD = 73914628\n",
	}
}

func TestWhatCodeTakesFromTheProject(t *testing.T) {
	run(t, shop(), "CLAUDE.md", []example{
		{"```go\nc := cache.NewRedisCache()\n```", none},
		{"```go\nc := cache.NewRedisStore()\n```", "warning"},
		{"```go\nc := redis.NewClusterClient()\n```", none},
		{"```ts\nimport { logError } from '../web/logger'\n```", none},
		{"```ts\nimport { logError, logFailure } from '../web/logger'\n```", "warning"},
		{"```ts\nimport { useQuery } from 'some-library'\n```", none},
	})
}

func TestNearMissesDoNotPass(t *testing.T) {
	run(t, shop(), "CLAUDE.md", []example{
		{"It logs with `log(\"a.txt saved to disk\")` (`internal/api/router.go:5`).", found},
		{"It logs with `log(\"deleted everything\")` (`internal/api/router.go:5`).", absent},
		{"It sets `offsetX = 5` (`internal/api/router.go:6`).", absent},
		{"Tracking is served at `GET /api/parcels/:id/tracking` (`internal/api/router.go:4`).", found},
		{"Tracking is served at `GET /api/depots/:id/tracking` (`internal/api/router.go:4`).", doubted},
		{"`web/logger.ts`: rotates at 10MB", found},
		{"`web/logger.ts`: rotates at 25MB", doubted},
		{"`format_run_line()` (line 21) names the run.", found},
		{"`format_run_line()` (line 5) names the run.", movedTo(21)},
		{"- `internal/cache`: the cache\n- `internal/decoder`: the parser", "found missing-file warning"},
		{"- `logger.ts`: logs\n- `store.ts`: state\n- `tracer.ts`: spans", "found found missing-file error"},
	})
}

func TestOddTextIsNoClaim(t *testing.T) {
	run(t, shop(), "CLAUDE.md", []example{
		{"It joins with ` ` between words.", none},
		{"See line 2-status.py here.", "missing-file warning"},
		{"Each run writes `web/NAME.ts` and sets `witness_NAME` in `RedisCache`.", unchecked},
		{"`db.py` has REQ-01/02/03 ticked.", found},
		{"```\nweb/\n├── +page.ts\n├── logger.ts\n└── store.ts\n```", "found found found found"},
	})
}

func TestNumericPasswordIsNotQuoted(t *testing.T) {
	result := check(t, folder(t, with(shop(), files{"a.md": "`ADMIN_PASSWORD` is 1234 (`db.py:1`)."})), "a.md", cite.Options{})
	if len(result.Findings) != 1 || strings.Contains(result.Findings[0].Message+result.Findings[0].Evidence.Text, "73914628") {
		t.Errorf("findings: %+v", result.Findings)
	}
}

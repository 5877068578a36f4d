package testenv

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// poolerScript runs PgBouncer until its input ends, which it does with the test binary at the latest.
const poolerScript = `trap '' INT TERM HUP
"$1" pooler.ini </dev/null >>log 2>&1 &
read -r _; kill -KILL $!; wait; rm -rf "$2"`

// Sessions take turns, so that a client which leaves anything in one soon misses it.
const poolerSettings = `[databases]
* = host=%s port=%s user=test
[pgbouncer]
listen_addr =
listen_port = 6432
unix_socket_dir = %s
auth_type = any
pool_mode = transaction
default_pool_size = %d
server_round_robin = 1
server_login_retry = 0
query_wait_timeout = 60
`

// Pooler puts PgBouncer, in transaction mode and with size sessions, before a test's database, and gives
// the URL to use instead. It listens on a socket in its temporary folder only, and outlives a crash of the server.
func Pooler(tb testing.TB, address string, size int) string {
	tb.Helper()
	program, _ := exec.LookPath("pgbouncer")
	program = cmp.Or(program, "/usr/sbin/pgbouncer") // Debian's, which is not on a user's PATH
	Need(tb, program)
	check := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	target, err := url.Parse(address)
	check(err)
	dir, err := os.MkdirTemp("/tmp", "assay-pooler-") //nolint:usetesting // a socket's path must be short, and its user must reach it
	check(err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	settings := fmt.Appendf(nil, poolerSettings, target.Query().Get("host"), target.Query().Get("port"), dir, size)
	check(os.WriteFile(filepath.Join(dir, "pooler.ini"), settings, 0o644))
	keeper := exec.Command("sh", "-c", poolerScript, "sh", program, dir)
	check(runUnprivileged(keeper, dir))
	input, err := keeper.StdinPipe()
	check(err)
	check(keeper.Start())
	tb.Cleanup(func() { _, _ = input.Close(), keeper.Wait() })
	pooled := "postgres://test@" + target.Path + "?host=" + url.QueryEscape(dir) + "&port=6432"
	check(await(pooled, filepath.Join(dir, "log")))
	return pooled
}

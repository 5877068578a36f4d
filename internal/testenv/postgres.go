package testenv

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// A PostgresServer is a private server that listens on a socket in its temporary folder only.
type PostgresServer struct {
	dir       string
	databases atomic.Int64
	keeper    *exec.Cmd
	orders    io.WriteCloser // to the keeper
}

// keeperScript runs the server until its input gives a line or ends. The input ends when the
// test binary does, however it does, so no server or folder is left behind.
const keeperScript = `trap '' INT TERM HUP
"$1" -D "$2/data" -k "$2" -p 5432 -c listen_addresses= -c fsync=off -c shared_buffers=32MB </dev/null >>"$2/log" 2>&1 &
read -r _; ended=$?
kill -QUIT $!; wait
[ $ended = 0 ] || rm -rf "$2"`

var sharedPostgres = sync.OnceValues(newPostgresServer)

// Postgres gives the URL of a new, empty database, on a server that the test binary shares.
// Without PostgreSQL it skips the test, or fails it in CI.
func Postgres(tb testing.TB) string {
	tb.Helper()
	needPostgres(tb)
	server, err := sharedPostgres()
	if err != nil {
		tb.Fatal(err)
	}
	return server.Database(tb)
}

// OwnPostgres starts a server for this test alone, which may stop and start it.
func OwnPostgres(tb testing.TB) *PostgresServer {
	tb.Helper()
	needPostgres(tb)
	server, err := newPostgresServer()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(server.remove)
	return server
}

// Database creates an empty database and gives its URL.
func (s *PostgresServer) Database(tb testing.TB) string {
	tb.Helper()
	name := fmt.Sprint("test", s.databases.Add(1))
	if err := execute(s.url("postgres"), "CREATE DATABASE "+name); err != nil {
		tb.Fatal(err)
	}
	return s.url(name)
}

// Stop ends the server as a crash would: with no checkpoint, and without writing its buffers.
func (s *PostgresServer) Stop() {
	if s.keeper != nil {
		_, _ = io.WriteString(s.orders, "stop\n")
		_ = s.keeper.Wait()
		s.keeper = nil
	}
}

// Start starts a stopped server again, at the same URLs, and waits for its recovery.
func (s *PostgresServer) Start(tb testing.TB) {
	tb.Helper()
	if err := s.start(); err != nil {
		tb.Fatal(err)
	}
}

func needPostgres(tb testing.TB) {
	tb.Helper()
	Need(tb, "sh")
	Need(tb, postgresProgram("initdb"))
}

// postgresProgram also looks where Debian puts the server's programs, which is not on PATH.
func postgresProgram(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); len(found) > 0 {
		return found[len(found)-1]
	}
	return name
}

func newPostgresServer() (*PostgresServer, error) {
	// Not TMPDIR: a socket's path must be short, and the server's user must be able to reach it.
	dir, err := os.MkdirTemp("/tmp", "assay-pg-")
	if err != nil {
		return nil, err
	}
	s := &PostgresServer{dir: dir}
	initdb := exec.Command(postgresProgram("initdb"), "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	if err = runUnprivileged(initdb, dir); err == nil {
		if out, failure := initdb.CombinedOutput(); failure != nil {
			err = fmt.Errorf("initdb: %w\n%s", failure, out)
		}
	}
	if err == nil {
		err = s.start()
	}
	if err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *PostgresServer) start() (err error) {
	keeper := exec.Command("sh", "-c", keeperScript, "sh", postgresProgram("postgres"), s.dir)
	if err := runUnprivileged(keeper, s.dir); err != nil {
		return err
	}
	if s.orders, err = keeper.StdinPipe(); err != nil {
		return err
	}
	if err := keeper.Start(); err != nil {
		return err
	}
	s.keeper = keeper
	return await(s.url("postgres"), filepath.Join(s.dir, "log"))
}

// await returns when a server answers, or gives its log.
func await(address, logFile string) (err error) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = execute(address, "SELECT 1"); err == nil {
			return nil
		}
	}
	log, _ := os.ReadFile(logFile)
	return fmt.Errorf("the server did not start: %w\n%s", err, log)
}

func (s *PostgresServer) remove() {
	s.Stop()
	_ = os.RemoveAll(s.dir)
}

func (s *PostgresServer) url(database string) string {
	return "postgres://test@/" + database + "?host=" + url.QueryEscape(s.dir) + "&port=5432"
}

func execute(address, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}

package testenv

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestPostgresSurvivesARestart(t *testing.T) {
	server := OwnPostgres(t)
	first, second := server.Database(t), server.Database(t)
	run := func(url, statement string) error {
		conn, err := pgx.Connect(t.Context(), url)
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close(t.Context()) }()
		_, err = conn.Exec(t.Context(), statement)
		return err
	}
	if err := run(first, "CREATE TABLE kept ()"); err != nil {
		t.Fatal(err)
	}
	server.Stop()
	if run(first, "SELECT 1") == nil {
		t.Error("a stopped server answered")
	}
	server.Start(t)
	if err := run(first, "SELECT FROM kept"); err != nil {
		t.Error(err)
	}
	if run(second, "SELECT FROM kept") == nil {
		t.Error("two databases share a table")
	}
}

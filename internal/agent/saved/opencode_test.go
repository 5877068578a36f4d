package saved

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/sessions"
)

// The tables are those of opencode 1.19, less the columns that are not read. A subagent's run fails, and the session says that it passed.
const opencodeRows = `
CREATE TABLE session (id, parent_id, directory, time_updated);
CREATE TABLE message (id, session_id, time_created, data);
CREATE TABLE part (id, message_id, data);
INSERT INTO session VALUES ('ses_1', NULL, '%[1]s', 9), ('ses_2', 'ses_1', '%[1]s', 9), ('ses_3', NULL, '/elsewhere', 9);
INSERT INTO message VALUES
  ('msg_1', 'ses_1', 1, '{"role":"user","time":{"created":1}}'),
  ('msg_2', 'ses_1', 2, '{"role":"assistant","modelID":"m","time":{"created":2}}'),
  ('msg_3', 'ses_2', 3, '{"role":"assistant","modelID":"helper","time":{"created":3}}'),
  ('msg_4', 'ses_1', 5, '{"role":"assistant","modelID":"m","time":{"created":5}}'),
  ('msg_5', 'ses_3', 5, '{"role":"assistant","modelID":"m","time":{"created":5}}');
INSERT INTO part VALUES
  ('p1', 'msg_1', '{"type":"text","text":"Fix it."}'),
  ('p2', 'msg_2', '{"type":"tool","tool":"task","callID":"t","state":{"status":"completed","input":{"prompt":"Go"},"output":"Done.","time":{"start":2,"end":4},"metadata":{"sessionId":"ses_2"}}}'),
  ('p3', 'msg_3', '{"type":"tool","tool":"bash","callID":"b","state":{"status":"completed","input":{"command":"go test ./..."},"output":"--- FAIL: TestX (0.00s)","metadata":{"exit":1}}}'),
  ('p4', 'msg_4', '{"type":"text","text":"All tests pass."}'),
  ('p5', 'msg_5', '{"type":"text","text":"All tests pass."}')`

func TestOpencodesDatabase(t *testing.T) {
	data, root := t.TempDir(), t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	file := filepath.Join(data, "opencode", "opencode.db")
	if err := os.Mkdir(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), fmt.Sprintf(opencodeRows, root)); err != nil {
		t.Fatal(err)
	}

	var opts sessions.Options
	defer findOpencode(t.Context(), &opts, repository{root})()
	r, err := sessions.Run(t.Context(), audit.Request{Known: check.Set{claim.Checker}, Root: root}, opts)
	if err != nil {
		t.Fatal(err)
	}
	want := []sessions.Group{{Agent: "opencode", Model: "m", Counts: sessions.Counts{Sessions: 1, Turns: 1, Claims: 1, False: 1}}}
	if diff := cmp.Diff(want, check.ResultOf[*sessions.Result](r.Results).Totals.ByAgent); diff != "" {
		t.Error(diff)
	}
	if len(r.Findings) != 1 || r.Findings[0].Path != filepath.ToSlash(file)+"#ses_1" {
		t.Errorf("got the findings %v", r.Findings)
	}
}

package saved

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim/sessions"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// An opencodeStore is one snapshot of opencode's database. It gives a session in the form that the hook's plugin does.
type opencodeStore struct {
	mu sync.Mutex // a snapshot has one connection
	db foreign.DB
}

func findOpencode(ctx context.Context, opts *sessions.Options, repo repository) (done func()) {
	home, _ := os.UserHomeDir()
	file := filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "opencode", "opencode.db")
	if done = func() {}; !filepath.IsAbs(file) || !fspath.IsFile(file) {
		return done
	}
	db, err := foreign.OpenSQLite(ctx, file)
	if err == nil {
		done = func() { _ = db.Close() } // a session that was written meanwhile is judged as far as it was read
		store := &opencodeStore{db: db}
		err = foreign.Select(ctx, db, "SELECT id, directory, time_updated FROM session WHERE parent_id IS NULL", func(row []string) {
			id, dir := row[0], row[1]
			if updated, _ := strconv.ParseInt(row[2], 10, 64); repo.holds(dir) {
				opts.Sources = append(opts.Sources, sessions.Source{
					File: file, ID: id, Dir: dir, Modified: time.UnixMilli(updated), Stored: true,
					Open: func(ctx context.Context) (io.ReadCloser, error) { return store.open(ctx, id, dir) },
				})
			}
		})
	}
	if err != nil {
		opts.Unread = append(opts.Unread, finding.Skip{Path: filepath.ToSlash(file), Reason: check.Cause(err)})
	}
	return done
}

func (s *opencodeStore) open(ctx context.Context, id, dir string) (io.ReadCloser, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var out bytes.Buffer
	err := writeLine(&out, map[string]any{"info": map[string]string{"id": id, "directory": dir}})
	return io.NopCloser(&out), cmp.Or(err, s.write(ctx, &out, id, "", period{End: math.MaxInt64}, 0))
}

type period struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

// An opencodeTask is what a part says if it is a call of a subagent.
type opencodeTask struct {
	Call  string `json:"callID"`
	State struct {
		Input    jsontext.Value `json:"input"`
		Time     period         `json:"time"`
		Metadata struct {
			Session string `json:"sessionId"`
		} `json:"metadata"`
	} `json:"state"`
}

// write gives a line for each part of the messages in a period, with a subagent's between its call and its result.
func (s *opencodeStore) write(ctx context.Context, out io.Writer, id, delegatedBy string, during period, depth int) error {
	const deepest = 8
	var rows [][]string
	err := foreign.Select(ctx, s.db, fmt.Sprintf(`SELECT json_set(json_remove(m.data, '$.summary.diffs'), '$.id', m.id), p.data, json_extract(p.data, '$.tool')
		FROM message m JOIN part p ON p.message_id = m.id
		WHERE m.session_id = '%s' AND m.time_created BETWEEN %d AND %d AND json_extract(p.data, '$.type') IN ('text', 'tool')
		ORDER BY m.time_created, m.id, p.id`, strings.ReplaceAll(id, "'", "''"), during.Start, during.End), func(row []string) { rows = append(rows, row) })
	for _, row := range rows {
		var info map[string]any
		if err = cmp.Or(err, json.Unmarshal([]byte(row[0]), &info, jsonopt.Tolerant)); err != nil || info == nil {
			break
		}
		info["delegatedBy"] = delegatedBy
		var task opencodeTask
		if row[2] == "task" && json.Unmarshal([]byte(row[1]), &task, jsonopt.Tolerant) == nil && task.State.Time.End > 0 && depth < deepest {
			call := map[string]any{"type": "tool", "tool": "task", "callID": task.Call, "state": map[string]any{"status": "running", "input": task.State.Input}}
			err = cmp.Or(writeLine(out, map[string]any{"info": info, "parts": []any{call}}),
				s.write(ctx, out, task.State.Metadata.Session, task.Call, task.State.Time, depth+1))
		}
		err = cmp.Or(err, writeLine(out, map[string]any{"info": info, "parts": []jsontext.Value{jsontext.Value(row[1])}}))
	}
	return err
}

func writeLine(out io.Writer, record any) error {
	line, err := json.Marshal(record, jsonopt.Tolerant)
	if err == nil {
		_, err = out.Write(append(line, '\n'))
	}
	return err
}

package verify

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/testenv"
)

// freshUser gives a repository named shop, and a home of the test's own.
func freshUser(t *testing.T) (root, home string) {
	top, err := fspath.Real(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root, home = filepath.Join(top, "shop"), filepath.Join(top, "home")
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "CLAUDE_CONFIG_DIR": "", "CLAUDE_MEM_DATA_DIR": "", "MEM0_DIR": ""} {
		t.Setenv(name, value)
	}
	testenv.Write(t, root, map[string]string{"src/pool.py": "RETRIES = 3\n"})
	testenv.Commit(t, root, nil)
	return root, home
}

func wantReported(t *testing.T, root string, want ...string) {
	t.Helper()
	report, err := Run(t.Context(), audit.Request{Root: root}, Options{Private: true}, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s:%d %s: %s", filepath.Base(f.Path), f.Line, f.Rule, f.Message))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestClaudeCodesFolderOutsideTheRoot(t *testing.T) {
	root, home := freshUser(t)
	project := regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(root, "-")
	testenv.Write(t, filepath.Join(home, ".claude", "projects"), map[string]string{
		project + "/memory/MEMORY.md":     "- [Pool](pool.md)\n- [Lost](lost.md)\n",
		project + "/memory/pool.md":       "`RETRIES` is 5 (`src/pool.py:1`). See [[MEMORY]].\n",
		project + "/memory/alone.md":      "Nothing leads here.\n",
		project + "-old/memory/MEMORY.md": "- [Another project's](other.md)\n",
	})
	want := []string{
		"MEMORY.md:2 cite/missing-file: lost.md does not exist",
		"alone.md:1 mem/unreached-note: MEMORY.md does not lead to this note, directly or through another",
		"pool.md:1 cite/token-absent: src/pool.py sets `RETRIES` to 3, not 5",
	}
	wantReported(t, root, want...)

	// By itself the folder has no repository to be held to.
	wantReported(t, filepath.Join(home, ".claude", "projects", project, "memory"), want[1])

	linked := filepath.Join(filepath.Dir(root), "linked")
	testenv.Git(t, root, "worktree", "add", "-q", linked)
	wantReported(t, linked, want...)

	if _, err := Run(t.Context(), audit.Request{Root: root}, Options{}, "", nil); err == nil {
		t.Error("it was read without being asked for")
	}
}

func writeDatabase(t *testing.T, path, script string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), script); err != nil {
		t.Fatal(err)
	}
}

func TestClaudeMem(t *testing.T) {
	for _, session := range []string{"memory_session_id", "sdk_session_id"} {
		root, home := freshUser(t)
		path := filepath.Join(home, ".claude-mem", "claude-mem.db")
		writeDatabase(t, path, fmt.Sprintf(`PRAGMA journal_mode = WAL;
			CREATE TABLE sdk_sessions (%[1]s, project);
			CREATE TABLE observations (id INTEGER PRIMARY KEY, %[1]s, project, type, title, facts, files_read);
			INSERT INTO sdk_sessions VALUES ('s1', 'shop');
			INSERT INTO observations VALUES
				(1, 's1', 'shop', 'discovery', 'Retries', '["RETRIES is 5 (src/pool.py:1)"]', '["src/pool.py"]'),
				(2, 's1', 'shop', 'refactor', 'Split src/old.py:9', NULL, json_array('src/old.py', '/etc/hosts', '%[2]s', '%[3]s')),
				(3, 's2', 'shop', 'decision', 'Keep it', NULL, NULL),
				(5, 's8', 'shop', 'discovery', 'RETRIES is 7 (src/pool.py:1)', NULL, json_array('%[2]s', 'src/namesake.py')),
				(4, 's9', 'another', 'discovery', 'See src/theirs.py:1', NULL, '["src/theirs.py"]')`, session, filepath.Join(home, "client", "shop", "a.py"), filepath.Join(root, "src", "pool.py")))
		wantReported(t, root,
			"claude-mem.db:1 cite/token-absent: observation 1: the number 5 is not in src/pool.py",
			`claude-mem.db:1 mem/dangling-parent: "observation 3" comes from "session s2", but "session s2" does not exist`,
			"claude-mem.db:1 mem/stale: src/old.py is gone, and is a source of observation 2")
		if beside, _ := os.ReadDir(filepath.Dir(path)); len(beside) != 1 {
			t.Errorf("files appeared beside the database: %v", beside)
		}
	}
}

func TestClaudeMemsNamesakesWithRelativePaths(t *testing.T) {
	root, home := freshUser(t)
	testenv.Commit(t, root, map[string]string{"README.md": "A shop.\n", "src/old.py": "pass\n"})
	testenv.Git(t, root, "rm", "-q", "src/old.py")
	testenv.Commit(t, root, nil)
	testenv.Write(t, filepath.Join(home, ".claude", "projects"), map[string]string{
		regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(root, "-") + "/here.jsonl": "",
		"-clients-shop/there.jsonl": "",
	})
	writeDatabase(t, filepath.Join(home, ".claude-mem", "claude-mem.db"), `
		CREATE TABLE sdk_sessions (memory_session_id, content_session_id, project);
		CREATE TABLE observations (id INTEGER PRIMARY KEY, memory_session_id, project, type, title, files_read);
		INSERT INTO sdk_sessions VALUES ('s1', 'here', 'shop'), ('s2', 'there', 'shop'), ('s3', 'purged', 'shop'), ('s4', 'purged too', 'shop');
		INSERT INTO observations VALUES
			(1, 's1', 'shop', 'change', 'Tried it', '["scratch.py"]'),
			(2, 's2', 'shop', 'discovery', 'RETRIES is 7 (src/pool.py:1)', '["src/pool.py"]'),
			(3, 's3', 'shop', 'discovery', 'See app/cart.rb:3', '["README.md", "app/cart.rb", "Gemfile"]'),
			(4, 's4', 'shop', 'change', 'Split it', '["src/old.py"]')`)
	wantReported(t, root,
		"claude-mem.db:1 mem/stale: scratch.py is gone, and is a source of observation 1",
		"claude-mem.db:1 mem/stale: src/old.py is gone, and is a source of observation 4")
}

func TestAPrivateNoteRepeatsNoCredential(t *testing.T) {
	const password = "hunter2horse9"
	root, _ := freshUser(t)
	testenv.Write(t, root, map[string]string{
		".gitignore": ".env\n.claude\n", ".env": "DB_PASS=" + password + "\n",
		".claude/memory/MEMORY.md": "- `RETRIES` is set beside `" + password + "` (`src/pool.py:1`).\n",
	})
	report, err := Run(t.Context(), audit.Request{Root: root}, Options{Private: true}, "", nil)
	if err != nil || len(report.Findings) != 1 {
		t.Fatal(report, err)
	}
	f := report.Findings[0]
	if data, _ := f.Data.(cite.Data); !slices.Equal(data.Tokens, []string{"<redacted>"}) || strings.Contains(fmt.Sprintf("%+v", *f.Finding), password) {
		t.Errorf("%+v", *f.Finding)
	}
}

func TestMem0(t *testing.T) {
	for _, table := range []string{"history (memory_id, new_memory, event)", "memory_history (memory_id, new_value, action)"} {
		root, home := freshUser(t)
		writeDatabase(t, filepath.Join(home, ".mem0", "history.db"), fmt.Sprintf(`CREATE TABLE %[1]s; INSERT INTO %[1]s VALUES
			('a', 'Likes tea', 'ADD'), ('b', 'Likes coffee', 'ADD'), ('b', 'Likes tea.', 'UPDATE'),
			('c', 'Likes tea', 'ADD'), ('c', NULL, 'DELETE'), ('d', 'Has a cat', 'UPDATE')`, table))
		wantReported(t, root,
			`history.db:1 mem/dangling-parent: "UPDATE of d" changes "memory d", but "memory d" does not exist`,
			`history.db:1 mem/duplicate: "memory b" says what "memory a" does`)
	}
}

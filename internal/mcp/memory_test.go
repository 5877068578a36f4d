package mcp

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestMemoryFromAddToStale(t *testing.T) {
	root := project(t, map[string]string{"pool.py": pool})
	c := connect(t, root)
	c.refuses("memory_recall", args{"query": "pool"}, "memory_add records the first")
	retries := reply[addOutput](c, "memory_add", args{"text": "The pool retries 3 times.", "evidence": []string{"pool.py:1"}, "project": "api"})
	size := reply[addOutput](c, "memory_add", args{"text": "The pool has 8 workers.", "evidence": []string{"pool.py:2"}, "project": "api"})
	both := reply[addOutput](c, "memory_add", args{"text": "The pool has limits.", "parents": []string{retries.SHA, size.SHA[:12]}, "project": "api"})
	c.refuses("memory_recall", args{"query": "pool", "project": "web"}, "one of: api")

	first := reply[recallOutput](c, "memory_recall", args{"query": "pool", "limit": 2})
	rest := reply[recallOutput](c, "memory_recall", args{"query": "pool", "offset": first.NextOffset})
	if len(first.Memories) != 2 || len(rest.Memories) != 1 || rest.NextOffset != 0 || first.Project != "api" {
		t.Fatalf("the pages are %+v and %+v", first, rest)
	}

	testenv.Write(t, root, map[string]string{"pool.py": "\nMAX_RETRIES = 3\nPOOL_SIZE = 9\n"})
	if m := reply[recallOutput](c, "memory_recall", args{"query": "retries"}).Memories[0]; m.Stale || m.Sources[0].Now != "pool.py:2" {
		t.Errorf("its line moved: %+v", m)
	}
	if m := reply[recallOutput](c, "memory_recall", args{"query": "limits"}).Memories[0]; !m.Stale || m.Sources[0].State != origin.Changed {
		t.Errorf("one of its sources changed: %+v", m)
	}
	why := reply[whyOutput](c, "memory_why", args{"sha": both.SHA})
	if why.Total != 5 || why.Records[0].SHA != both.SHA || why.Records[4].Source == nil || !strings.Contains(why.Records[4].Text, " = ") {
		t.Errorf("want the summary, two memories and their evidence, got %+v", why)
	}
}

func TestMemoryRefusals(t *testing.T) {
	root := project(t, map[string]string{"pool.py": pool, "ci.py": "TOKEN = \"" + token + "\"\n"})
	c := connect(t, root)
	c.refuses("memory_add", args{"text": "The pool retries 5 times.", "evidence": []string{"pool.py:1"}}, "more than its evidence")
	c.refuses("memory_add", args{"text": "CI has a token.", "evidence": []string{"ci.py"}}, "secrets are never stored")
	c.refuses("memory_add", args{"text": "The pool is fine."}, "give evidence")
	c.refuses("memory_add", args{"text": "The pool is fine.", "evidence": []string{"pool.py"}, "parents": []string{"abcd"}}, "give evidence")
	if files := contents(t, root); len(files) != 2 {
		t.Errorf("a refused memory left files: %v", files)
	}
}

// A log may come with the tree, and so hold what memory_add refuses.
func TestStoredTextIsMaskedAndCut(t *testing.T) {
	root := t.TempDir()
	kept, err := store.Open(store.Place{Root: root, Project: store.DefaultProject}, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer kept.Close()
	shas, err := kept.Add(t.Context(), store.Memory{Run: "r1", Text: "Deploy with " + token, Evidence: []store.Evidence{
		{Text: token + strings.Repeat(" é", maxText), Source: store.Source{Path: "ci.py", From: 1, To: 1}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	c := connect(t, root)
	for tool, arguments := range map[string]args{"memory_recall": {"query": "deploy"}, "memory_why": {"sha": shas[0]}} {
		if text, _ := c.call(tool, arguments); strings.Contains(text, token) || !strings.Contains(text, "Deploy with") || len(text) > maxText+1500 {
			t.Errorf("%s: %s", tool, text)
		}
	}
}

func TestVerifyNamedLog(t *testing.T) {
	root := t.TempDir()
	copyExample(t, "memory", root)
	c := connect(t, root)
	if got := reply[checked](c, "memory_verify", args{"path": "faulty.jsonl"}); !got.Failed || got.Findings[0].Path != "faulty.jsonl" {
		t.Errorf("got %+v", got)
	}
	if got := reply[checked](c, "memory_verify", args{"path": "clean.jsonl"}); got.Failed {
		t.Errorf("got %+v", got)
	}
	if got := reply[checked](c, "check", args{}); !strings.Contains(strings.Join(got.NotChecked, "\n"), "--foreign") {
		t.Errorf("the database that the settings name must be listed as not checked: %+v", got)
	}
	c.refuses("memory_verify", args{"path": "agent.sql"}, "agent.sql")
}

func TestMemoriesInTheUsersDatabase(t *testing.T) {
	root := project(t, map[string]string{"pool.py": pool})
	url := testenv.OwnPostgres(t).Database(t)
	c := connect(t, root)
	c.server.store = url
	added := reply[addOutput](c, "memory_add", args{"text": "The pool retries 3 times.", "evidence": []string{"pool.py:1"}})
	if got := reply[recallOutput](c, "memory_recall", args{"query": "retries"}); len(got.Memories) != 1 || got.Memories[0].SHA != added.SHA {
		t.Errorf("got %+v", got)
	}
	if got := reply[checked](c, "memory_verify", args{}); got.Failed || len(contents(t, root)) != 1 {
		t.Errorf("want a sound project and no file, got %+v", got)
	}
}

func TestMemoryUpkeep(t *testing.T) {
	root := project(t, map[string]string{"pool.py": "MAX_RETRIES = 3\nPOOL_SIZE = 8\n"})
	c := connect(t, root)
	retries := reply[addOutput](c, "memory_add", args{"text": "The pool retries 3 times.", "evidence": []string{"pool.py:1"}})
	size := reply[addOutput](c, "memory_add", args{"text": "The pool has 8 workers.", "evidence": []string{"pool.py:2"}})
	reply[addOutput](c, "memory_add", args{"text": "The pool size is 8.", "parents": []string{size.SHA}})
	testenv.Write(t, root, map[string]string{"pool.py": "MAX_RETRIES = 3\nPOOL_SIZE = 9\n"})
	stale := reply[recallOutput](c, "memory_list", args{"stale": true}).Memories
	if len(stale) != 2 || stale[1].SHA != size.SHA || stale[1].Sources[0].Says != "POOL_SIZE = 9" {
		t.Errorf("stale: %+v", stale)
	}
	again := reply[addOutput](c, "memory_add", args{"text": "The pool never retries.", "evidence": []string{"pool.py:1"}, "replaces": []string{retries.SHA}})
	if len(again.Replaced) != 1 || again.Thin == "" {
		t.Errorf("replacing: %+v", again)
	}
	if done := reply[retractOutput](c, "memory_retract", args{"sha": size.SHA}); !done.Record.Retracted || done.Hidden != 1 {
		t.Errorf("retracting: %+v", done)
	}
	if left := reply[recallOutput](c, "memory_list", args{}).Memories; len(left) != 1 || left[0].Thin == "" {
		t.Errorf("left: %+v", left)
	}
}

package mcp

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/testenv"
)

// TestToolsKeepTheirHints also holds the list itself, to which no way to approve or run may be added.
func TestToolsKeepTheirHints(t *testing.T) {
	root := project(t, map[string]string{"pool.py": pool, "fee.js": "export const now = () => Date.now()\n"})
	copyExample(t, "research-run", filepath.Join(root, "run"))
	copyExample(t, "vault", filepath.Join(root, "vault"))
	testenv.Commit(t, root, nil)
	c := connect(t, root)
	sha := reply[addOutput](c, "memory_add", args{"text": "MAX_RETRIES is 3.", "evidence": []string{"pool.py:1"}}).SHA
	calls := map[string]args{
		"check": {"changed": "HEAD"}, "cite": {}, "score": {"path": "run"}, "det": {"paths": []string{"fee.js"}},
		"proof_check": {"path": "vault", "base": "HEAD"}, "memory_recall": {"query": "retries"}, "memory_why": {"sha": sha}, "memory_verify": {},
		"memory_add":  {"text": "POOL_SIZE is 8.", "evidence": []string{"pool.py:2"}},
		"memory_list": {}, "memory_retract": {"sha": sha},
	}
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != len(calls) {
		t.Fatalf("want %d tools, got %v, %v", len(calls), listed, err)
	}
	for _, tool := range listed.Tools {
		hints, before := tool.Annotations, contents(t, root)
		if tool.OutputSchema == nil || *hints.DestructiveHint || *hints.OpenWorldHint || hints.ReadOnlyHint == (tool.Name == "memory_add" || tool.Name == "memory_retract") {
			t.Errorf("%s is described as %+v", tool.Name, hints)
		}
		reply[struct{}](c, tool.Name, calls[tool.Name])
		if diff := cmp.Diff(before, contents(t, root)); (diff == "") != hints.ReadOnlyHint {
			t.Errorf("%s has readOnlyHint %t, and changed: %.600s", tool.Name, hints.ReadOnlyHint, diff)
		}
	}
}

func TestBadArguments(t *testing.T) {
	c := connect(t, project(t, map[string]string{"pool.py": pool}))
	c.refuses("check", args{"limit": 0}, "limit")
	c.refuses("check", args{"limit": maxPage + 1}, "limit")
	c.refuses("check", args{"offset": -1}, "offset")
	c.refuses("check", args{"min_severity": token}, "min_severity")
	c.refuses("check", args{"paths": strings.Repeat("long ", 100_000)}, "paths")
	c.refuses("check", args{"paths": slices.Repeat([]string{"."}, maxList+1)}, "paths")
	c.refuses("check", args{"paths": []string{""}}, "cannot be empty")
	c.refuses("check", args{"paths": []string{token + ".md"}}, "no such file")
	c.refuses("det", args{"tags": []string{"a -toolexec=b"}}, "not a Go build tag")
	c.refuses("score", args{}, "path")
	c.refuses("score", args{"path": ".", "judge": "claude"}, "judge")
	c.refuses("memory_verify", args{"foreign": "agent"}, "foreign")
	c.refuses("memory_verify", args{"path": "pool.py", "project": "api"}, "not both")
	for _, rev := range []string{"--output=x", "HEAD\nHEAD", "HEAD:pool.py", strings.Repeat("a", maxRevision+1)} {
		c.refuses("check", args{"changed": rev}, "is not a revision")
		c.refuses("proof_check", args{"base": rev}, "is not a revision")
	}
}

func TestPanicEndsOnlyItsCall(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	c := connect(t, t.TempDir())
	addTool(c.server, tool{name: "faulty"}, func(context.Context, *sdk.CallToolRequest, paging) (*sdk.CallToolResult, more, error) {
		parallel.Each(8, func(int) { panic("lost " + token) })
		return nil, more{}, nil
	})
	for range maxRunning + 1 {
		c.refuses("faulty", args{}, "a fault in assay")
	}
	if got := reply[checked](c, "check", args{}); !strings.Contains(got.Summary, "0 documents") {
		t.Errorf("after the panics: %+v", got)
	}
}

func TestConcurrentCalls(t *testing.T) {
	const writers = 3 * maxRunning
	c := connect(t, project(t, map[string]string{"pool.py": pool, "notes.md": "`MAX_RETRIES` is 5 (`pool.py:1`).\n"}))
	var calls sync.WaitGroup
	for i := range writers {
		calls.Go(func() {
			reply[addOutput](c, "memory_add", args{"text": "MAX_RETRIES is 3" + strings.Repeat(" still", i) + ".", "evidence": []string{"pool.py:1"}, "run": fmt.Sprint("r", i)})
			reply[recallOutput](c, "memory_recall", args{"query": "MAX_RETRIES"})
			if got := reply[checked](c, "check", args{}); len(got.Findings) != 1 {
				t.Errorf("want only the citation's finding, got %+v", got)
			}
		})
	}
	calls.Wait()
	if got := reply[recallOutput](c, "memory_recall", args{"query": "MAX_RETRIES"}); len(got.Memories) != writers {
		t.Errorf("%d of %d memories were kept", len(got.Memories), writers)
	}
	if got := reply[checked](c, "memory_verify", args{}); len(got.Findings) > 0 {
		t.Errorf("the store is damaged: %+v", got)
	}
}

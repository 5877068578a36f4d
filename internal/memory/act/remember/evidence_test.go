package remember

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

const session = `{"type":"assistant","uuid":"a","parentUuid":null,"sessionId":"s","message":{"role":"assistant","content":[{"type":"text","text":"212 tests"},{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"pytest"}}]}}
{"type":"user","uuid":"b","parentUuid":"a","sessionId":"s","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t1","content":"212 passed"}]}}
`

func TestEvidenceOutsideTheRoot(t *testing.T) {
	const transcript = "7c9e6679-7425-40de-944b-e07fc1f90ae7.jsonl"
	project, root := open(t, "", nil)
	elsewhere, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	testenv.Write(t, elsewhere, map[string]string{transcript: session, "out.txt": "212 passed\n", ".assay/memory/q/log.jsonl": "212 passed\n"})
	link := filepath.Join(root.Dir(), "link")
	linked := os.Symlink(elsewhere, link) == nil // before the tree lists its files
	add := func(reference string) (string, error) {
		added, err := Add(t.Context(), project, root, Request{Run: "r", Text: "212 tests passed", Evidence: []string{reference}, Anywhere: true})
		return added.SHA, err
	}
	for name, lines := range map[string]string{transcript: ":2", "out.txt": ""} {
		path := filepath.Join(elsewhere, name)
		if _, err := Add(t.Context(), project, root, Request{Run: "r", Text: "it passed", Evidence: []string{path + lines}}); !errors.Is(err, tree.ErrOutside) {
			t.Errorf("Add of %s: %v", name, err)
		}
		sha, err := add(path + lines)
		must(t, err)
		node, err := project.Why(t.Context(), sha)
		must(t, err)
		evidence := &node.RestsOn[0].Row
		if status := origin.In(root).StatusOf(evidence); evidence.Source.Path != filepath.ToSlash(path) || evidence.Text != "212 passed" || status.State != origin.Unchecked {
			t.Errorf("%+v is %+v", evidence, status)
		}
	}
	for _, reference := range []string{transcript + ":1", transcript, "absent.txt", ".", ".assay/memory/q/log.jsonl"} {
		if _, err := add(filepath.Join(elsewhere, reference)); err == nil {
			t.Errorf("%s was accepted", reference)
		}
	}
	if linked {
		if _, err := add(filepath.Join(link, "out.txt")); !errors.Is(err, tree.ErrOutside) {
			t.Errorf("through a link: %v", err)
		}
	}
	wantClean(t, project, root.Dir(), "", nil)
}

func TestAFileThatQuotesARecordIsNoTranscript(t *testing.T) {
	quoting := "It has 5 keys.\nThey are:\n```\n" + session + "```\n"
	files := map[string]string{"a.md": quoting, "a.txt": quoting, "a.py": quoting, "a.go": quoting, "cut.jsonl": quoting, "saved.txt": session, "saved.md": session}
	_, root := open(t, "", files)
	for name := range files {
		_, isTranscript, _ := read(root, store.Source{Path: name, From: 1, To: 1}, name)
		if want := name[0] != 'a'; isTranscript != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

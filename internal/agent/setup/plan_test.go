package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/read/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func allItems(warnOnly bool) (items []Item) {
	for _, a := range host.All() {
		items = append(items, Items(a, warnOnly)...)
	}
	return items
}

// repository makes files; a name that ends in a slash is a folder.
func repository(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		folder, base := filepath.Split(dir + "/" + name)
		must(0, os.MkdirAll(folder, 0o777))
		if base != "" {
			must(0, os.WriteFile(folder+base, []byte(text), 0o666))
		}
	}
	return dir
}

func snapshot(dir string) map[string]string {
	all := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		all[name] = must(entry.Info()).Mode().String()
		if entry.Type().IsRegular() {
			all[name] += string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return all
}

func apply(dir string, makePlan func(*tree.Tree, []Item) (*Plan, error), items []Item) *Plan {
	t := must(tree.Open(dir))
	defer t.Close()
	p := must(makePlan(t, items))
	return must(p, p.Apply())
}

func TestRemoveGivesBackTheTree(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"nothing":       {},
		"empty folders": {".claude/": "", ".codex/": "", ".assay/": ""},
		"empty files":   {".claude/settings.json": "", ".mcp.json": "\ufeff", ".codex/config.toml": "", ".cursor/hooks.json": "\n"},
		"empty objects": {".claude/settings.json": "{}", ".mcp.json": "{\"mcpServers\": { }}\n", ".gemini/settings.json": "{\r\n}\r\n", ".cursor/hooks.json": "{}"},
		"own version":   {".cursor/hooks.json": `{"version":1}`},
		"no version":    {".cursor/hooks.json": `{"hooks":{"stop":[{"command":"x"}]}}`},
		"only comments": {".gemini/settings.json": "// later\n", ".codex/config.toml": "# later"},
		"other servers": {".codex/config.toml": "model = 'x'\r\n\r\n[mcp_servers.docs]\r\ncommand = 'docs'\r\n\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := repository(t, files)
			before := snapshot(dir)
			if p := apply(dir, Install, allItems(true)); len(p.Changed) != len(allItems(true)) {
				t.Fatalf("refused: %v", p.Refused)
			}
			apply(dir, Install, allItems(false))
			if p := apply(dir, Install, allItems(false)); p.Diff() != "" {
				t.Errorf("a second run changes:\n%s", p.Diff())
			}
			for _, a := range host.All() {
				apply(dir, Remove, Items(a, false))
			}
			if diff := cmp.Diff(before, snapshot(dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLinksAndModesStay(t *testing.T) {
	dir := repository(t, map[string]string{"shared/mcp.json": "{\n  \"a\": 1\n}\n", ".cursor/": "", ".claude/": ""})
	outside := repository(t, map[string]string{"settings.json": "{}"})
	must(0, os.Chmod(dir+"/shared/mcp.json", 0o600))
	for link, target := range map[string]string{
		".mcp.json": "shared/mcp.json", ".cursor/mcp.json": "../shared/mcp.json",
		".claude/settings.json": outside + "/settings.json", ".gemini": outside, ".codex": "nowhere",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	before, outsideBefore := snapshot(dir), snapshot(outside)
	if p := apply(dir, Install, allItems(false)); len(p.Refused) != 5 {
		t.Errorf("refused: %v", p.Refused)
	}
	if shared := snapshot(dir)["shared/mcp.json"]; !strings.HasPrefix(shared, "-rw-------") || strings.Count(shared, `"assay": {`) != 1 {
		t.Errorf("the links' target is %s", shared)
	}
	if diff := cmp.Diff(outsideBefore, snapshot(outside)); diff != "" {
		t.Error(diff)
	}
	apply(dir, Remove, allItems(false))
	if diff := cmp.Diff(before, snapshot(dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAnEditDuringTheQuestionIsKept(t *testing.T) {
	dir := repository(t, nil)
	opened := must(tree.Open(dir))
	defer opened.Close()
	p := must(Install(opened, allItems(false)))
	must(0, os.WriteFile(dir+"/.mcp.json", []byte("{}"), 0o666))
	before := snapshot(dir)
	if err := p.Apply(); err == nil || !cmp.Equal(before, snapshot(dir)) {
		t.Errorf("Apply went on: %v", err)
	}
}

// drawSettings writes settings in any layout, with any of the containers that init fills.
func drawSettings(t *rapid.T) string {
	gaps := []string{"", "", " ", "\n", "\n  ", "\n\t", " \n\n    ", " // é }\n", "/* , */", "\n  // c\n  "}
	gap := func() string { return rapid.SampledFrom(gaps).Draw(t, "gap") }
	container := func(brackets string, candidates ...string) string {
		var items []string
		for _, item := range rapid.Permutation(candidates).Draw(t, "order") {
			if rapid.Bool().Draw(t, "present") {
				items = append(items, gap()+item+gap())
			}
		}
		if len(items) > 0 && rapid.Bool().Draw(t, "trailing comma") {
			items = append(items, "")
		}
		return brackets[:1] + strings.Join(items, ",") + gap() + brackets[1:]
	}
	list := func() string { return container("[]", `{"command": "x"}`, `{"hooks":[{"command":"y"}]}`) }
	text := gap() + container("{}", `"version": 1`, `"model":"é"`,
		`"hooks": `+container("{}", `"Stop": `+list(), `"stop":`+list(), `"AfterAgent":`+list(), `"Other":[]`),
		`"mcpServers":`+container("{}", `"docs": {}`)) + gap()
	return rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark") +
		strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
}

func TestAnyLayoutComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, agent := drawSettings(t), rapid.SampledFrom(host.All()).Draw(t, "agent")
		contents := []content{hooks{agent, false}, jsonServer{Command: program, Args: []string{"mcp"}}}
		if agent.Flat {
			contents = contents[:1] // its servers have a file of their own
		}
		d := &draft{after: must(tree.Decode("", []byte(text)))}
		root := must(d.find())
		for _, c := range slices.Concat(contents, contents) {
			must(0, c.add(d))
		}
		for _, event := range agent.Events {
			if found := must(hooks{host: agent}.entries(d, event)); len(found) != 1 {
				t.Fatalf("%d entries for %s in %s", len(found), event.Event, d.text())
			}
		}
		if root.IsStandard() && !must(d.find()).IsStandard() {
			t.Fatalf("no longer plain JSON: %s", d.text())
		}
		for _, c := range rapid.Permutation(contents).Draw(t, "removal") {
			must(0, c.remove(d))
		}
		if got := string(d.after.Raw()); got != text || !d.was.ordinary() {
			t.Fatalf("had %q\ngot %q\nrecord %+v", text, got, d.was)
		}
	})
}

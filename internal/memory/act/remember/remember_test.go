package remember

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string, files map[string]string) (*store.Store, *tree.Tree) {
	dir := t.TempDir()
	testenv.Write(t, dir, files)
	root, err := tree.Open(dir)
	must(t, err)
	project, err := store.Open(store.Place{Root: dir, URL: url, Project: "p"}, store.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(project.Close(), root.Close())) })
	return project, root
}

const settings = "retries = 3\nworkers = 8\n\nname = \"Tōkyō\"\n\ttimeout = 30 # seconds\npath = C:\\data\n"

// A player runs random commands, many of which are refused.
type player struct {
	*rand.Rand
	t       *testing.T
	project *store.Store
	root    *tree.Tree
	shas    []string
	thin    map[string]bool // those that were stored with a warning
}

func (p *player) sha() string { return p.shas[p.IntN(len(p.shas))] }

func (p *player) lines() string {
	from := 1 + p.IntN(6)
	return fmt.Sprintf("%s:%d-%d", filepath.Join(p.root.Dir(), "settings.txt"), from, from+p.IntN(3))
}

func (p *player) play() (command, sha string, err error) {
	texts := []string{"it retries 3 times", "there are 8 workers", "8 workers retry 3 times", `it is named "Tōkyō"`,
		"the timeout is 30 seconds", "see settings.txt", "it has settings", "two\nlines", "it is run by Acme"}
	ctx, run, text := p.t.Context(), fmt.Sprint("r", p.IntN(3)), texts[p.IntN(len(texts))]
	switch p.IntN(12) {
	case 0:
		sha, err = Decline(ctx, p.project, p.root, run, text[:p.IntN(2)])
		return "decline", sha, err
	case 1:
		_, err = Retract(ctx, p.project, p.root, p.sha(), text[:p.IntN(2)])
		return "retract", "", err
	case 2:
		_, err = Erase(ctx, p.project, p.root, "", []string{p.sha()})
		return "erase", "", err
	case 3:
		_, err = p.project.Rebuild(ctx, false)
		return "rebuild", "", err
	case 4, 5, 6, 7:
		added, err := Add(ctx, p.project, p.root, Request{Run: run, Text: text, Parents: []string{p.sha(), p.sha()}[p.IntN(2):]})
		p.thin[added.SHA] = added.Doubt != nil
		return "summarize", added.SHA, err
	}
	added, err := Add(ctx, p.project, p.root, Request{Run: run, Text: text, Evidence: []string{p.lines(), p.lines(), p.lines()}[p.IntN(3):]})
	p.thin[added.SHA] = added.Doubt != nil
	return "add", added.SHA, err
}

func TestAcceptedCommandsVerifyClean(t *testing.T) {
	for backEnd, url := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": testenv.Postgres} {
		t.Run(backEnd, func(t *testing.T) {
			t.Parallel()
			accepted := map[string]int{}
			for seed := range uint64(4) {
				url := url(t)
				p := player{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, shas: []string{"0000"}, thin: map[string]bool{}}
				p.project, p.root = open(t, url, map[string]string{"settings.txt": settings})
				for range 80 {
					command, sha, err := p.play()
					if err == nil {
						accepted[command]++
					}
					if node, err := p.project.Why(t.Context(), sha); err == nil {
						p.shas = append(p.shas, sha, sha, node.Parents[0])
					}
				}
				wantClean(t, p.project, p.root.Dir(), url, p.thin)
			}
			if len(accepted) != 6 {
				t.Errorf("some command was never accepted: %v", accepted)
			}
		})
	}
}

func wantClean(t *testing.T, project *store.Store, dir, url string, thin map[string]bool) {
	report, err := verify.Run(t.Context(), audit.Request{Root: dir}, verify.Options{Store: url}, "", nil)
	must(t, err)
	var plain bytes.Buffer
	must(t, ExportLog(t.Context(), project, nil, &plain))
	exported, err := memory.CheckLog(&plain, memory.Options{Content: true})
	must(t, err)
	for _, f := range report.Findings {
		exported.Findings = append(exported.Findings, *f.Finding)
	}
	for _, f := range exported.Findings {
		if !thin[f.Subject] || f.Severity != finding.Warning || f.Rule != memory.RuleUnsupported.ID {
			t.Fatalf("add did not warn of %+v", f)
		}
	}
}

func TestSecretsThatOnlyTheirFileGivesAway(t *testing.T) {
	const body = "MIIEowIBAAKCAQEAx7Kq2LmN9pR4sT6vW8yZ1aB3cD5eF0gH2jK4Zx7Kq2LmN9pR\n"
	const password = "Vq7" + "xK2mZ9pLw4Rt"
	project, root := open(t, "", map[string]string{
		"key.pem": "-----BEGIN RSA " + "PRIVATE KEY-----\n" + strings.Repeat(body, 4) + "-----END RSA " + "PRIVATE KEY-----\n",
		"db.env":  "HOST=db\nURL=postgres://app:" + password + "@db.internal/app\n",
	})
	for reference, text := range map[string]string{"key.pem:3": "it is a key", "db.env:1": "log in with " + password} {
		_, err := Add(t.Context(), project, root, Request{Run: "r", Text: text, Evidence: []string{filepath.Join(root.Dir(), reference)}})
		if !errors.Is(err, ErrSecret) || strings.Contains(err.Error(), password) {
			t.Errorf("%s: %v", reference, err)
		}
	}
}

func TestVaultKeepsTextAsText(t *testing.T) {
	project, _ := open(t, "", nil)
	for _, text := range []string{"<script>x</script> ![i](http://example.com/i) <http://example.com>", "```\n[a](b)\n````\n# h\n<b>", "` [a](b) `` <i>", "a\r```\r<b>\x1b[2J", "`"} {
		source := store.Source{Path: text, From: 1, To: 1}
		shas, err := project.Add(t.Context(), store.Memory{Run: text, Text: text, Evidence: []store.Evidence{{Source: source, Text: text}}})
		must(t, err)
		_, err = project.Retract(t.Context(), shas[0], text)
		must(t, err)
	}
	dir := t.TempDir()
	root, err := tree.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	_, err = ExportVault(t.Context(), project, root, dir)
	must(t, err)
	notes, _ := filepath.Glob(filepath.Join(dir, "*", "*.md"))
	links := 0
	for _, path := range append(notes, filepath.Join(dir, "index.md")) {
		source, err := os.ReadFile(path)
		must(t, err)
		if bytes.ContainsAny(source, "\r\x1b") {
			t.Errorf("a control character in %q", source)
		}
		must(t, ast.Walk(parser.New().Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.Link:
				if entering {
					links++
				}
				_, err := os.Stat(filepath.Join(filepath.Dir(path), node.Destination.Value(source)))
				return ast.WalkContinue, err
			case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.AutoLink:
				t.Errorf("stored text became %T in:\n%s", node, source)
			}
			return ast.WalkContinue, nil
		}))
	}
	if len(notes) != 10 || links != 15 {
		t.Errorf("%d notes with %d links", len(notes), links)
	}
}

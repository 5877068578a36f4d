package remember

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/temp"
	"github.com/assay-dev/assay/internal/wording"
)

// vaultMark is the file by which a later export knows a folder that it may write over.
const vaultMark = ".assay-vault"

// ExportVault writes a project as linked Markdown notes, and returns their number. The folder must
// be new, empty, or an earlier export of the same project.
func ExportVault(ctx context.Context, project *store.Store, root *tree.Tree, dir string) (int, error) {
	nodes, err := project.Graph(ctx)
	if err != nil {
		return 0, err
	}
	if dir, err = atomicfile.Folder(dir, root.Dir()); err != nil {
		return 0, err
	}
	if err := claimVault(dir, project.Name()); err != nil {
		return 0, err
	}
	write := func(name, text string) error {
		file := atomicfile.In(dir, name)
		file.Unsynced = true
		return file.Replace([]byte(text), isNote)
	}
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = memory.Shown(root, node)
	}
	for i, node := range nodes { // only now, since a memory is masked by what its evidence holds
		node.Text = texts[i]
	}
	supports := map[*store.Node][]*store.Node{}
	for _, node := range nodes {
		for _, parent := range node.RestsOn {
			supports[parent] = append(supports[parent], node)
		}
	}
	for _, node := range nodes {
		if err := write(notePath(node), note(node, supports[node])); err != nil {
			return 0, err
		}
	}
	return len(nodes), write("index.md", contents(project.Name(), nodes))
}

func isNote(text string) bool {
	return strings.Contains(text, "\nsha: ") || strings.Contains(text, "# Memory of ")
}

func claimVault(dir, project string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	empty := !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !temp.IsName(e.Name()) })
	return atomicfile.In(dir, vaultMark).Update(func(mark []byte) ([]byte, error) {
		if !empty && strings.TrimSpace(string(mark)) != project {
			return nil, fmt.Errorf("%s is neither empty nor an export of project %q", dir, project)
		}
		return []byte(project + "\n"), nil
	})
}

// notePath relies on the journal, which has verified that the sha is hexadecimal.
func notePath(node *store.Node) string {
	folder := "memories/"
	if node.Kind == store.KindEvidence {
		folder = "evidence/"
	}
	return folder + node.SHA[:min(len(node.SHA), 16)] + ".md"
}

func contents(project string, nodes []*store.Node) string {
	var summaries, memories, retracted []*store.Node
	for _, node := range nodes {
		switch {
		case node.Kind != store.KindMemory:
		case node.Hidden:
			retracted = append(retracted, node)
		case node.Level > 1:
			summaries = append(summaries, node)
		default:
			memories = append(memories, node)
		}
	}
	return "# Memory of " + span(project) + "\n" +
		links("Summaries", "", summaries) + links("Memories", "", memories) + links("Retracted", "", retracted)
}

func note(node *store.Node, supports []*store.Node) string {
	var out strings.Builder
	fmt.Fprintf(&out, "---\nsha: %q\nkind: %s\nlevel: %s\nhidden: %t\n---\n\n# %s %s\n\n",
		node.SHA, node.Kind, memlog.LevelName(node.Level), node.Hidden, strings.ToUpper(node.Kind[:1])+node.Kind[1:], store.ShortSHA(node.SHA))
	out.WriteString(block(&node.Row))
	fmt.Fprintf(&out, "\nRecorded at %s in run %s", span(node.Time), span(node.Run))
	if node.Kind == store.KindEvidence {
		out.WriteString(", from " + span(node.Source.String()))
	}
	if node.Source.Commit != "" {
		out.WriteString(" at commit " + span(node.Source.Commit))
	}
	out.WriteString(".\n")
	switch {
	case node.Retraction != nil:
		out.WriteString("\n## Retracted\n\n" + block(node.Retraction))
	case node.Hidden:
		out.WriteString("\nAll that it rests on was retracted.\n")
	}
	return out.String() + links("Rests on", "../", node.RestsOn) + links("Supports", "../", supports)
}

func links(heading, up string, nodes []*store.Node) string {
	if len(nodes) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n## " + heading + "\n\n")
	for _, node := range nodes {
		label := span(Gist(node.Text))
		switch {
		case node.Kind == store.KindEvidence:
			label = span(node.Source.String())
		case node.Erased:
			label = "(erased)"
		}
		fmt.Fprintf(&out, "- [%s](%s%s) %s\n", store.ShortSHA(node.SHA), up, notePath(node), label)
	}
	return out.String()
}

// Gist is the start of a text, on one line.
func Gist(text string) string { return wording.Fit(wording.OneLine(text), 100) }

// block and span hold all stored text, since inside code no dialect of Markdown acts on it.
func block(row *store.Row) string {
	if row.Erased {
		return "Its text was erased.\n"
	}
	return markdown.Fenced(visible(row.Text), "text") + "\n"
}

func span(text string) string {
	text = visible(strings.ReplaceAll(text, "\n", " "))
	fence := markdown.Backticks(text, 1)
	// Obsidian's Dataview runs a span that starts with = or $=.
	if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed[0] == '=' || trimmed[0] == '$' {
		text = `"` + text + `"`
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// visible spells out the characters that move a cursor or reorder text.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

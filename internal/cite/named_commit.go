package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// namedCommit returns the commit that a document says it describes, or "".
func namedCommit(doc *markdown.Document) string {
	for _, key := range []string{"git_commit", "git-commit", "gitCommit", "commit", "commit_sha", "commit_hash", "git_sha", "base_commit"} {
		if value := doc.Frontmatter.Value(key); isCommitID(value) {
			return value
		}
	}
	// Or a line of the title block, before the first section.
	for _, block := range doc.Blocks {
		if block.Level > 1 {
			break
		}
		for line := range strings.Lines(block.Text) {
			label, value, _ := strings.Cut(line, ":")
			value, _, _ = strings.Cut(strings.TrimSpace(value), " ")
			if block.Kind == markdown.Paragraph && (strings.EqualFold(label, "git commit") || strings.EqualFold(label, "commit")) && isCommitID(value) {
				return value
			}
		}
	}
	return ""
}

// tellsOfLostCommit reports whether a heading above a block names a commit that this clone lacks: another branch's, or another project's.
func (j *judge) tellsOfLostCommit(block *markdown.Block) bool {
	for heading := block.Section; heading != nil; heading = heading.Section {
		words := prose.Words(heading.Text)
		if i := slices.Index(words, "commit") + 1; i > 0 && i < len(words) && isCommitID(words[i]) && j.sourceAt(words[i]) == nil {
			return true
		}
	}
	return false
}

func isCommitID(s string) bool {
	return len(s) >= 7 && len(s) <= 64 && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}

package measure

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web"
)

// A role is what a file is for, which decides what a round may do to it.
// A file that is not known to have another role is live. The strictest comes first.
type role int

const (
	live         role = iota // settings, source and the like: no round changes it
	instructions             // a document that agents obey: only its faulty claims change
	document
	capture // a record of what was observed
)

// MayChange reports whether a round may change a file that has a defect.
func (m *Measurement) MayChange(name string) bool { return m.roleOf(name) != live }

// roleOf gives the strictest role that a file has under any of its names.
func (m *Measurement) roleOf(name string) role {
	a := m.aliases()
	if !filepath.IsLocal(name) || a.err != nil {
		return live
	}
	strictest := capture
	for i, alias := range a.names(path.Join(m.Audit.Dir, name)) {
		if a.imported[alias] {
			strictest = min(strictest, instructions)
		}
		// A link such as README says nothing of what it leads to.
		if i == 0 || path.Ext(alias) != "" || m.belongsToTool(alias) {
			strictest = min(strictest, m.roleByName(alias))
		}
	}
	return strictest
}

func (m *Measurement) roleByName(fromRoot string) role {
	lower := strings.ToLower(fromRoot)
	base := path.Base(lower)
	switch {
	case m.belongsToTool(fromRoot), web.IsEvidence(fromRoot, m.Audit.Pages):
		return live
	case isInstructions(fromRoot):
		return instructions
	case m.Audit.Run != nil && isCollected(m.name(fromRoot)):
		return capture
	case strings.HasPrefix(base, "."):
		return live
	case markdown.IsDocument(base):
		return document
	case hasWord(path.Dir(lower), "src", "lib", "config", "template", "public", "static", "testdata", "fixture"):
		return live
	case hasSuffix(base, ".har", ".log", ".out", ".mhtml", ".eml", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"):
		return capture
	case isNamedAsLive(base), (*tree.Tree)(nil).Credentials(lower) != tree.NoCredentials:
		return live
	case hasSuffix(base, ".txt", ".text", ".rst", ".adoc"):
		return document
	case hasSuffix(base, ".jsonl", ".ndjson", ".csv", ".tsv"),
		isData(base) && hasWord(lower, "capture", "captured", "raw", "evidence", "response", "transcript", "trace", "dump", "log", "output"):
		return capture
	}
	return live
}

// isCollected reports whether a file of a run is among what its collectors saved, whatever its kind.
func isCollected(name string) bool {
	rest, ok := strings.CutPrefix(name, run.DimensionsDir+"/")
	return ok && (strings.Count(rest, "/") > 1 || strings.HasPrefix(name, run.SharedDir+"/") || isData(rest)) && path.Base(name) != run.SummaryName
}

// isData reports whether a file is in a format that both captures and settings use.
func isData(name string) bool {
	return hasSuffix(strings.ToLower(name), ".json", ".xml", ".html", ".htm", ".http", ".headers")
}

// isNamedAsLive reports whether a file's name says that a program reads it.
func isNamedAsLive(base string) bool {
	return strings.Contains(base, "config") || hasWord(base, "conf", "setting", "appsetting", "env", "credential", "secret", "token", "key", "accesskey", "password",
		"requirement", "constraint", "cmakelist", "robot", "package", "manifest", "compose", "composer", "pom", "hook", "mcp", "opencode")
}

// isInstructions reports whether agents load a document by its name. Below the root, "agents.md" is a page about agents.
func isInstructions(fromRoot string) bool {
	if !strings.Contains(fromRoot, "/") {
		fromRoot = strings.ToUpper(fromRoot)
	}
	stem, _, _ := strings.Cut(path.Base(fromRoot), ".")
	return markdown.IsDocument(fromRoot) && slices.Contains([]string{"AGENTS", "AGENT", "CLAUDE", "GEMINI", "QWEN", "SKILL"}, stem)
}

// belongsToTool reports whether even a document at this path sets up an agent or a workflow. The root itself may lie in a tool's folder.
func (m *Measurement) belongsToTool(fromRoot string) bool {
	parts := strings.Split(strings.ToLower(path.Join(filepath.ToSlash(m.Audit.Root), fromRoot)), "/")
	for i, part := range parts[:len(parts)-1] {
		switch next := parts[i+1]; part {
		case ".claude", ".codex", ".gemini", ".cursor", ".opencode", ".copilot", ".agents", ".agent", ".windsurf", ".clinerules", ".roo", ".kilocode",
			".continue", ".amazonq", ".augment", ".junie", ".qwen", ".trae", ".husky", ".githooks":
			if next != "worktrees" { // where agents keep whole checkouts
				return true
			}
		case ".github", ".kiro", ".config":
			if slices.Contains([]string{"copilot-instructions.md", "instructions", "prompts", "agents", "chatmodes", "skills", "hooks", "workflows", "steering", "opencode"}, next) {
				return true
			}
		}
	}
	return hasSuffix(parts[len(parts)-1], ".mdc", ".instructions.md", ".prompt.md", ".agent.md", ".chatmode.md")
}

// isHidden reports whether a file is, or lies in a folder that is, named with a dot, as a tool's files are.
func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }

// hasWord reports whether a path has one of the words, or its plural.
func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(token.LowerWords(name), func(word string) bool { return slices.Contains(words, strings.TrimSuffix(word, "s")) })
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// A class says whether a change to a file can alter what a check finds.
type class int

const (
	document class = iota // it cannot
	data                  // it may
	code
)

func classOf(file string) class {
	lower := strings.ToLower(file)
	name, ext := path.Base(lower), path.Ext(lower)
	switch {
	case tree.InFolder(lower, ".git .github .vscode .idea"),
		tree.InFolder(lower, ".claude .codex .cursor .gemini") && !tree.InFolder(lower, "worktrees"):
		return document
	case languageOf(name) != "", isOneOf(name, "makefile", "cmakelists.txt", "requirements.txt", "gemfile"),
		isOneOf(ext, ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm", ".cs", ".fs", ".swift", ".rb", ".php", ".ex", ".exs", ".erl",
			".hs", ".ml", ".lua", ".dart", ".zig", ".clj", ".r", ".jl", ".pl", ".proto", ".sql", ".ipynb"):
		return code
	case tree.InFolder(lower, tree.TestDataFolders):
		return data
	case isOneOf(ext, ".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt", ".log", ".out", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".pid", ".sqlite", ".sqlite-shm", ".sqlite-wal", ".db-shm", ".db-wal", ".bak", ".orig", ".rej", ".patch", ".diff"),
		isOneOf(name, "license", "notice", "readme", "changelog", "authors", "codeowners", ".gitignore", ".gitattributes", ".dockerignore", ".ds_store"):
		return document
	}
	return data
}

// languageOf names the tool chain that reads a file, if it is one that languageOfTool knows.
func languageOf(file string) string {
	name := strings.ToLower(path.Base(file))
	switch ext := path.Ext(name); {
	case ext == ".go", name == "go.mod":
		return "go"
	case isOneOf(ext, ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"), name == "package.json", name == "tsconfig.json":
		return "javascript"
	case ext == ".py", ext == ".pyi", name == "pyproject.toml":
		return "python"
	case ext == ".rs", name == "cargo.toml":
		return "rust"
	case isOneOf(ext, ".java", ".kt", ".kts", ".scala", ".groovy", ".gradle", ".sbt"), name == "pom.xml":
		return "jvm"
	}
	return ""
}

// languageOfTool is empty for a task runner, which may run anything.
func languageOfTool(tool string) string {
	switch program, _, _ := strings.Cut(tool, " "); program {
	case "go", "gotestsum", "golangci-lint", "staticcheck", "gofmt":
		return "go"
	case "jest", "vitest", "mocha", "eslint", "tsc", "biome":
		return "javascript"
	case "pytest", "unittest", "ruff", "mypy", "pyright", "flake8", "pylint":
		return "python"
	case "cargo":
		return "rust"
	}
	return ""
}

func isTestFile(file string) bool {
	return slices.ContainsFunc(token.LowerWords(file), func(word string) bool { return isOneOf(word, "test", "tests", "testdata", "spec", "e2e", "conftest") }) ||
		strings.HasSuffix(strings.TrimSuffix(file, path.Ext(file)), "Test")
}

// Paths are those of the machine that the session ran on, so they are handled as text.

func slashed(file string) string {
	if file == "" {
		return ""
	}
	return path.Clean(strings.ReplaceAll(file, `\`, "/"))
}

func isAbsolute(file string) bool {
	return strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~") || len(file) > 2 && file[1:3] == ":/"
}

func resolve(dir, file string) string {
	if file = slashed(file); isAbsolute(file) {
		return file
	}
	return path.Join(dir, file)
}

// within is false if the folder is not known.
func within(dir, file string) bool {
	return dir != "" && dir != "." && tree.Within(strings.TrimSuffix(dir, "/"), file)
}

func isTemporary(file string) bool {
	file = strings.TrimPrefix(file, "/private")
	return within("/tmp", file) || within("/var/tmp", file) || within("/var/folders", file) || within("/dev", file)
}

// inTree reports whether a file belongs to the session's project, or to another one in which a command ran.
func (h *history) inTree(file, dir string) bool {
	switch {
	case strings.Contains(file, "$"):
		return false
	case !isAbsolute(file):
		return !strings.HasPrefix(file, "../")
	case h.Root == "":
		return !isTemporary(file) || strings.Count(file, "/") > 2
	}
	return within(h.Root, file) || within(dir, file) && !isTemporary(file)
}

func (h *history) fromRoot(file string) string {
	if h.Root != "" && within(h.Root, file) {
		return path.Join(".", file[len(h.Root):])
	}
	return file
}

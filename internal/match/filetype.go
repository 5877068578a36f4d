package match

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// A FileType is what a name's ending says about a file.
type FileType int

// The types.
const (
	Unknown  FileType = iota
	Doubtful          // also how code selects a member: console.log, process.env
	Source
	Data
	Prose
	Binary
)

// TypeOf goes by the name alone.
func TypeOf(name string) FileType {
	switch path.Base(name) {
	case "Makefile", "Dockerfile", "Justfile", "Gemfile", "Rakefile", "Jenkinsfile", "Containerfile":
		return Source
	case "go.mod", "go.sum", ".gitignore", ".gitattributes", ".gitmodules", ".editorconfig":
		return Data
	}
	kind := typeOfEnding(strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
	if kind == Unknown && markdown.IsDocument(name) {
		return Prose
	}
	return kind
}

func typeOfEnding(ending string) FileType {
	switch ending {
	case "go", "rs", "py", "pyi", "rb", "java", "kt", "kts", "scala", "groovy", "gradle", "js", "jsx", "mjs", "cjs", "ts", "tsx",
		"mts", "cts", "vue", "svelte", "astro", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "fs", "swift", "mm", "php", "pl", "lua",
		"dart", "ex", "exs", "erl", "hs", "ml", "clj", "zig", "nim", "jl", "sh", "bash", "zsh", "ps1", "bat", "sql", "proto",
		"graphql", "css", "scss", "jsp", "ftl", "erb", "tmpl", "tf", "nix", "cmake", "sol", "lean", "dfy", "prisma", "cu", "ino", "gd", "rake", "razor", "cshtml":
		return Source
	case "json", "jsonl", "jsonc", "ndjson", "har", "yaml", "yml", "toml", "xml", "xsd", "dtd", "csv", "tsv", "ini", "cfg",
		"conf", "properties", "ipynb":
		return Data
	case "md", "markdown", "mdx", "mdc", "txt", "rst", "adoc", "html", "htm", "tex":
		return Prose
	case "png", "jpg", "jpeg", "gif", "svg", "webp", "ico", "pdf", "zip", "gz", "jar", "docx", "xlsx", "mp4", "wasm":
		return Binary
	case "log", "env", "lock", "out", "m", "r", "v":
		return Doubtful
	}
	return Unknown
}

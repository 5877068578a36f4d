package cite

import (
	"path"
	"strings"
)

// A fileType is what a name's ending says about a file.
type fileType int

const (
	unknownType  fileType = iota
	doubtfulType          // also how code selects a member: console.log, process.env
	sourceType
	dataType
	proseType
	binaryType
)

func typeOf(name string) fileType {
	switch path.Base(name) {
	case "Makefile", "Dockerfile", "Justfile", "Gemfile", "Rakefile", "Jenkinsfile", "Containerfile":
		return sourceType
	case "go.mod", "go.sum", ".gitignore", ".gitattributes", ".gitmodules", ".editorconfig":
		return dataType
	}
	switch strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) {
	case "go", "rs", "py", "pyi", "rb", "java", "kt", "kts", "scala", "groovy", "gradle", "js", "jsx", "mjs", "cjs", "ts", "tsx",
		"mts", "cts", "vue", "svelte", "astro", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "fs", "swift", "mm", "php", "pl", "lua",
		"dart", "ex", "exs", "erl", "hs", "ml", "clj", "zig", "nim", "jl", "sh", "bash", "zsh", "ps1", "bat", "sql", "proto",
		"graphql", "css", "scss", "jsp", "ftl", "erb", "tmpl", "tf", "nix", "cmake", "sol", "lean", "dfy", "prisma", "cu":
		return sourceType
	case "json", "jsonl", "jsonc", "ndjson", "har", "yaml", "yml", "toml", "xml", "xsd", "dtd", "csv", "tsv", "ini", "cfg",
		"conf", "properties", "ipynb":
		return dataType
	case "md", "markdown", "mdx", "mdc", "txt", "rst", "adoc", "html", "htm", "tex":
		return proseType
	case "png", "jpg", "jpeg", "gif", "svg", "webp", "ico", "pdf", "zip", "gz", "jar", "docx", "xlsx", "mp4", "wasm":
		return binaryType
	case "log", "env", "lock", "out", "m", "r", "v":
		return doubtfulType
	}
	return unknownType
}

// isProductName reports whether a word names a product although it looks like a file or an identifier.
func isProductName(word string) bool {
	switch strings.ToLower(word) {
	case "next.js", "node.js", "vue.js", "react.js", "express.js", "nuxt.js", "three.js", "d3.js", "chart.js", "nest.js",
		"ember.js", "auth.js", "nextauth.js", "moment.js", "day.js", "solid.js", "alpine.js", "highlight.js", "llama.cpp":
		return true
	}
	switch word {
	case "JavaScript", "TypeScript", "GitHub", "GitLab", "PostgreSQL", "MySQL", "SQLite", "MongoDB", "GraphQL", "OpenAPI",
		"OpenAI", "macOS", "WebSocket", "WebSockets", "PowerShell", "FreeMarker", "JavaDoc", "DevOps", "YouTube", "ESLint",
		"NoSQL", "camelCase", "PascalCase", "snake_case":
		return true
	}
	return false
}

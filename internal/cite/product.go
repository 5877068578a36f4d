package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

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
		"NoSQL", "JSDoc", "TSDoc", "KDoc", "SemVer":
		return true
	}
	return isCaseStyle(word)
}

// isCaseStyle reports whether a word shows a way to write names, as UPPER_SNAKE_CASE does.
func isCaseStyle(word string) bool {
	if !strings.HasSuffix(word, "ase") && !strings.HasSuffix(word, "ASE") {
		return false
	}
	parts := match.Parts(word)
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool {
		return !wordlist.In(part, "camel pascal snake kebab upper lower title screaming case")
	})
}

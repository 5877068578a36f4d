package cite

import "strings"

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

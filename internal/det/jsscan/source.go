package jsscan

import (
	"path"
	"strings"
)

// IsSource reports whether a path names JavaScript or TypeScript that can run, which a declaration file cannot.
func IsSource(name string) bool {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs":
		return true
	}
	return isTypeScript(name) && !isDeclaration(name)
}

func isTypeScript(name string) bool {
	switch path.Ext(name) {
	case ".ts", ".tsx", ".mts", ".cts":
		return true
	}
	return false
}

func isDeclaration(name string) bool {
	return isTypeScript(name) && strings.HasSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

package jsscan

import (
	"errors"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

var errNoFile = errors.New("there is no such file")

// sourceAt finds the source file that a path means, with or without its extension. It gives "" and no error for what holds no code.
func sourceAt(t *tree.Tree, base string, folder, typed bool) (string, error) {
	if tree.LeavesRoot(base) {
		return "", tree.ErrOutside
	}
	for _, name := range candidates(base, folder, typed) {
		switch kind := t.Stat(name); {
		case kind == tree.Outside:
			return "", tree.ErrOutside
		case kind != tree.Regular:
		case IsSource(name):
			if target, err := t.Real(name); err == nil && IsSource(target) {
				return target, nil
			}
			return name, nil
		case isDeclaration(name) || isData(name):
			return "", nil
		default:
			return "", errors.New("it is neither JavaScript nor TypeScript")
		}
	}
	return "", errNoFile
}

// candidates lists the files that a path may mean. TypeScript prefers its own sources to their compiled forms.
func candidates(base string, folder, typed bool) []string {
	extensions := []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".json", ".d.ts"}
	if typed {
		extensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".json", ".d.ts"}
	}
	var names []string
	if !folder {
		stem := strings.TrimSuffix(base, path.Ext(base))
		switch path.Ext(base) {
		case ".js", ".jsx":
			names = []string{stem + ".ts", stem + ".tsx"}
		case ".mjs":
			names = []string{stem + ".mts"}
		case ".cjs":
			names = []string{stem + ".cts"}
		}
		if typed {
			names = append(names, base)
		} else {
			names = append([]string{base}, names...)
		}
		for _, extension := range extensions {
			names = append(names, base+extension)
		}
		if path.Ext(base) == ".js" {
			names = append(names, stem+".d.ts")
		}
	}
	for _, extension := range extensions {
		names = append(names, path.Join(base, "index"+extension))
	}
	return names
}

func isData(name string) bool {
	switch path.Ext(name) {
	case ".json", ".css", ".scss", ".less", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".txt", ".md", ".yaml", ".yml":
		return true
	}
	return false
}

package tree

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// CredentialFiles finds the files of credentials that belong to the project, and not to its tests. It adds no walk
// to that of Files: of the ignored folders it enters only those that are named for settings, and not far.
func (t *Tree) CredentialFiles() map[string]Credentials {
	const (
		mostIgnored = 1000 // the shallowest; judging one may mean reading it
		deepest     = 3    // folders, from an ignored one
	)
	var ignored []string
	var add func(name string, depth int)
	add = func(name string, depth int) {
		base := strings.ToLower(path.Base(name))
		if depth > 0 || hasWord(base, settingsWords+" envs local private certs ssh aws kube docker") {
			if entries, err := t.volume().readDir(name); err == nil && depth < deepest {
				for _, entry := range entries {
					if child := join(name, entry.Name()); entry.IsDir() {
						add(child, depth+1)
					} else {
						ignored = append(ignored, child)
					}
				}
				return
			}
		}
		ignored = append(ignored, name)
	}
	for _, name := range t.list().pruned {
		add(name, 0)
	}
	// Compiled files are many, and hold no lines.
	ignored = slices.DeleteFunc(ignored, func(name string) bool { return isOneOf(path.Ext(name), ".o .d .a .so .obj .pyc .class .map .png .jpg") })
	slices.SortStableFunc(ignored, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	names := append([]string{".git/config"}, ignored[:min(len(ignored), mostIgnored)]...)
	for _, name := range t.Files() {
		if mayBeNamedForCredentials(name) && !hasWord(strings.ToLower(path.Dir(name)), "test tests testdata fixture fixtures example examples") &&
			(*Tree)(nil).Credentials(name) != NoCredentials {
			names = append(names, name)
		}
	}
	return t.credentialsAmong(names)
}

// TopCredentialFiles is CredentialFiles for the root folder alone, where the tree may be too large to list.
func (t *Tree) TopCredentialFiles() map[string]Credentials {
	entries, _ := t.volume().readDir(".") // a folder that cannot be read has none
	var names []string
	for _, entry := range entries {
		if (*Tree)(nil).Credentials(entry.Name()) != NoCredentials {
			names = append(names, entry.Name())
		}
	}
	return t.credentialsAmong(names)
}

func (t *Tree) credentialsAmong(names []string) map[string]Credentials {
	const largest = 256 << 10 // bytes
	found := map[string]Credentials{}
	for _, name := range names {
		if info, err := t.root.Stat(filepath.FromSlash(name)); err == nil && info.Mode().IsRegular() && info.Size() <= largest {
			if kind := t.Credentials(name); kind != NoCredentials {
				found[name] = kind
			}
		}
	}
	return found
}

// mayBeNamedForCredentials passes over most of a large tree's files at little cost.
func mayBeNamedForCredentials(name string) bool {
	return strings.Contains(name, ".env") || !IsCode(name) && !isOneOf(path.Ext(name), ".md .png .svg")
}

// IsCode reports whether a file is source code, by its ending.
func IsCode(name string) bool {
	return isOneOf(path.Ext(name), codeEndings, ".c .cc .cpp .rs .java .scala .cs .tsx .jsx .mts .cts .vue .ex .sql .html .css")
}

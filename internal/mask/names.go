package mask

import (
	"strings"
)

// scanName searches the name of a file or folder, in which an underscore or a dash does the work of a space.
func scanName(name string) []Match {
	const longestName = 255
	if len(name) < minOpaque || len(name) > longestName || !holdsNoise(name) {
		return nil
	}
	matches := scan(name)
	for i := 1; i+minOpaque < len(name) && len(matches) == 0; i++ {
		if name[i] != '_' && name[i] != '-' {
			continue
		}
		for _, match := range scanWritten(name[:i] + " " + name[i+1:]) {
			if match.Class == Key {
				matches = append(matches, match)
			}
		}
	}
	return disjoint(matches)
}

// eachName visits the names in some paths that hold a secret, with the first path that has each file or folder.
func eachName(paths []string, visit func(path, name string, matches []Match)) {
	seen := map[string]bool{}
	for _, path := range paths {
		for rest := path; rest != "" && !seen[rest]; {
			seen[rest] = true
			slash := strings.LastIndexByte(rest, '/')
			if matches := scanName(rest[slash+1:]); len(matches) > 0 {
				visit(path, rest[slash+1:], matches)
			}
			rest = rest[:max(slash, 0)]
		}
	}
}

// LocateInNames gives the secrets in the names of some files, and of the folders above them.
func LocateInNames(paths []string) (inFiles, inFolders []Sighting) {
	eachName(paths, func(path, name string, matches []Match) {
		list := &inFolders
		if strings.HasSuffix(path, name) {
			list = &inFiles
		}
		for _, match := range matches {
			*list = append(*list, Sighting{Secret: match.Secret, Path: path, Line: 1, Nth: 1, Of: 1})
		}
	})
	return inFiles, inFolders
}

// WithNames returns a mask that also knows the secrets in some paths.
func (m *Mask) WithNames(paths ...string) *Mask {
	wider := &Mask{parent: m}
	eachName(paths, func(_, name string, matches []Match) {
		for _, match := range matches {
			wider.learnForms(name[match.Start:match.End])
		}
	})
	if wider.empty() {
		return m
	}
	return wider
}

// RedactWithNames is Redact for a path, or a short text that may hold some.
func RedactWithNames(text string) string {
	return New(text).WithNames(strings.Fields(text)...).Apply(text)
}

// Names returns a mask that knows the secrets in some paths, or nil if they hold none.
func Names(paths ...string) *Mask { return (*Mask)(nil).WithNames(paths...) }

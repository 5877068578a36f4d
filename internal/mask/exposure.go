package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// An exposure says how much of a setting the project's committed files show to everyone.
type exposure int

const (
	unexposed exposure = iota
	exposedAlone
	exposedWithKey
)

// assumeUnexposed spares the search for a text that is only kept, as the hook keeps some on every call.
func assumeUnexposed(setting) exposure { return unexposed }

// exposure searches the tree, once for each value that has turned up in a text.
func (s *Settings) exposure(one setting) exposure {
	return s.committed.Of(one, func() (most exposure) {
		root, err := tree.Open(s.dir) // the one that gave the values may be closed by now
		if err != nil {
			return unexposed
		}
		defer root.Close()
		head, err := root.At("HEAD")
		if err != nil {
			return unexposed
		}
		for _, name := range root.Files() {
			// Today's files are quicker to read, but an agent may just have written the value there.
			if file, err := root.Read(name); err != nil || one.exposureIn(file.Text) <= most || file.Credentials() != tree.NoCredentials {
				continue
			}
			if file, err := head.Read(name); err == nil {
				most = max(most, one.exposureIn(file.Text))
			}
			if most == exposedWithKey {
				break
			}
		}
		return most
	})
}

func (s setting) exposureIn(text string) (most exposure) {
	for from := 0; ; {
		next := strings.Index(text[from:], s.value)
		if next < 0 {
			return most
		}
		at := span.Of(from+next, from+next+len(s.value))
		if from = at.End; inWord(byteAt(text, at.Start-1)) || inWord(byteAt(text, at.End)) {
			continue
		}
		if most = exposedAlone; s.besideKey(text, at, OnKeysLine) {
			return exposedWithKey
		}
	}
}

package watch

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/mask"
)

// The state holds no secret. Documents and file names must come back as they were, so their
// secrets get labels, and are taken from the tree again. Commands and messages just lose theirs.

// saveSession writes the session without its secrets.
func (c *call) saveSession() error {
	kept := *c.session
	kept.renameFiles(mask.LabelPath)
	kept.Turn.Message = mask.Redact(kept.Turn.Message)
	if kept.Claims = stripped(kept.Claims); mask.LabelPath(filepath.ToSlash(c.root)) != filepath.ToSlash(c.root) {
		kept.Claims = nil // its paths would not be the root's any more, so the transcript is read afresh
	}
	return save(filepath.Join(c.folder, sessionFile), &kept)
}

// renameFiles replaces the session's lists of files, and does not change the old ones.
func (s *session) renameFiles(rename func(string) string) {
	s.Mark.Dirty, s.Turn.Originals = renamedKeys(s.Mark.Dirty, rename), renamedKeys(s.Turn.Originals, rename)
	for _, paths := range []*memory{&s.Turn.Written, &s.Turn.Named} {
		*paths = slices.Clone(*paths)
		for i, name := range *paths {
			(*paths)[i] = rename(name)
		}
	}
}

func renamedKeys[V any](byPath map[string]V, rename func(string) string) map[string]V {
	renamed := make(map[string]V, len(byPath))
	for name, value := range byPath {
		renamed[rename(name)] = value
	}
	return renamed
}

// unlabelPath finds the file that a kept path stands for. One that is gone keeps its label.
func (c *call) unlabelPath(kept string) string {
	if !mask.IsLabelled(kept) {
		return kept
	}
	var found string
	for name := range strings.SplitSeq(kept, "/") {
		if mask.IsLabelled(name) {
			entries, _ := os.ReadDir(filepath.Join(c.root, filepath.FromSlash(found))) // the folder may be gone too
			if at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return mask.LabelPath(e.Name()) == name }); at >= 0 {
				name = entries[at].Name()
			}
		}
		found = path.Join(found, name)
	}
	return found
}

// stripped takes the secrets out of every string of some JSON, so that no field can be forgotten.
func stripped(value jsontext.Value) jsontext.Value {
	var texts []string
	var places [][2]int
	for decoder := jsontext.NewDecoder(bytes.NewReader(value)); ; {
		after := int(decoder.InputOffset())
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil // the transcript is then read afresh
		}
		if token.Kind() == '"' {
			start := after + bytes.IndexByte(value[after:], '"')
			texts, places = append(texts, token.String()), append(places, [2]int{start, int(decoder.InputOffset())})
		}
	}
	var out []byte
	done := 0
	for i, text := range mask.Strip(texts...) {
		if text != texts[i] {
			out, _ = jsontext.AppendQuote(append(out, value[done:places[i][0]]...), text) // bad UTF-8 is replaced
			done = places[i][1]
		}
	}
	return append(out, value[done:]...)
}

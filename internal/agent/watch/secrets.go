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
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/read/tree"
)

// The state holds no secret. Documents and file names must come back as they were, so their
// secrets get labels, and are taken from the tree again. Commands and messages just lose theirs.
// The same goes for the values in the root's files of credentials.

// lazySettings holds those values once a call has needed them.
type lazySettings struct {
	sync.Mutex
	read *mask.Settings
}

func (c *call) findCredentials(t *tree.Tree) {
	c.settings.Lock()
	defer c.settings.Unlock()
	c.Credentials, c.settings.read = t.CredentialFiles(), nil
}

// values searches the tree only if no call of the session has.
func (c *call) values() *mask.Settings {
	c.settings.Lock()
	defer c.settings.Unlock()
	if c.settings.read != nil {
		return c.settings.read
	}
	var t *tree.Tree
	if c.project != nil {
		t = c.project.Tree
	} else if t, _ = tree.Open(c.root); t != nil {
		defer t.Close()
	} else {
		return nil // a root that is gone has no values
	}
	if c.Credentials == nil {
		c.Credentials = t.CredentialFiles()
	}
	c.settings.read = mask.ReadSettings(t, c.Credentials)
	return c.settings.read
}

// shownOutcome hides the values in all that the hook's answer quotes. The driver has done so for the data of claims.
func (c *call) shownOutcome() Outcome {
	hide := func(texts ...*string) {
		for _, text := range texts {
			*text = c.values().Hide(*text)
		}
	}
	for _, findings := range [][]finding.Finding{c.outcome.Errors, c.outcome.Stale, c.outcome.Weakened, c.outcome.Doubts, c.outcome.Notices} {
		for i := range findings {
			f := &findings[i]
			hide(&f.Message, &f.Claim, &f.Advice)
			if f.Evidence != nil {
				hide(&f.Evidence.Text)
			}
			if difference, ok := f.Data.(proof.Difference); ok {
				hide(&difference.Was)
				f.Data = proof.Difference{Was: difference.Was}
			}
		}
	}
	return c.outcome
}

func (c *call) saveCopies(name string, kept copies) error {
	c.labelValues(kept.Texts)
	return save(filepath.Join(c.folder, name), kept)
}

func (c *call) labelValues(texts map[string]string) {
	for name, text := range texts {
		texts[name] = c.values().Label(text)
	}
}

// saveSession writes the session without its secrets.
func (c *call) saveSession() error {
	c.labelValues(c.Turn.Originals)
	if c.Turn.Message != "" {
		c.Turn.Message = mask.Redact(c.values().Label(c.Turn.Message))
	}
	c.Claims = c.stripped(c.Claims)
	kept := *c.session
	kept.renameFiles(mask.LabelPath)
	if mask.LabelPath(filepath.ToSlash(c.root)) != filepath.ToSlash(c.root) {
		kept.Claims = nil // its paths would not be the root's any more, so the transcript is read afresh
	}
	return save(filepath.Join(c.folder, sessionFile), &kept)
}

// renameFiles replaces the session's lists of files, and does not change the old ones.
func (s *session) renameFiles(rename func(string) string) {
	s.Mark.Dirty, s.Turn.Originals = renamedKeys(s.Mark.Dirty, rename), renamedKeys(s.Turn.Originals, rename)
	s.Mark.Code = renamedKeys(s.Mark.Code, rename)
	if s.Credentials != nil {
		s.Credentials = renamedKeys(s.Credentials, rename)
	}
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
func (c *call) stripped(value jsontext.Value) jsontext.Value {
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
		if text = c.values().Strip(text); text != texts[i] {
			out, _ = jsontext.AppendQuote(append(out, value[done:places[i][0]]...), text) // bad UTF-8 is replaced
			done = places[i][1]
		}
	}
	return append(out, value[done:]...)
}

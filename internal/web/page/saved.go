package page

import (
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/web/address"
)

// Folder is where `assay fetch` saves pages, from the root. A user may add others by hand.
const Folder = own.Folder + "/sources"

// A Saved is a page as `assay fetch` keeps it. It has the text and not the bytes, so that a check need not read a PDF again.
type Saved struct {
	URL     string    `json:"url"`
	Final   string    `json:"final_url,omitempty"` // after redirects, if another
	Fetched time.Time `json:"fetched"`
	Status  int       `json:"status,omitzero"`
	Type    string    `json:"type,omitempty"`
	Problem Problem   `json:"problem,omitempty"`
	Detail  string    `json:"detail,omitempty"`

	BodyDigest string `json:"body_sha256,omitempty"` // of the bytes that were served
	TextDigest string `json:"text_sha256"`
	Text       string `json:"text"`
}

const savedDigits = 24

// SavedName gives the file of a URL, from the root. It is a digest, since a URL may hold a secret, and is too long for a name.
func SavedName(url string) string {
	return Folder + "/" + digest.Short(address.Key(url), savedDigits) + ".json"
}

func isSavedName(name string) bool {
	stem, ok := strings.CutSuffix(name, ".json")
	return ok && len(stem) == savedDigits && strings.Trim(stem, "0123456789abcdef") == ""
}

// ReadSaved gives what a root has saved of a URL, or nil.
func ReadSaved(root, url string) *Saved {
	const mostEscaped = 6 * MaxText
	data, _, err := inFolder(root, SavedName(url)).read(mostEscaped, false)
	var s Saved
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil || json.Unmarshal(data, &s, jsonopt.Tolerant) != nil:
		return &Saved{Problem: Damaged}
	case digest.Hex(s.Text) != s.TextDigest:
		return &Saved{Problem: Altered}
	}
	return &s
}

// A Store is the saved pages of one root. It is safe for concurrent use.
type Store struct {
	*Library // of those that a user added
	root     string
	saved    memo.Map[string, []*Page]
}

// OpenStore gives nil if the root, which is absolute, has no saved pages.
func OpenStore(root string, skip func(osPath string, err error)) *Store {
	s := &Store{Library: NewLibrary(), root: root}
	if s.addFolder(root, Folder, skip) != nil {
		return nil
	}
	return s
}

// Fetched gives the copy that `assay fetch` saved, if there is one.
func (s *Store) Fetched(url string) []*Page {
	return s.saved.Of(address.Key(url), func() []*Page {
		saved := ReadSaved(s.root, url)
		if saved == nil {
			return nil
		}
		extent, detail := Whole, saved.Detail
		if isLanding(saved.URL) && !strings.Contains(saved.Type, "pdf") {
			extent = Abstract
		}
		if detail != "" {
			detail += " on " + saved.Fetched.UTC().Format(time.DateOnly)
		}
		return []*Page{known(extent, Content{saved.Text, saved.Problem, detail})}
	})
}

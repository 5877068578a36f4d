package watch

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A session is what one conversation's calls hand on to each other.
type session struct {
	Version int            `json:"version"`
	Mark    mark           `json:"mark,omitzero"`
	Turn    turn           `json:"turn,omitzero"`
	Claims  jsontext.Value `json:"claims,omitzero"` // a saved claim.Session
	Told    memory         `json:"told,omitempty"`  // what the user has been told
	Last    echo           `json:"last,omitzero"`

	// Credentials are the files of credentials, as of the last call that listed the tree. Their values are never kept.
	Credentials map[string]tree.Credentials `json:"credentials,omitzero"`
}

// A turn is what is known of the agent's work since the last prompt. Its paths are from the root.
type turn struct {
	Written   memory            `json:"written,omitempty"`   // surely by the agent
	Originals map[string]string `json:"originals,omitempty"` // documents with the agent's replacements undone
	Message   string            `json:"message,omitempty"`   // from a Say
	Hinted    memory            `json:"hinted,omitempty"`    // findings that the agent heard of after an edit

	OnRecord bool      `json:"on_record,omitzero"` // the transcript holds the turn, and what follows is from there
	Began    time.Time `json:"began,omitzero"`
	Acted    bool      `json:"acted,omitzero"`   // it ran a command, or used a tool that is not known
	Unnamed  bool      `json:"unnamed,omitzero"` // one of those is likely to write files that it does not name
	Named    memory    `json:"named,omitempty"`  // what its commands say that they write
	Commits  int       `json:"commits,omitzero"` // at most
	Apart    memory    `json:"apart,omitempty"`  // subagents that have ended, and may have had a work tree of their own

	Tries   int  `json:"tries,omitzero"`
	Pending bool `json:"pending,omitzero"` // the last Stop was blocked
}

// A memory holds the latest of some keys.
type memory []string

// learn adds a key, and reports whether it is new.
func (m *memory) learn(key string) bool {
	const most = 2000
	if slices.Contains(*m, key) {
		return false
	}
	*m = append((*m)[max(0, len(*m)+1-most):], key)
	return true
}

const sessionFile = "session.json"

// loadSession starts afresh if the file is damaged, since a bare Stop needs no state.
func loadSession(folder string) (*session, error) {
	s := &session{}
	err := load(filepath.Join(folder, sessionFile), s)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
		return &session{Version: stateVersion}, nil
	}
	return s, err
}

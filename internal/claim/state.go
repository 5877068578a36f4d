package claim

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

const stateVersion = 1

// These bound a session's size, whatever the length of its transcript.
const (
	maxRuns    = 48
	maxEdits   = 200
	maxCalls   = 64
	maxJobs    = 8
	maxHelpers = 256
	maxFixers  = 8
	maxClaims  = 50
	maxCommand = 2 << 10  // of a run, in bytes
	maxOutput  = 32 << 10 // of a job
	maxMessage = 128 << 10
)

// state is the saved form of a session.
type state struct {
	Version int                 `json:"version"`
	After   transcript.Position `json:"after"` // the end of the last whole record
	Seal    string              `json:"seal"`  // of the bytes that Read has seen
	Torn    bool                `json:"torn,omitempty"`
	TurnAt  transcript.Position `json:"turn_at,omitzero"` // the start of the latest prompt

	Rooted  bool   `json:"rooted,omitempty"`  // the header, or a record with an ID, has been read
	Started bool   `json:"started,omitempty"` // someone has spoken
	Dir     string `json:"dir,omitempty"`
	Time    string `json:"time,omitempty"` // of the latest record

	History history `json:"history"`
	Calls   []call  `json:"calls,omitempty"` // those without a result
	Early   []early `json:"early,omitempty"`
	Jobs    []job   `json:"jobs,omitempty"`
	Said    message `json:"said,omitzero"`

	Scripts    []openScript `json:"scripts,omitempty"`
	Helpers    []*helper    `json:"helpers,omitempty"`
	Unfollowed bool         `json:"unfollowed,omitempty"` // a delegated agent is not among them
	Strange    Strangers    `json:"strangers,omitzero"`
}

// A message is what the agent has said since its last tool call.
type message struct {
	Text   string   `json:"text,omitempty"`
	Latest string   `json:"latest,omitempty"` // the digest of its last block
	Claims []Judged `json:"claims,omitempty"`

	waiting []words // the blocks that are not yet judged
}

type words struct {
	text string
	line int
}

// Save returns the session as JSON of bounded size. It quotes commands and output unmasked.
func (s *Session) Save() ([]byte, error) {
	s.judgeSaid()
	return json.Marshal(&s.state, jsonopt.Classic)
}

// Restore continues from what Save returned. After an error, start a new session.
func Restore(saved []byte, opts Options) (*Session, error) {
	s := &Session{opts: opts, witness: newWitness(true)}
	err := json.Unmarshal(saved, &s.state, jsonopt.Classic)
	switch {
	case s.Version > stateVersion:
		return nil, fmt.Errorf("the saved session has version %d, and this assay reads up to %d: upgrade it", s.Version, stateVersion)
	case err != nil:
		return nil, fmt.Errorf("the saved session is damaged: %w", err)
	case s.Version < 1 || s.After.Offset < 0 || slices.Contains(s.Helpers, nil):
		return nil, errors.New("the saved session is damaged: it has no version or place")
	}
	for i, j := range s.Said.Claims {
		s.Said.Claims[i].Cause = savedReason(j.Reason).cause
	}
	return s, nil
}

// Read adds what the transcript has gained since the last Read, or all of it if it was replaced.
// A half-written last record is left for the next call.
func (s *Session) Read(file io.ReadSeeker) ([]Judged, error) {
	if s.After.Offset > 0 && seal(file, s.After.Offset) != s.Seal {
		*s = *NewSession(s.opts)
	}
	records, err := transcript.Resume(file, s.After)
	if err != nil {
		return nil, err
	}
	s.Torn = false
	for _, h := range s.Helpers {
		h.loaded = false
	}
	settled, err := s.addAll(records)
	settled = append(settled, s.catchUp(time.Time{})...)
	s.judgeSaid()
	s.Seal = seal(file, s.After.Offset)
	return settled, err
}

func (s *Session) addAll(records *transcript.Reader) (settled []Judged, err error) {
	for {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return settled, nil
		}
		if err != nil {
			return settled, err
		}
		settled = append(settled, s.Add(&record)...)
		if s.opts.Observe != nil {
			s.opts.Observe(&record)
		}
	}
}

// seal digests both ends of the bytes before end, which tells a file that grew from
// one that was replaced. Bytes that cannot be read only make the seal differ.
func seal(file io.ReadSeeker, end int64) string {
	size := min(end, 1<<10)
	sum := sha256.New()
	for _, start := range []int64{0, end - size} {
		if _, err := file.Seek(start, io.SeekStart); err == nil {
			_, _ = io.CopyN(sum, file, size)
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func fingerprint(text string) string { return digest.Short(text, 16) }

// latest keeps the last n items.
func latest[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

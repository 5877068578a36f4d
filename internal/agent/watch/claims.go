package watch

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim"
	deed "github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
)

// judged is a turn's last message, and the findings among the turn's claims.
type judged struct {
	message              string
	inMessage, inCommits []finding.Finding
	session              *claim.Session
}

// review adds what the turn did and its message gets wrong or leaves out. It needs the mark.
func (c *call) review(j *judged) {
	if !c.Turn.OnRecord {
		return
	}
	for _, d := range j.session.Review(j.message, c.disk()) {
		if f, found := d.Finding(); found && d.Source == deed.InMessage {
			j.inMessage = append(j.inMessage, f)
		} else if found {
			j.inCommits = append(j.inCommits, f)
		}
	}
}

// readTranscript takes in what the transcript has gained, and judges the claims.
func (c *call) readTranscript() (judged, error) {
	var gained latestTurn
	opts := claim.Options{Path: transcriptPath, Config: c.project.Config, File: c.transcriptFile(), Dir: c.event.Dir, Root: c.root, Observe: gained.observe, LastTurnOnly: true}
	claims, err := claim.Restore(c.Claims, opts)
	if err != nil {
		claims = claim.NewSession(opts)
	}
	gained.claims, gained.number = claims, claims.Turn()
	settled, unread := c.readWhole(&gained, opts.File)
	if unread != "" {
		// What an earlier call read cannot vouch for what has happened since.
		claims, c.Turn.OnRecord = claim.NewSession(opts), false
	} else {
		c.absorb(&gained)
		if c.Claims, err = claims.Save(); err != nil {
			return judged{}, err
		}
	}

	c.turnNumber = claims.Turn()
	j := judged{session: claims, message: cmp.Or(c.event.Message, c.values().Unlabel(c.Turn.Message), claims.LastMessage())}
	if last := strings.TrimSpace(claims.LastMessage()); c.event.WholeTurn && last != "" && strings.HasSuffix(strings.TrimSpace(j.message), last) {
		j.message = last
	}
	checked := &c.outcome.Checked
	checked.Strangers, checked.Unjudged = claims.Strangers(), cmp.Or(unread, gained.unknown)
	if checked.Unjudged == "" && !claims.Heard() {
		checked.Unjudged = "the transcript is empty or of an unknown format"
	}
	settled = slices.DeleteFunc(settled, func(s claim.Judged) bool { return s.Source == claim.Message || s.Turn != claims.Turn() })
	for _, s := range append(settled, claims.Judge(j.message)...) {
		checked.Claims++
		switch f, found := s.Finding(); {
		case found && s.Source == claim.Message:
			j.inMessage = append(j.inMessage, f)
		case found:
			j.inCommits = append(j.inCommits, f)
		case s.Verdict == claim.Unchecked:
			checked.Unchecked++
			// Doubt about one run is common and no news. A fault of the transcript leaves every claim unchecked.
			if unread != "" || s.Cause.OfTranscript() {
				c.unchecked("claims that checks pass, since " + cmp.Or(unread, s.Reason))
			}
			if s.Cause == claim.UnknownRecord {
				checked.Unjudged = cmp.Or(checked.Unjudged, s.Reason)
			}
		}
	}
	return j, nil
}

// transcriptPath is the path of a claim's finding, the same in every session so that settings can name it.
const transcriptPath = "(transcript)"

// transcriptFile is "" if the host names none.
func (c *call) transcriptFile() string {
	path := c.event.Transcript
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	} else if path == "" {
		return ""
	}
	return from(c.event.Dir, path)
}

// readWhole waits for a host that writes its transcript late, since that alone has the last message.
func (c *call) readWhole(gained *latestTurn, path string) (settled []claim.Judged, unread string) {
	const patience, pause = 3 * time.Second, 20 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		more, unread := readInto(gained.claims, path)
		settled = append(settled, more...)
		reached, _ := time.Parse(time.RFC3339, gained.reached) // zero if there is none
		if path == "" || !reached.Before(c.event.Written) {
			return settled, unread
		}
		if time.Since(start) > patience {
			if unread == "" && gained.claims.LastMessage() == "" {
				c.unchecked("the last message, since the transcript did not have it in time")
			}
			return settled, unread
		}
	}
}

// readInto gives the claims that were settled since the last call, or why the transcript cannot be read.
func readInto(claims *claim.Session, path string) (settled []claim.Judged, unread string) {
	if path == "" {
		return nil, "the transcript was not given in a form that assay reads"
	}
	// Opening a pipe would wait for ever.
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "the transcript is missing"
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, "the transcript is not a regular file"
	}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		settled, err = claims.Read(file)
	}
	if err != nil {
		return nil, "the transcript cannot be read: " + err.Error()
	}
	return settled, ""
}

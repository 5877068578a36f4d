package watch

import (
	"fmt"
	"time"
)

// A host may call the hook more than once for one event: from its own settings, from a plugin, and from the
// settings of another host that it loads too. Which of those run cannot be told from the files, so the first
// call checks the event, and the others are silent.

// An echo is the session's last event.
type echo struct {
	Key  string    `json:"key"`
	Time time.Time `json:"time"`
	Via  memory    `json:"via"` // the ways in which it has come
	// WarnOnly is as the host's own settings last had it. It binds the other ways too.
	WarnOnly bool `json:"warn_only,omitzero"`
}

// isTwin reports whether the event has just been handled, having come another way. One that comes the same way again is a new event.
func (c *call) isTwin() bool {
	e, last := &c.event, &c.Last
	if e.Via == "" {
		last.WarnOnly = e.WarnOnly
	}
	e.WarnOnly = e.WarnOnly || last.WarnOnly
	key := shortName(fmt.Sprint(e.Moment, e.Continued, e.Message, e.Edits))
	if key == last.Key && c.now.Sub(last.Time) < 2*Deadline && last.Via.learn(e.Via) {
		return true
	}
	last.Key, last.Time, last.Via = key, c.now, memory{e.Via}
	return false
}

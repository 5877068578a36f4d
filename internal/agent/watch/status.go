package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A Status is the record of one host's calls in one root.
type Status struct {
	Version  int       `json:"version"`
	Calls    int       `json:"calls"`  // 0 if the hook has never run
	Stops    int       `json:"stops"`  // calls that checked the end of a turn
	Blocks   int       `json:"blocks"` // calls that sent the agent back
	Failures int       `json:"failures"`
	Judged   int       `json:"judged"` // claims that checks pass, which got a verdict
	LastCall time.Time `json:"last_call,omitzero"`
	LastStop time.Time `json:"last_stop,omitzero"` // the last one that did not fail

	LastChecked Checked  `json:"last_checked"` // at LastStop
	LastFailure *Failure `json:"last_failure,omitempty"`
	Notices     []string `json:"notices,omitempty"` // the latest for the user, from a host that cannot show them
}

// statusOnDisk adds what only Record needs.
type statusOnDisk struct {
	Status
	Told memory `json:"told,omitempty"` // which session has heard of which failure, since the last turn that was checked
}

// A Failure is a call that could not check.
type Failure struct {
	Time    time.Time `json:"time"`
	Message string    `json:"message"`
}

// Failing reports whether no turn has been checked since the last failure.
func (s Status) Failing() bool {
	return s.LastFailure != nil && !s.LastStop.After(s.LastFailure.Time)
}

const statusFile = "status.json"

// ReadStatus gives the record of a host's calls in the root that holds dir.
func ReadStatus(dir, host string) (Status, error) {
	root := rootOf(dir)
	// An earlier release kept a record for each work tree.
	for _, root := range []string{recordRoot(root), root} {
		folder, err := hostFolder(root, host)
		if err != nil {
			return Status{}, err
		}
		var status Status
		if err := load(filepath.Join(folder, statusFile), &status); err == nil {
			return status, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return Status{}, err
		}
	}
	return Status{}, nil
}

// recordRoot gives all the work trees of a repository one record, since agents make and remove them as they go.
func recordRoot(root string) string {
	if main := git.MainCheckout(root); main != root {
		return fspath.RealPrefix(main)
	}
	return root
}

// A Result is how a call ended.
type Result struct {
	Checked Checked
	Blocked bool
	Failure error
	Unshown []string // for the user, whom the host cannot reach
}

// Record counts a call, and reports whether its failure is news to the user of this session.
func Record(ctx context.Context, event Event, result Result) (news bool, err error) {
	const mostNotices = 20
	folder, err := hostFolder(recordRoot(event.root()), event.Host)
	if err != nil {
		return false, err
	}
	now, path := time.Now().UTC(), filepath.Join(folder, statusFile)
	err = locked(ctx, folder, "status", func() error {
		var status statusOnDisk
		if err := load(path, &status); errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
			status = statusOnDisk{Status: Status{Version: stateVersion}}
		} else if err != nil {
			return err
		}
		if status.LastCall.YearDay() != now.YearDay() || status.Calls == 0 {
			prune(filepath.Dir(filepath.Dir(folder)), now)
		}
		status.Calls++
		status.LastCall = now
		status.Notices = append(status.Notices, result.Unshown...)
		status.Notices = status.Notices[max(0, len(status.Notices)-mostNotices):]
		switch {
		case result.Failure != nil:
			message := result.Failure.Error()
			news = status.Told.learn(shortName(event.Session + " " + message))
			status.Failures++
			status.LastFailure = &Failure{now, message}
		case event.Moment == Stop:
			status.Stops++
			status.Judged += result.Checked.Claims - result.Checked.Unchecked
			status.LastStop, status.LastChecked, status.Told = now, result.Checked, nil
		}
		if result.Blocked {
			status.Blocks++
		}
		return save(path, status)
	})
	return news, err
}

// prune removes the sessions and signatures, of any root, that have long been idle. What it cannot remove waits for the next day.
func prune(hooks string, now time.Time) {
	const idle = 14 * 24 * time.Hour
	for _, pattern := range []string{"*/*/" + sessionsFolder + "/*", "*/" + signaturesFolder + "/*"} {
		names, _ := fs.Glob(os.DirFS(hooks), pattern)
		for _, name := range names {
			path := filepath.Join(hooks, name)
			if info, err := os.Lstat(path); err == nil && now.Sub(info.ModTime()) > idle {
				_ = os.RemoveAll(path)
			}
		}
	}
}

package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A call is one event being handled, with its session locked.
type call struct {
	*session
	event      Event
	now        time.Time
	root       string
	rootFolder string // in the state folder, as is
	folder     string // the session's
	project    *check.Root
	outcome    Outcome

	turnNumber int      // in the transcript
	gone       []string // documents that left the tree during the turn
	dirtySince memo.Map[string, []string]
	codeCopies func() map[string]string
	copies     func() map[string]string
	bases      func() []string
	before     func() map[string][]byte    // see replaced
	rootBefore func() (*check.Root, error) // the project with those put back
	settings   lazySettings
	options    []any // for the checkers
}

func newCall(event Event) *call {
	c := &call{event: event, now: time.Now(), root: event.root()}
	c.options = c.webOptions()
	c.copies = sync.OnceValue(func() map[string]string { return c.loadCopies(copiesFile) })
	c.codeCopies = sync.OnceValue(func() map[string]string { return c.loadCopies(codeFile) })
	c.bases, c.before = sync.OnceValue(c.findBases), sync.OnceValue(c.replaced)
	c.rootBefore = sync.OnceValues(func() (*check.Root, error) {
		return check.NewRoot(c.project.Tree.Restored(c.before()), c.project.Here, c.project.Known)
	})
	return c
}

// Check handles an event. After an error nothing has been counted or told, and the agent must not be held up.
func Check(ctx context.Context, event Event) (Outcome, error) {
	if info, err := os.Stat(event.Dir); err != nil || !info.IsDir() {
		return Outcome{}, fmt.Errorf("the agent's folder %s does not exist", event.Dir)
	}
	c := newCall(event)
	folder, err := hostFolder(c.root, event.Host)
	if err != nil {
		return Outcome{}, err
	}
	c.rootFolder, c.folder = filepath.Dir(folder), filepath.Join(folder, sessionsFolder, shortName(event.Host+" "+event.Session))
	defer func() {
		if c.project != nil {
			c.project.Close()
		}
	}()
	err = locked(ctx, c.folder, "session", func() error {
		if c.session, err = loadSession(c.folder); err != nil {
			return err
		}
		c.renameFiles(c.unlabelPath)
		if err := errors.Join(c.handle(ctx), ctx.Err()); err != nil {
			return err
		}
		return c.saveSession()
	})
	if err != nil {
		return Outcome{}, err
	}
	return c.shownOutcome(), nil
}

func (c *call) handle(ctx context.Context) (err error) {
	switch {
	case c.isTwin():
		c.outcome.Twin = true
		return nil
	case c.event.Moment == Say:
		c.Turn.Message = c.event.Message
		return nil
	case c.event.Moment == Start && c.event.Continued:
		return nil
	}
	if c.project, err = openProject(c.root); err != nil {
		return err
	}
	switch c.event.Moment {
	case Start:
		c.Turn = turn{}
		return c.setMark(atPrompt)
	case Edit:
		return c.afterEdit(ctx)
	default:
		return c.atStop(ctx)
	}
}

// afterEdit tells the agent of errors and warnings while the document is still in hand. It uses up no try.
func (c *call) afterEdit(ctx context.Context) error {
	paths := c.noteEdits(c.event.Edits)
	for _, path := range paths {
		if err := c.sign(path); err != nil {
			return err
		}
	}
	proofs := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { _, guarded := gate.Guards(c.project, path); return !guarded })
	paths = slices.DeleteFunc(paths, func(path string) bool { return !c.isDocument(path) })
	if len(paths)+len(proofs) == 0 || c.event.Deaf {
		return nil
	}
	c.ensureMark()
	var errs, notices []finding.Finding
	if len(paths) > 0 {
		errs, notices = c.checkFiles(ctx, paths)
	}
	if !c.event.WarnOnly {
		c.outcome.Weakened = c.unheard(c.weakenedProofs(ctx, proofs))
	}
	// The user hears at the end of the turn of what is left, if that end is known to be watched.
	if c.Mark.Kind == guessed {
		c.tell(notices)
	}
	switch {
	case !c.event.WarnOnly:
		c.outcome.Errors, c.outcome.Doubts = c.unheard(errs), c.unheard(slices.DeleteFunc(notices, c.isForUserAlone))
	case c.Mark.Kind == guessed:
		c.tell(errs)
	}
	return nil
}

// isForUserAlone reports whether a notice tells of what the agent silenced, or of what may be older than the turn.
func (c *call) isForUserAlone(f finding.Finding) bool {
	return finding.Family(f.Rule) == finding.AddedFamily || c.unknownBefore(f.Path)
}

// unheard keeps the findings that the agent has not heard of in this turn, and notes that it now has.
func (c *call) unheard(findings []finding.Finding) []finding.Finding {
	keys := make([]string, len(findings))
	var news []finding.Finding
	for i, f := range findings {
		if keys[i] = shortName(f.Path + " " + fault(f)); !slices.Contains(c.Turn.Hinted, keys[i]) {
			news = append(news, f)
		}
	}
	for _, key := range keys {
		c.Turn.Hinted.learn(key)
	}
	return news
}

func (c *call) atStop(ctx context.Context) error {
	if !c.event.Continued && !c.Turn.Pending {
		c.Turn.Tries = 0
	}
	claims, err := c.readTranscript()
	if err != nil {
		return err
	}
	c.ensureMark()
	paths, err := c.changed()
	if err != nil {
		return err
	}
	c.review(&claims)
	errs, notices := c.checkFiles(ctx, paths)
	mayBlock := !c.event.WarnOnly && c.Turn.Tries < MaxTries
	stale, left := c.staleNews(without(append(c.stale(ctx, paths), c.staleMemories(ctx)...), slices.Concat(errs, notices), placeOf), mayBlock)
	notices = append(notices, left...)
	// A task may need a new axiom or statement, so the agent is sent back once, and the user hears of what it then keeps.
	weakened, left := c.staleNews(c.weakenedProofs(ctx, c.mayHaveChanged()), mayBlock)
	notices = append(notices, left...)
	moreErrs, moreNotices := split(slices.Concat(lessOutsiders(c.checkMessage(ctx, claims.message), claims.session), sift(ctx, c.project, claims.inMessage)))
	errs, notices = append(errs, moreErrs...), append(notices, moreNotices...)
	moreErrs, moreNotices = c.checkWorktrees(ctx)
	errs, notices = append(errs, moreErrs...), append(notices, moreNotices...)
	// A commit or pull request is already made, so its claims are for the user.
	pastErrs, pastNotices := split(sift(ctx, c.project, claims.inCommits))
	notices = slices.Concat(pastErrs, notices, pastNotices)

	if len(errs)+len(stale)+len(weakened) > 0 && mayBlock {
		c.Turn.Tries++
		c.Turn.Pending, c.Turn.Message = true, ""
		c.outcome.Errors, c.outcome.Stale, c.outcome.Weakened, c.outcome.Try = errs, stale, weakened, c.Turn.Tries
		for _, f := range errs {
			if isAmong(paths, f.Path) {
				c.Turn.Written.learn(f.Path)
			}
		}
		c.tell(notices)
		return nil
	}
	if c.outcome.GaveUp = len(errs) > 0 && c.Turn.Pending && !c.event.WarnOnly; c.outcome.GaveUp {
		for _, f := range errs {
			c.Told.learn(c.toldKey(f))
		}
		c.outcome.Notices = errs
	}
	c.tell(append(errs, notices...))
	c.Turn = turn{Tries: c.Turn.Tries}
	return c.setMark(atStop)
}

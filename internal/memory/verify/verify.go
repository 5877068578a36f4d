// Package verify is the checker of memories: it finds the logs, transcripts, projects and foreign
// databases that a run asks for, has package memory verify each, and reports on them together.
package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/others"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/web"
)

// Checker verifies the logs and transcripts that are named, and the projects in the folders. It takes Options.
var Checker = &check.Checker{
	Name:     "mem",
	Rules:    finding.Catalogue(slices.Concat(memory.Rules(), journal.Rules(), []finding.Rule{memory.RuleResultWithoutCall, notes.RuleDanglingNote, notes.RuleUnreachedNote})).Folded(finding.Repeats),
	Settings: []config.Section{foreign.Table},
	Needs:    []*check.Checker{claim.Checker},
	Run: func(ctx context.Context, p *check.Pass) (check.Result, error) {
		v := start(p)
		return v.finish(v.targets(ctx))
	},
	Recognise: recognise,
	// A log is checked only when it is named, but a project whenever the root is.
	MayReport: func(p *check.Pass, path string) bool { return !tree.Within(store.Folder, path) || !p.WholeRoot() },
}

// Options say which memories to verify, and how. The zero value connects to nothing.
type Options struct {
	Project string // only this one of the projects
	Store   string // a PostgreSQL URL at which the projects are kept
	Foreign string // the name, in the settings, of another system's database
	// ForeignFile is a SQLite file to read in place of the one that the settings give.
	ForeignFile string
	Log, DB     bool // the sides of a project to check; neither means both
	Content     bool // look for key tokens in any log, as in a project
	// Private also takes in the memory that no commit holds: what git ignores, and what the user's agents keep of this repository outside it.
	Private bool
}

// Run verifies what name holds: a log, a transcript or projects. An empty name
// means the root's projects, and "-" stdin. Having nothing to verify is an error.
func Run(ctx context.Context, req audit.Request, opts Options, name string, stdin io.Reader) (*check.Report, error) {
	// A pipe, such as the shell's <(command), has no place in a root.
	info, err := os.Stat(name)
	piped := name == check.Stdin || err == nil && fspath.IsSpecial(info)
	if req.Paths = nil; opts.Foreign != "" {
		opts.ForeignFile = name // the queries are those of the root in which the user stands
	} else if name != "" && !piped {
		req.Paths = []string{name}
	}
	req.Records, req.DefaultFailOn, req.Options = true, finding.Threshold(finding.Note), []any{opts}
	return audit.Run(ctx, req, Checker.With(func(ctx context.Context, p *check.Pass) (check.Result, error) {
		v := start(p)
		switch v.alone = true; {
		case opts.Foreign != "":
			return v.finish(v.foreign(ctx))
		case name == check.Stdin:
			return v.finish(v.stream(check.Stdin, stdin))
		case piped:
			return v.finish(v.file(check.Stdin, name))
		case name == "":
			return v.finish(v.folder(ctx, ".", store.Place{Root: p.Tree.Dir(), URL: opts.Store}))
		default:
			return v.finish(v.named(ctx, p.Targets[0]))
		}
	}))
}

// A verifier is the checker at work in one root.
type verifier struct {
	*check.Pass
	opts  Options
	done  map[string]bool // the logs, transcripts and databases, which --changed must not verify twice
	total memory.Result
	alone bool // no other checker runs, so the text of notes is this one's to have judged

	private map[string]bool // the files that no commit holds, and that nobody named
	today   *origin.Today
}

type verified struct{ paths map[string]bool }

func start(p *check.Pass) *verifier {
	memo := check.Memo[verified](p)
	if memo.paths == nil {
		memo.paths = map[string]bool{}
	}
	return &verifier{Pass: p, opts: check.Option[Options](p), done: memo.paths, private: map[string]bool{}, today: origin.In(p.Tree)}
}

func (v *verifier) finish(err error) (check.Result, error) {
	if len(v.total.Summary.Sources) == 0 {
		return nil, err
	}
	return &Audit{v.total.Summary}, err
}

var sqliteKind = check.Kind{Class: check.Foreign, Name: "a SQLite database", Remark: ": give its queries in assay.toml, and pass --foreign NAME"}

func recognise(_ string, start []byte) (check.Kind, bool) {
	if bytes.HasPrefix(start, []byte(foreign.SQLiteMagic)) {
		return sqliteKind, true
	}
	isLog := journal.Sniff(start)
	var record memlog.Record
	for line := range bytes.Lines(start) {
		if isLog {
			break
		}
		_, err := record.Parse(memlog.TrimSpace(line))
		isLog = err == nil && record.Kind != memlog.Other
	}
	if isLog {
		return check.Kind{Class: check.Log, Name: "a memory log"}, true
	}
	system := others.SystemOf(start)
	return check.Kind{Class: check.Log, Name: otherKind + system}, system != ""
}

// targets verifies the named files that hold records, and the projects among the targets and in the folders.
func (v *verifier) targets(ctx context.Context) error {
	for _, t := range v.Targets {
		_, part, inStore := placeOf(t)
		switch {
		case v.Written:
			return nil // a log is verified when the user names it
		case t.IsDir && !inStore:
			v.findProjects(ctx, t.OSPath)
			v.findOthers(ctx, t.Path)
			continue
		case !inStore && v.isKnownDatabase(ctx, t):
			v.Own(func(path string) bool { return path == t.Path })
			continue
		case !inStore && notes.IsNote(t.Path) && !tree.LeavesRoot(t.Path):
			v.namedNote(t)
			continue
		case !inStore && !v.holdsRecords(t):
			continue
		case !t.IsDir && part != store.IndexName:
			v.Search(t.Path)
		}
		v.Own(func(path string) bool { return path == t.Path })
		if !v.done[t.Path] && (t.IsDir || v.Affected(t.Path)) {
			v.Fail(t.Path, v.named(ctx, t))
		}
	}
	if v.opts.Foreign != "" {
		return v.foreign(ctx)
	}
	if slices.Contains(v.Folders, ".") {
		for _, settings := range foreign.Table.Of(v.Config) {
			v.Skip(config.FileName, v.HideSettings("its database is read only by `assay mem verify --foreign "+settings.Name+"`"))
		}
	}
	return nil
}

// isKnownDatabase verifies a named file if it is.
func (v *verifier) isKnownDatabase(ctx context.Context, t check.Target) bool {
	if kind, _ := v.KindOf(t); kind != sqliteKind {
		return false
	}
	if v.done[t.Path] {
		return true
	}
	err := v.database(ctx, t.Path, t.OSPath, false)
	if errors.Is(err, others.ErrUnknown) {
		return false
	}
	if err != nil {
		v.Fail(t.Path, v.Unreadable(t.Path, err))
	}
	return true
}

// folder verifies all the memory in a folder, unless the options ask for projects alone.
func (v *verifier) folder(ctx context.Context, dir string, place store.Place) error {
	if v.opts.Project == "" && v.opts.Store == "" && !v.opts.Log && !v.opts.DB {
		v.findOthers(ctx, dir)
		place.Project = store.DefaultProject
		if names, err := store.Projects(ctx, place); err == nil && len(names) == 0 && len(v.total.Summary.Sources) > 0 {
			return nil
		}
	}
	return v.projects(ctx, place)
}

func (v *verifier) holdsRecords(t check.Target) bool {
	kind, _ := v.KindOf(t) // the driver refuses a file that cannot be read
	return kind.Class == check.Log || kind.Class == check.Transcript
}

func (v *verifier) named(ctx context.Context, t check.Target) error {
	switch place, part, inStore := placeOf(t); {
	case inStore && place.Project == "":
		return v.projects(ctx, place)
	case inStore:
		return v.project(ctx, place, part)
	case t.IsDir:
		return v.folder(ctx, t.Path, store.Place{Root: t.OSPath})
	case v.isKnownDatabase(ctx, t):
		return nil
	case notes.IsNote(t.Path) && !tree.LeavesRoot(t.Path):
		v.namedNote(t)
		return nil
	default:
		return v.file(t.Path, t.OSPath)
	}
}

func (v *verifier) file(path, osPath string) error {
	file, err := os.Open(osPath)
	if err != nil {
		return v.Unreadable(path, err)
	}
	defer file.Close()
	return v.stream(path, file)
}

func (v *verifier) stream(path string, input io.Reader) error {
	kind, input, err := v.Sniff(path, input)
	var result memory.Result
	switch opts := (memory.Options{Path: path, Content: v.opts.Content, Provenance: v.Figures, Passages: v.Passages, Root: v.Tree}); {
	case err != nil:
	case kind.Class == check.Foreign:
		err = kind.Unread()
	case v.opts.DB && !v.opts.Log:
		err = errors.New("--db checks a project's database, and this file has none")
	case systemOf(kind) != "":
		if err = v.otherLines(path, input, systemOf(kind)); err == nil {
			return nil
		}
	case kind.Class == check.Transcript:
		opts.Passages = opts.Passages && opts.Content // keeping what tools printed is dear
		result, err = v.transcript(input, opts)
	default:
		result, err = memory.CheckLog(input, opts)
	}
	if errors.Is(err, memory.ErrNotLog) {
		err = fmt.Errorf("%w; nor is it a known agent's transcript", err)
	}
	if err != nil {
		return v.Unreadable(path, err)
	}
	v.add(result)
	return nil
}

// transcript verifies a transcript's structure and, if the run takes in claims, has them judged in the same reading.
func (v *verifier) transcript(input io.Reader, opts memory.Options) (memory.Result, error) {
	judge, browse, judged := func(*transcript.Record) {}, func(*transcript.Record) {}, func() {}
	if claims := check.ResultOf[*claim.Audit](v.Results); claims != nil {
		judge, judged = claims.Watch(v.Pass, opts.Path)
		browse = web.Watch(v.Pass, opts.Path)
	}
	var gaps transcript.Gaps
	result, err := memory.CheckTranscript(input, opts, func(record *transcript.Record) {
		gaps.Add(record)
		judge(record)
		browse(record)
	})
	if err != nil {
		return result, err
	}
	judged()
	if err := gaps.Err(); err != nil {
		v.Fail(opts.Path, v.Unreadable(opts.Path, err))
	}
	return result, nil
}

func (v *verifier) add(result memory.Result) {
	for i := range result.Findings {
		if f := &result.Findings[i]; v.private[f.Path] {
			// An agent's own notes may well repeat what it read in .env.
			// The driver hides the rest of a private finding, but its identity is made before that.
			f.Private, f.Subject, f.Claim, f.Message = true, v.today.Hide(f.Subject), v.today.Hide(f.Claim), v.today.Hide(f.Message)
		}
	}
	v.Report(result.Findings...)
	for _, source := range result.Summary.Sources {
		v.done[source.Path] = true
		// Foreign databases share the settings' path, so one has the last word only if it is alone.
		if v.opts.Foreign == "" || len(foreign.Table.Of(v.Config)) == 1 {
			v.cover(source)
		}
	}
	v.total.Add(memory.Result{Summary: result.Summary})
}

// cover goes rule by rule, since a run may leave out the check of content.
func (v *verifier) cover(source memory.SourceSummary) {
	for _, outcome := range source.Checks {
		optional := outcome.Rule == memory.RuleUnsupported.ID && outcome.Status == memory.NotApplicable && !v.opts.Content
		if outcome.Status != memory.NotChecked && !optional {
			v.Cover(outcome.Rule, source.Path)
			v.Cover(finding.Family(outcome.Rule)+"/*", source.Path)
		}
	}
}

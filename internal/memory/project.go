package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
)

// ProjectOptions say which sides of a project to check, and what findings call them.
type ProjectOptions struct {
	Log, DB         bool       // neither means both
	LogPath, DBPath string     // the files' own paths, or the store's name, if empty
	Provenance      bool       // as in Options, of the log if that is checked
	Passages        bool       // as in Options
	Root            *tree.Tree // as in Options
}

// CheckProject checks a project's log, with its chain and its memories' content, and
// independently its database, which it also holds against the log. It writes nothing.
func CheckProject(ctx context.Context, place store.Place, options ProjectOptions) (Result, error) {
	view, err := store.OpenView(ctx, place)
	if err != nil {
		return Result{}, err
	}
	defer view.Close() // it only read
	p := projectCheck{view: view, place: place, ProjectOptions: options}
	if p.Log == p.DB {
		p.Log, p.DB = true, true
	}
	if place.URL == "" {
		p.LogPath, p.DBPath = cmp.Or(p.LogPath, place.LogPath()), cmp.Or(p.DBPath, place.IndexPath())
	} else {
		p.LogPath, p.DBPath = cmp.Or(p.LogPath, place.String()), cmp.Or(p.DBPath, place.String())
	}
	var sides []*violations
	if p.Log {
		found, err := p.checkLog(ctx)
		if err != nil {
			return Result{}, fmt.Errorf("the log of project %q: %w", place.Project, err)
		}
		sides = append(sides, found)
	}
	if p.DB {
		found, err := p.checkDB(ctx)
		if err != nil {
			return Result{}, fmt.Errorf("the database of project %q: %w", place.Project, err)
		}
		sides = append(sides, found)
	}
	return resultOf(sides...), nil
}

type projectCheck struct {
	ProjectOptions
	view  *store.View
	place store.Place
}

func (p *projectCheck) newGraph(options Options) *Graph {
	options.Passages = p.Passages
	options.Provenance = p.Provenance && (options.Source != SourceDB || !p.Log)
	options.Root = p.Root
	g := NewGraph(options)
	g.found.summary.Project = p.place.Project
	return g
}

func (p *projectCheck) checkLog(ctx context.Context) (*violations, error) {
	r := logReader{graph: p.newGraph(Options{Path: p.LogPath, Content: true}), chained: true, settled: true}
	if p.place.URL == "" {
		if file, err := os.Open(p.place.LogPath()); err == nil { // the stream reports any error
			defer file.Close()
			r.again = file
		}
	}
	stream, err := p.view.Log(ctx)
	if err == nil {
		defer stream.Close()
		err = r.read(stream)
	}
	switch lost := errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrEmpty); {
	case lost && p.DB && p.view.Projection().Standing == store.Diverged:
		r.graph.found.skipAll("the log is missing or empty") // the database's finding says the rest
		return r.graph.found, nil
	case err != nil:
		return nil, err
	case len(stream.Torn) > 0:
		r.noteTorn(r.chain.Finish().Lines + 1)
	}
	return r.graph.finish(), nil
}

func (p *projectCheck) checkDB(ctx context.Context) (*violations, error) {
	g := p.newGraph(Options{Path: p.DBPath, Source: SourceDB})
	found, projection := g.found, p.view.Projection()
	found.summary.Projection, found.summary.repeats = standingName(projection.Standing), p.Log
	found.skip(brokenChain, NotApplicable, "only the log has a chain")
	found.skip(unsupported, NotApplicable, "content is checked in the log, and the database is held against that")
	switch projection.Standing {
	case store.Current:
	case store.Behind:
		found.note(fmt.Sprintf("the database is behind the log, at record %d; the next writer catches it up", projection.Seq))
	case store.Diverged:
		found.addWorded(dbDrift, int(max(projection.Seq, 1)), Data{}, projection.Reason)
	case store.Unreadable:
		found.addWorded(dbDrift, 1, Data{}, "the database cannot be read: "+projection.Reason)
		found.skipAll("the database cannot be read")
		return found, nil
	case store.Absent, store.Interrupted, store.Switched:
		if !p.Log {
			return nil, errors.New("it cannot be checked: " + projection.Reason)
		}
		found.skipAll(projection.Reason)
		return found, nil
	}
	rows := rowReader{graph: g}
	rowsErr := p.view.Rows(ctx, rows.add)
	g.finish()
	found.skip(dbDrift, Held, "")
	err := cmp.Or(rowsErr, ctx.Err())
	if err == nil {
		err = p.view.Drift(ctx, func(d store.Difference) {
			data := Data{SHA: d.SHA, Run: d.Run}
			if d.SHA != "" {
				data.Level = memlog.LevelName(d.Level)
			}
			found.addWorded(dbDrift, int(max(d.Seq, 1)), data, d.Message)
		})
	}
	return found, err
}

func standingName(s store.Standing) string {
	return [...]string{
		store.Current: "current", store.Behind: "behind", store.Diverged: "diverged",
		store.Absent: "absent", store.Interrupted: "interrupted", store.Unreadable: "unreadable", store.Switched: "switched",
	}[s]
}

// A rowReader gives a projection's rows to a graph.
type rowReader struct {
	graph  *Graph
	record memlog.Record
}

func (r *rowReader) add(row *store.Row) error {
	record, line := &r.record, int(max(row.Seq, 1))
	record.Kind, record.Update = memlog.KindOf([]byte(row.Kind)), row.Update
	record.SHA, record.Run = append(record.SHA[:0], row.SHA...), append(record.Run[:0], row.Run...)
	record.Text, record.Level, record.Parents = memlog.Literal([]byte(row.Text)), 0, record.Parents[:0]
	var problem error
	switch record.Kind {
	case memlog.Other:
		problem = unknownKind(row.Kind)
	case memlog.Memory:
		if row.Level < 1 || row.Level > memlog.MaxLevel {
			problem = fmt.Errorf("a memory cannot have level %d", row.Level)
			break
		}
		record.Level = row.Level
		for _, parent := range row.Parents {
			record.Parents = append(record.Parents, []byte(parent))
		}
		fallthrough
	case memlog.Evidence:
		if row.SHA == "" {
			problem = errors.New("it has no sha")
		}
	default:
	}
	if problem != nil {
		r.graph.Bad(line, record, problem)
	} else {
		r.graph.Add(line, record)
	}
	return nil
}

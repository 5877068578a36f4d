package memory

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

// CheckForeign checks another system's database. A row has no line, so a
// finding's is that of the query in the settings which gave the row.
func CheckForeign(ctx context.Context, db foreign.DB, queries foreign.Settings, options Options) (Result, error) {
	options.Source = SourceDB
	g := NewGraph(options)
	rows := 0
	err := foreign.Read(ctx, db, queries, func(row foreign.Row) {
		rows++
		record := memlog.Record{Kind: row.Kind, SHA: []byte(row.SHA), Run: []byte(row.Run), Level: row.Level, Update: row.Update}
		for _, parent := range row.Parents {
			record.Parents = append(record.Parents, []byte(parent))
		}
		if row.Text.Valid {
			record.Text = memlog.Literal([]byte(row.Text.String))
		}
		if row.Problem != "" {
			g.Bad(row.Line, &record, errors.New(shorten(safe(row.Problem), maxMessage)))
		} else {
			g.Add(row.Line, &record)
		}
	})
	if err != nil {
		return Result{}, err
	}
	if rows == 0 {
		return Result{}, ErrEmpty
	}
	result := g.Finish()
	for i := range result.Findings {
		// All of a root's databases share one path.
		f := &result.Findings[i]
		f.Subject = queries.Name + " " + cmp.Or(f.Subject, f.Message)
	}
	result.Summary.Sources[0].Project = queries.Name
	return result, nil
}

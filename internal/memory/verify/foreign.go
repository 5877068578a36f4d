package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/foreign"
)

// foreign is the only code that opens a database which the settings name, and only --foreign leads here.
func (v *verifier) foreign(ctx context.Context) error {
	settings, err := v.foreignNamed(v.opts.Foreign)
	if err != nil {
		return err
	}
	var result memory.Result
	db, err := v.openForeign(ctx, settings)
	if err == nil {
		result, err = memory.CheckForeign(ctx, db, settings, memory.Options{Path: config.FileName, Content: v.opts.Content, Provenance: v.Figures, Passages: v.Passages})
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		line := settings.Line
		if query, ok := errors.AsType[*foreign.QueryError](err); ok {
			line = query.Line
		}
		return fmt.Errorf("%s:%d: database %s: %s", v.Shown(config.FileName), line, settings.Name, v.HideSettings(err.Error()))
	}
	v.add(result)
	return nil
}

func (v *verifier) foreignNamed(name string) (foreign.Settings, error) {
	var names []string
	for _, settings := range foreign.Table.Of(v.Config) {
		if settings.Name == name {
			return settings, nil
		}
		names = append(names, settings.Name)
	}
	err := fmt.Errorf("%s has no [mem.foreign.%s]", v.Shown(config.FileName), name)
	if len(names) > 0 {
		err = fmt.Errorf("%w: it has %s", err, strings.Join(names, ", "))
	}
	return foreign.Settings{}, err
}

func (v *verifier) openForeign(ctx context.Context, settings foreign.Settings) (foreign.DB, error) {
	switch {
	case v.opts.ForeignFile != "":
		return openSQLite(ctx, v.opts.ForeignFile, v.opts.ForeignFile)
	case settings.SQLite != "":
		path, err := v.Tree.Real(settings.SQLite)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", v.Shown(settings.SQLite), check.Cause(err))
		}
		return openSQLite(ctx, v.Shown(path), v.OSPath(path))
	case settings.Postgres != "":
		return foreign.OpenPostgres(ctx, settings.Postgres)
	case settings.PostgresEnv == "":
		return nil, errors.New("give it sqlite, postgres or postgres-env, or name a SQLite file on the command line")
	}
	url := os.Getenv(settings.PostgresEnv)
	if url == "" {
		return nil, fmt.Errorf("the variable %s is not set", settings.PostgresEnv)
	}
	return foreign.OpenPostgres(ctx, url)
}

func openSQLite(ctx context.Context, shown, path string) (foreign.DB, error) {
	db, err := foreign.OpenSQLite(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", shown, check.Cause(err))
	}
	return db, nil
}

package audit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/foreign"
)

// checkForeign is the only code that opens a database which the settings name, and only --foreign leads here.
func (s *scope) checkForeign() error {
	settings, err := s.foreignNamed(s.opts.Mem.Foreign)
	if err != nil {
		return err
	}
	ctx := context.Background()
	var result memory.Result
	db, err := s.openForeign(ctx, settings)
	if err == nil {
		result, err = memory.CheckForeign(ctx, db, settings, memory.Options{Path: config.FileName, Content: s.opts.Mem.Content, Provenance: s.opts.Figures})
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		line := settings.Line
		if query, ok := errors.AsType[*foreign.QueryError](err); ok {
			line = query.Line
		}
		return fmt.Errorf("%s:%d: database %s: %s", s.shown(config.FileName), line, settings.Name, s.maskSettings(err.Error()))
	}
	s.addMemory(result)
	return nil
}

func (s *scope) foreignNamed(name string) (foreign.Settings, error) {
	var names []string
	for _, settings := range foreign.Table.Of(s.config) {
		if settings.Name == name {
			return settings, nil
		}
		names = append(names, settings.Name)
	}
	err := fmt.Errorf("%s has no [mem.foreign.%s]", s.shown(config.FileName), name)
	if len(names) > 0 {
		err = fmt.Errorf("%w: it has %s", err, strings.Join(names, ", "))
	}
	return foreign.Settings{}, err
}

func (s *scope) openForeign(ctx context.Context, settings foreign.Settings) (foreign.DB, error) {
	switch {
	case s.opts.Mem.ForeignFile != "":
		return openSQLite(ctx, s.opts.Mem.ForeignFile, s.opts.Mem.ForeignFile)
	case settings.SQLite != "":
		path, err := s.tree.Real(settings.SQLite)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", s.shown(settings.SQLite), cause(err))
		}
		return openSQLite(ctx, s.shown(path), s.osPath(path))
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
		return nil, fmt.Errorf("%s: %s", shown, cause(err))
	}
	return db, nil
}

// skipForeign says that the settings' databases were left alone.
func (s *scope) skipForeign() {
	for _, settings := range foreign.Table.Of(s.config) {
		s.skip(config.FileName, s.maskSettings("its database is read only by `assay mem verify --foreign "+settings.Name+"`"))
	}
}

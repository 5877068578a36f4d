package journal

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// IsPostgresURL reports whether a store is named by a PostgreSQL URL.
func IsPostgresURL(store string) bool {
	return strings.HasPrefix(store, "postgres://") || strings.HasPrefix(store, "postgresql://")
}

// ParsePostgresURL gives the settings for a URL, and a name for it that holds no credentials.
// The error never repeats the URL.
func ParsePostgresURL(address string) (config *pgxpool.Config, name string, err error) {
	invalid := errors.New("the PostgreSQL URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
		"with @ / ? # and % in the password percent-encoded")
	parsed, err := url.Parse(address)
	// An @ in these places means that part of a password would be taken, and shown, as something else.
	if err != nil || !IsPostgresURL(address) || strings.Contains(parsed.EscapedPath()+parsed.Fragment, "@") {
		return nil, "", invalid
	}
	for key := range parsed.Query() {
		if strings.Contains(key, "@") {
			return nil, "", invalid
		}
	}
	if config, err = pgxpool.ParseConfig(address); err != nil {
		return nil, "", errors.New("the PostgreSQL URL has a setting that is not valid, or names a file that cannot be read")
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 10*time.Second)
	// A pooler may give each transaction another session, so no statement is prepared under a name.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	// The name tells whoever waits for a lock which program holds it.
	settings := config.ConnConfig.RuntimeParams
	settings["application_name"] = cmp.Or(settings["application_name"], "assay")
	return config, parsed.Scheme + "://" + parsed.Host + parsed.EscapedPath(), nil
}

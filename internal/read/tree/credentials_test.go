package tree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCredentials(t *testing.T) {
	dir := t.TempDir()
	ignore := "local.*\ndb.json\n*_settings.py\n*.log\nnotes.md\nresults.json\nbuild/\ncaptures/\nnode_modules/\nconfig/\n"
	if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(ignore), 0o600); err != nil {
		t.Fatal(err)
	}
	root, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	for want, names := range map[Credentials]string{
		KeyedCredentials: ".env a/.env.production .ENV.local prod.env .env.bak .envrc .git/config .git/modules/a/config .npmrc .aws/credentials " +
			"k8s/secrets.yaml client_secret_1.json local.toml local.yml db.json my_settings.py config/prod.json build/app.ini",
		BareCredentials: ".netrc .pgpass id_ed25519 tls/server.key a.pem .git-credentials secrets/db_password passwords.txt",
		NoCredentials: ".env.example .env.sample example.env .env.dist app.toml config.json src/secrets.go docs/secrets.md docs/.env.md " +
			"run.log notes.md results.json build/stats.json captures/auth.json captures/page.yaml node_modules/a/config.json",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := root.Credentials(name); got != want {
				t.Errorf("%s: got %d, want %d", name, got, want)
			}
		}
	}
}

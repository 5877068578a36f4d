package tree

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCredentials(t *testing.T) {
	dir := t.TempDir()
	ignore := "local.*\ndb.json\n*_settings.py\n*.log\nnotes.md\nresults.json\nbuild/\ncaptures/\nnode_modules/\nconfig/\nsample.env\n"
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
			"k8s/secrets.yaml client_secret_1.json local.toml local.yml db.json my_settings.py config/prod.json build/app.ini " +
			".Renviron .env.dist.local sample-app.env sample.env",
		BareCredentials: ".netrc .pgpass id_ed25519 tls/server.key a.pem .git-credentials secrets/db_password passwords.txt",
		NoCredentials: ".env.example .env.sample example.env .env.dist .env-example .env.example.bak secrets.example.yaml local.toml.example app.toml config.json src/secrets.go docs/secrets.md docs/.env.md " +
			"run.log notes.md results.json build/stats.json captures/auth.json captures/page.yaml node_modules/a/config.json",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := root.Credentials(name); got != want {
				t.Errorf("%s: got %d, want %d", name, got, want)
			}
		}
	}
}

func TestCredentialsByContentAndTheirSearch(t *testing.T) {
	const variables = "# Django\nDB_LOGIN=tulip\n\nexport GREETING=\"a b=c\"\nstray\n"
	dir := t.TempDir()
	for name, text := range map[string]string{
		".gitignore":                ".envs/\n/vars\n*.out\n*.log\n*.py\nnotes\nbench/\nbuild/\n*.txt\n",
		".envs/.production/.django": variables, "vars": variables, "api/v2/.env": variables, ".git/config": "[core]\n",
		"build/app.env": variables, "testdata/.env": variables,
		"tracked": variables, "run.log": variables, "bench/p99": "P99=7\n", "notes": "A=1\nsome\nwords\n",
		"stats.txt": "passed=212\npass=9\ntokens=5000\nmodel=resnet\nstatus=ok\n", "times.txt": "P99=7.5ms\nLOSS=1e-3\nSTATUS=ok\n",
		"db.txt": "port=5432\ndbpass=tulip\n", "door.txt": "pin=4711\n", "site.txt": "SHOP=tulip\n", ".site.txt": "shop=1\n",
		"server.out": "level=info msg=up\n", "_version.py": "version = '1'\n",
	} {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	root, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	want := []string{".envs/.production/.django", ".git/config", ".site.txt", "api/v2/.env", "db.txt", "door.txt", "site.txt", "vars"}
	if got := slices.Sorted(maps.Keys(root.CredentialFiles())); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for name := range strings.FieldsSeq("tracked run.log bench/p99 notes server.out _version.py stats.txt times.txt") {
		if file, err := root.Read(name); err != nil || file.Credentials() != NoCredentials {
			t.Errorf("%s is taken for credentials, or %v", name, err)
		}
	}
}

package mask

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
)

// Each text has its hidden parts between « and ».
func bothWays(text string) (plain, hidden string) {
	for i, part := range strings.FieldsFunc(" "+text, func(r rune) bool { return r == '«' || r == '»' }) {
		if plain += part; i%2 == 1 {
			part = marker
		}
		hidden += part
	}
	return plain[1:], hidden[1:]
}

func TestAssignedPasswordsAreHiddenWhateverTheyLookLike(t *testing.T) {
	for _, text := range []string{
		"DB_PASSWORD=«tulip» go test", "PGPASSWORD='«two words»' psql", `{"c":"a\nMYSQL_PWD=\"«123»\" mysql"}`, "mysql --password=«x»; ls",
		"Set `API_TOKEN=«tulip»`, or (SECRET_KEY=«tulip»).", "java -Ddb.password=«tulip» App",
		"connect(password=password)", "PASSWORD = tulip", `PASSWORD=os.getenv("A")`, `PASSWORD=env["A"]`, "PASSWORD=$PW A_TOKEN=${b} B_TOKEN=$(cat a)",
		"PASSWORD==other", `"PASSWORD=" + pw + "x"`, "PWD=/home/me PASS=12 MAX_TOKENS=4096 USE_TOKEN=true CACHE_KEY=main PASSWORD=", "API_KEY=your_key PASSWORD=change-me",
		"GOOGLE_CREDENTIALS=/etc/key.json PASSWORD_FILE=pw --password=<password> --max-tokens=1000",
		"TESTS_PASS=1200 LINT_PASS=3/4 DB_PASS=«123» SHOP_PASS=«4711» TESTS_PASS=«tulip» A_PASSWORD=«12»",
		"Server=db;User Id=sa;Password=«two (2) words»;", "Password=«tulip»;User Id=sa", "Data Source=my db; pwd=«a,b» failed", `DSN=a;UID=sa;PWD={«a;b»};`,
		`connect("host=db password=«a;b» dbname=x")`, "password='«two words»' host=db", "Use host=db sslpassword=«tulip».", `{"c":"user=a password=«tulip»\n"}`,
		`Connect("db:6379,password=«tulip»,ssl=True")`, "cache,password=«tulip»", `<user name="a" password="«tulip»"/>`,
		"connect(host=h, password=pw, db=d) connect(host=h,password=pw,db=d)", "\tpassword=pw,\n\tdb=d", "this.a=a;this.password=pw;", `a=1;password=get();b=2;pwd=env["A"];`,
		"Server=a;Password={0};Pwd={password};Password=${PW};Password=;A=1", "host=%s password=%s user=$u password=$(cat a)", "user=me pwd=/home/me PWD=src pass=12 fail=0",
	} {
		plain, want := bothWays(text)
		if got := Redact(plain); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := Strip(plain)[0]; got != strings.ReplaceAll(want, marker, bareMarker) {
			t.Errorf("stripped to %q", got)
		}
	}
}

func settingsOf(t *testing.T, files map[string]string) *Settings {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	root, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	return ReadSettings(root, root.CredentialFiles())
}

func TestSettingsKnowSecretsAnywhereAndOtherValuesByTheirKey(t *testing.T) {
	settings := settingsOf(t, map[string]string{
		".env": "DB_PASSWORD='tulip garden' # new\n# OLD_PASSWORD=rosebed\nURL=redis://:daisies@cache\nDB_PORT=5432\nDEBUG=true\nHOST=localhost\n" +
			"MQ_USER=shopfront\nMQ_PASSWORD=shopfront\nPG_PASSWORD=postgres\nREGION=eu-west-1\n",
		".env.example": "REGION=eu-west-1\n", ".pgpass": "db:5432:app:me:lilypond\n", ".npmrc": "[a]\n\tfullName = Ann Lee\n",
	})
	for _, text := range []string{
		"log in with «tulip garden», «rosebed» or «daisies»", "mysql -p«lilypond»", "`mysql -p«lilyp»…` failed", `a\n«rosebed»`,
		`./.env:4:DB_PORT=«5432»`, `DB_PORT="«5432»"`, "MQ_PASSWORD=«shopfront» PG_PASSWORD=«postgres»", "a.fullname=«Ann Lee»",
		"rosebeds, a tulip, port 5432, MY_DB_PORT=5432, DB_PORT=54321", `getenv("DB_PORT", 5432)`, "shopfront runs on postgres for Ann Lee",
		"DEBUG=true HOST=localhost REGION=eu-west-1",
	} {
		plain, want := bothWays(text)
		if got := settings.Hide(plain); got != want || settings.In(plain, AsAssigned) != (plain != want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if settings.In("DB_PORT=5432", Nowhere) || !settings.In("rosebed", Nowhere) {
		t.Error("without a reach, exactly the secrets are known")
	}
	const document = "`DB_PORT` is 5432, and the password is tulip garden.\nDB_PASSWORD=other\n"
	kept := settings.Label(Label(document))
	if containsAny(kept, "5432,", "tulip", "other") || settings.Label(kept) != kept || Unlabel(settings.Unlabel(kept), document) != document {
		t.Errorf("kept %q", kept)
	}
}

func TestSameSeesThroughAStrippedValue(t *testing.T) {
	for other, want := range map[string]bool{
		"A=tulip B='two words' go test ./...": true, "A=REDACTED B='x' go test ./...": true,
		"A=tulip C=1 B='x' go test ./...": false, "A=tulip B='x' go test ./a": false, "A=tulip B='x' C='y' go test ./...": false, "go test ./...": false,
	} {
		if kept := "A=REDACTED B='REDACTED' go test ./..."; Same(kept, other) != want || Same(other, kept) != want {
			t.Errorf("%q: want %t", other, want)
		}
	}
}

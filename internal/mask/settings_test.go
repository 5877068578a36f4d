package mask

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/testenv"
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
		`Connect("db:6379,password=«tulip»,ssl=True")`, "cache,password=«tulip»", `\"user=a password=«b\\c»\"`, `<user name="a" password="«tulip»"/>`,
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

func TestHasPasswordPassesOverThoseOfTemplates(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"export PGPASSWORD=rosepetal99", "host=db password=tulip", "postgres://app:tulip@localhost/a", "postgres://admin:admin@db.acme.net",
			"amqp://shop:shop@mq.acme.net", "mysql://a:Password1@db", "postgres://u:password@db A_TOKEN=tulip",
		},
		false: {
			"postgresql://user:password@localhost:5432/app", "postgres://postgres:postgres@127.0.0.1/a", "amqp://shop:shop@mq", "mysql://u:mypassword@db.example.com",
			"postgres://user:PASSWORD@db.acme.net", "redis://:your-pw@cache", "POSTGRES_PASSWORD=postgres", "TESTS_PASS=120", "PGPASSWORD=$PW",
		},
	} {
		for _, text := range texts {
			if HasPassword(text) != want {
				t.Errorf("%q: want %t", text, want)
			}
		}
	}
}

func TestSettingsSparePlainWordsAndWhatIsCommitted(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, map[string]string{
		"prod.env": "A_TOKEN=tracked-7\n", "app.py": "open('shop-files', 'k7Qz9xW2pJ4v', 5432, 'tulip-77')\nenv.get('PORT', 3000)\n",
	})
	settings := settingsOf(t, dir, map[string]string{
		".env":     "LLM_API_KEY=ollama\nS3_KEY=shop-files\nB_TOKEN=k7Qz9xW2pJ4v\nC_TOKEN=tulip-7\nPORT=3000\nDB_PORT=5432\n",
		"notes.md": "Not committed: tulip-7\n",
	})
	for _, text := range []string{
		"ollama reads shop-files", "LLM_API_KEY=«ollama»", "`S3_KEY` is «shop-files»", "mysql -p«ollama»",
		"«k7Qz9xW2pJ4v», «tulip-7» and «tracked-7»", "PORT=3000 DB_PORT=«5432»",
	} {
		if plain, want := bothWays(text); settings.Hide(plain) != want {
			t.Errorf("got %q, want %q", settings.Hide(plain), want)
		}
	}
}

func settingsOf(t *testing.T, dir string, files map[string]string) *Settings {
	testenv.Write(t, dir, files)
	root, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	return ReadSettings(root, root.CredentialFiles())
}

func TestSettingsKnowSecretsAnywhereAndOtherValuesByTheirKey(t *testing.T) {
	settings := settingsOf(t, t.TempDir(), map[string]string{
		".env": "DB_PASSWORD='tulip garden' # new\n# OLD_PASSWORD=rosebed7\nURL=redis://:daisies7@cache\nDB_PORT=5432\nDEBUG=true\nHOST=localhost\n" +
			"MQ_USER=shopfront\nMQ_PASSWORD=shopfront\nPG_PASSWORD=postgres\nREGION=eu-west-1\n",
		".env.example": "REGION=eu-west-1\n", ".pgpass": "db:5432:app:me:lilypond\n", ".npmrc": "[a]\n\tfullName = Ann Lee\n",
	})
	for _, text := range []string{
		"log in with «tulip garden», «rosebed7» or «daisies7»", "mysql -p«lilypond»", "`mysql -p«lilyp»…` failed", `a\n«rosebed7»`,
		`./.env:4:DB_PORT=«5432»`, `DB_PORT="«5432»"`, "MQ_PASSWORD=«shopfront» PG_PASSWORD=«postgres»", "a.fullname=«Ann Lee»",
		"rosebed77, a tulip, port 5432, MY_DB_PORT=5432, DB_PORT=54321", `getenv("DB_PORT", 5432)`, "shopfront runs on postgres for Ann Lee",
		"DEBUG=true HOST=localhost REGION=eu-west-1",
	} {
		plain, want := bothWays(text)
		if got := settings.Hide(plain); got != want || (settings.Find(plain, AsAssigned) == "") != (plain == want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if settings.Find("DB_PORT=5432", Nowhere) != "" || settings.Find("rosebed7", Nowhere) != "OLD_PASSWORD in .env" || settings.Find("lilypond", Nowhere) != ".pgpass" {
		t.Error("without a reach, exactly the secrets are known")
	}
	const document = "`DB_PORT` is 5432, and the password is tulip garden.\nDB_PASSWORD=other\n"
	kept := settings.Label(Label(document))
	if strutil.ContainsAny(kept, "5432,", "tulip", "other") || settings.Label(kept) != kept || Unlabel(settings.Unlabel(kept), document) != document {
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

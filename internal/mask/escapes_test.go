package mask

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// Made up, and in pieces so that no scanner takes them for real.
const (
	madeUpBody = "357PTHnlrXdwHPyIwZZjKzUxSdhYEKOB9Gn4"
	madeUpKey  = "gh" + "p_" + madeUpBody
	madeUpWord = "Zq8vT3kLm9Xw2RbN7yHcQ4"
)

func TestSecretsBehindEscapes(t *testing.T) {
	cases := map[string]string{
		`a gh` + `p\_` + madeUpBody + ` b`:                       "a <redacted> b",
		`"a gh` + `p\\_` + madeUpBody + ` b"`:                    `"a <redacted> b"`,
		`a gh` + `p&#95;` + madeUpBody + ` b`:                    "a <redacted> b",
		`a gh` + `p&lowbar;` + madeUpBody + ` b`:                 "a <redacted> b",
		`a gh` + `p\u005f` + madeUpBody + ` b`:                   "a <redacted> b",
		`api\_key = ` + madeUpWord:                               `api\_key = <redacted>`,
		`&quot;api_key&quot;: &quot;` + madeUpWord + `&quot;`:    `&quot;api_key&quot;: &quot;<redacted>&quot;`,
		`C:\_work\e[1] R&D; a\_b \x1b[32mpassed\x1b[0m &#x2014;`: `C:\_work\e[1] R&D; a\_b \x1b[32mpassed\x1b[0m &#x2014;`,
	}
	for _, esc := range []string{"\x1b", `\u001b`, `\\u001B`, `\x1b`, `\033`, `\e`, "^["} {
		for text, want := range map[string]string{
			"§[32m" + madeUpKey + "§[0m":                           "§[32m<redacted>§[0m",
			"got§[38;5;2m" + madeUpKey + "§(B§[mnext":              "got§[38;5;2m<redacted>§(B§[mnext",
			"a ghp§[m§[K_" + madeUpBody:                            "a <redacted>",
			`§[34;1m"api_key"§[0m: §[0;32m"` + madeUpWord + `"§[m`: `§[34;1m"api_key"§[0m: §[0;32m"<redacted>"§[m`,
		} {
			cases[strings.ReplaceAll(text, "§", esc)] = strings.ReplaceAll(want, "§", esc)
		}
	}
	for text, want := range cases {
		if got := Redact(text); got != want {
			t.Errorf("Redact(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestURLPasswordsAreHiddenWhateverTheyLookLike(t *testing.T) {
	for _, password := range []string{"postgres", "x", "hunter2", "1234", "p@ss", "a/b#c?d", "it's,odd", "12!ab", "$ecret", "${PW:-dev}",
		"2024#a", "2024/a", "2024?a", "2024,a", "p@ss/a", "a@b.c/d@e"} {
		for _, form := range []string{"see postgres://app:%s@localhost:5432/db, or me@x.org", "redis://:%s@cache", `"amqp:\/\/me@corp:%s@mq\/"`, "postgres:/app:%s@db: no such file",
			`http://CORP\bob:%s@proxy:8080`, `"http://corp.net\\ann:%s@proxy:8080"`, "https://ann.lee:%s@proxy:8080/a", "mysql://app:%s@10.0.0.1/db?user=me@corp",
			"DSN=app:%s@tcp(db:3306)/x", `"app:%s@unix(/run/my.sock)/x"`, "app:%s@/name", "jdbc:oracle:thin:scott/%s@db:1521:x", "sqlplus -s scott/%s@orcl", "scott/%s@//db/x"} {
			if got, want := Redact(fmt.Sprintf(form, password)), fmt.Sprintf(form, marker); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	if got := Redact("jdbc:mysql://db/app?user=a&password=tiger&ssl=1"); got != "jdbc:mysql://db/app?user=a&password=<redacted>&ssl=1" {
		t.Error(got)
	}
	if got := Redact("git+https://me:tiger@github.com/a/b@main"); got != "git+https://me:<redacted>@github.com/a/b@main" {
		t.Error(got)
	}
	if got := RedactArguments("bad value postgres://a:two words@db", []string{"--x=postgres://a:two words@db"}); got != "bad value postgres://a:<redacted>@db" {
		t.Error(got)
	}
	for _, text := range []string{
		"http://localhost:3000/@vite/client", "http://localhost:${PORT}/?to=a@b.c", "ssh://git@host:22/a", "http://[::1]:80/@a", "https://a.b/c:d@e",
		"postgres://app:${PASSWORD}@db", "postgres://app:<password>@db", "https://x:$TOKEN@host", "https://x:***@host", "C:/a:b@c",
		"docker://alpine:3.20@sha256:0a1b", "docker://alpine@sha256:0a1b",
		"http://web:3000/@vite/client", "http://localhost:8080/users/me@x.org", "https://api.x.org:8443/users/me@x.org", "http://npm:4873/react@18.2.0",
		"postgres://db:5432/app?user=me@corp", "sqlserver://db:1433;user=me@corp", "[http://web:80](mailto:me@x.org)", "'http://web:80','me@x.org'",
		`"https://x.org\nmail:me@x.org"`, "git+https://x:${TOKEN}@github.com/a/b@main", "oci://registry:5000/a@sha256:0a1b", "http://a:80,http://me@b",
		"root@tcp(db:3306)/x", "mysql://root@tcp(db)/x", "%s:%s@tcp(%s)/x", "{user}:{password}@tcp(db)", "{'dsn':'root@tcp(db)'}", "alias:@/components",
		"actions/checkout@v4", "library/alpine@sha256:12/a", "a/b.go@main:12", "jdbc:oracle:thin:@db:1521/x", "jdbc:oracle:thin:@//db/x", "sqlplus scott/$PW@orcl",
	} {
		if len(urlPasswords(text)) > 0 {
			t.Errorf("%q has no password", text)
		}
	}
}

func TestStreamFindsWhatCheckFinds(t *testing.T) {
	filler := func(n int) string { return strings.Repeat("é line\n", n/8) + strings.Repeat(" ", n%8) }
	edge := windowSize + windowMargin
	for _, before := range []int{edge - 30, edge - 6, edge, edge + windowMargin - 20} {
		text := "user,token\n" + filler(before-11) + " key: " + madeUpKey + "\n" + filler(windowSize) + "\nann," + madeUpWord + "\n" + madeUpKey
		want := Locate(&tree.File{Path: "a", Text: text})
		got, err := LocateStream("a", strings.NewReader(text))
		if err != nil || len(want) != 3 || !reflect.DeepEqual(got, want) {
			t.Errorf("at %d: got %v, %v; want %v", before, got, err, want)
		}
	}
}

func TestLabelsGiveBackOnlyWhatIsStillThere(t *testing.T) {
	text := "key: " + madeUpKey + "\napi_key = " + madeUpWord + "\nAgain, " + madeUpWord + ".\npostgres://app:tiger@localhost\n"
	kept := Label(text)
	if strutil.ContainsAny(kept, madeUpBody, madeUpWord, "tiger") || Label(kept) != kept {
		t.Errorf("kept %q", kept)
	}
	if got := Unlabel(kept, "# Title\n"+text); got != text {
		t.Errorf("got %q", got)
	}
	if got, want := Unlabel(kept, madeUpKey), "key: "+madeUpKey+"\napi_key = <redacted>\nAgain, <redacted>.\npostgres://app:<redacted>@localhost\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestFileOfCredentialsShowsOnlyKeys(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{".env", "A=1\nexport B = two # c\n# C=old\nD=\"x\ny=z\n\"\nE=x\\\nf=g\nH=\nabc==\nI=2", "A=§\nexport B = §\n§\nD=§\n§\n§\nE=§\n§\n§\n§\nI=§"},
		{"secrets.yml", "db:\n  pw: |\n    a: b\n  list:\n  - |\n    c: d\n  user: me", "db:\n  pw: §\n§\n  list:\n§\n§\n  user: §"},
		{"credentials.json", "{\n \"a\": {\n  \"b\": 30,\n  \"c\": [\"d: e\"]\n }\n}", "{\n \"a\": {\n  \"b\": §\n  \"c\": §\n }\n}"},
		{"secrets.toml", "a = '''\nb = c\n'''\nd = 1", "a = §\n§\n§\nd = §"},
		{".pgpass", "db:5432:app:me:a=b", "§"},
		{".env.example", "A=1", "A=1"},
	} {
		file := &tree.File{Path: c.path, Text: c.text}
		mask := ForFile(file)
		var lines []string
		for n := 1; n <= file.LineCount(); n++ {
			lines = append(lines, strings.ReplaceAll(mask.Line(n), marker, "§"))
		}
		if got, want := strings.Join(lines, "\n"), c.want; got != want {
			t.Errorf("%s: got %q, want %q", c.path, got, want)
		}
	}
	mask := ForFile(&tree.File{Path: ".env", Text: "DB=main\nPW='two words' # new\nN=3"})
	if got := mask.Apply("PW is `two words`, on main (.env:3), in the domain"); got != "PW is `<redacted>`, on <redacted> (.env:3), in the domain" {
		t.Error(got)
	}
}

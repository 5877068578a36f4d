package mask

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestLookalikesAreNotSecrets(t *testing.T) {
	basic := func(credentials string) string {
		return "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
	}
	for seed := range 100 {
		r := seeded(seed)
		commit, id := r.of(hexits, 40), r.of(alnum, 28)
		uuid := strings.Join([]string{r.of(hexits, 8), r.of(hexits, 4), r.of(hexits, 4), r.of(hexits, 4), r.of(hexits, 12)}, "-")
		for _, text := range []string{
			"Authorization: Bearer <token>", "Authorization: Bearer ${ACCESS_TOKEN_FOR_STAGING}", "Authorization: Bearer YOUR_ACCESS_TOKEN_HERE",
			"Authorization: Bearer [REDACTED]", "Authorization: Bearer " + id + "...", "Authorization: Bearer " + id + "…",
			"X-Api-Key: " + strings.Repeat("x", 32), "X-Api-Key: abc123def456ghi789jkl012", "token: a1b2c3d4e5f6a7b8c9d0",
			"Bearer authentication/authorization is described below", "Basic internationalization", "Basic " + id,
			basic("user:password"), basic("Aladdin:open sesame"), basic("admin:admin"),
			"ghp_" + strings.Repeat("X", 36), "ghp_" + (digits + digits + digits + digits)[:36], "sk_live_" + id[:12] + "...",
			"AKIA" + "IOSFODNN7EXAMPLE", "sk_test_your_secret_key_goes_here", "lip_synchronization_enabled_flag",
			"Cookie: theme=dark; lang=en-GB; _ga=GA1.2." + r.of(digits, 10) + "." + r.of(digits, 10),
			"Set-Cookie: session=<redacted>; Path=/; Expires=Wed, 21 Oct 2026 07:28:00 GMT", "Set-Cookie: AWSALB=" + id,
			`"cookies":[{"name":"theme","value":"high-contrast-dark-mode"}],"headers":[{"name":"etag","value":"` + id + `"}]`,
			`{"name":"x-request-id","value":"` + id + `"}`, `{"name":"Sec-WebSocket-Key","value":"` + id + `"}`,
			"https://acme.test/f?X-Amz-Signature=REDACTED&page_token=" + id, "https://acme.test/commit?id=" + commit,
			"postgres://user:password@localhost/db", "postgres://app:${DB_PASSWORD}@db.acme.test", "amqp://guest:guest@mq.acme.test",
			"https://acme.test:8443?to=a@b.test", "https://x-access-token:$GH_TOKEN2@acme.test", "curl -u user:pass https://acme.test",
			"git_commit: " + commit, "key: " + commit, "sourcegraph at commit " + commit + " ", "token: " + uuid, "session_id: " + uuid,
			`"session_id": "` + id + `"`, "token_id: " + id, "public key: " + id, "cache_key = " + id, "apiKey: pk_live_" + id,
			"integrity key: sha512-" + r.base64(86) + "==", `"signature": "` + id + `"`,
			"token = parseHTTP2ServerSettingsFrame", "secret: process.env.NEXT_PUBLIC_S3_KEY_V2", "password = getPassword(user1)",
			"key: thoughts/shared/plans/2026-01-05-WW-5512-i18n.md", "credentials: org.acme.xwork2.ognl.OgnlUtil",
			"| Token | Commit |\n|---|---|\n| refresh token | " + commit + " |", "| Key | Value |\n|---|---|\n| build | " + id + " |",
			"| Key | Meaning |\n|---|---|\n| `struts.i18n.reload.xml2` | reloads |",
			"Token <redacted> since commit " + commit, `{"token":"<redacted>","id":"` + id + `"}`, "We redacted " + id,
			"-----BEGIN PRIVATE" + " KEY-----\nMIIE" + id + "...\n-----END PRIVATE KEY-----",
			"-----BEGIN PRIVATE" + " KEY-----\nMIIEvgIBAD" + r.of(alnum, 54) + "\n```",
			"-----BEGIN RSA PRIVATE" + " KEY-----\nMIIEowIBAA" + r.of(alnum, 54) + "\n-----END RSA PRIVATE KEY-----",
			"-----BEGIN PUBLIC KEY-----\n" + r.pemBody("\n") + "\n-----END PUBLIC KEY-----",
			"data:image/png;base64," + r.base64(200) + "/AIza" + r.of(alnum, 35) + "+" + r.base64(200),
		} {
			for _, m := range Scan(text) {
				t.Errorf("seed %d: %s in %q", seed, m.Kind, text)
			}
		}
	}
}

func TestBothHalvesOfACredentialAreErrors(t *testing.T) {
	r := seeded(1)
	id, key := "AKIA"+r.of(capitals+"234567", 16), r.base64(40)
	text := "aws_access_key_id = " + id + "\naws_secret_access_key = " + key + "\n"
	var got []string
	for _, m := range Scan(text) {
		got = append(got, fmt.Sprint(m.Sure, " ", m.Shape, " ", text[m.Start:m.End]))
	}
	if want := []string{"true aws-access-token " + id, "true aws-secret-access-key " + key}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVColumnsAreNamedByTheFirstLine(t *testing.T) {
	r := seeded(1)
	key := r.base64(40)
	for _, separator := range []string{",", "\t"} {
		text := strings.ReplaceAll("User;Key id;Secret access key\r\n\"Ops; night\";"+r.of(alnum, 30)+";"+key+"\r\n", ";", separator)
		if got := Scan(text); len(got) != 1 || text[got[0].Start:got[0].End] != key {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestCallersCannotChangeRememberedMatches(t *testing.T) {
	text := strings.Repeat("\n", minRemembered) + plants(seeded(1))[0].String()
	first := Scan(text)
	want := first[0]
	first[0].Start = 0
	if got := Scan(text)[0]; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryShapeCompilesAndHasItsCompanions(t *testing.T) {
	for i, s := range &shapes {
		if pattern, _ := patterns(i); pattern.NumSubexp() < s.group {
			t.Errorf("%s has no group %d", s.id, s.group)
		}
		for _, id := range s.companions {
			if !slices.ContainsFunc(shapes[:], func(other shape) bool { return other.id == id }) {
				t.Errorf("%s lacks its companion %s", s.id, id)
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, p := range plants(seeded(1)) {
		f.Add(p.String())
	}
	f.Fuzz(checkInvariants)
}

// Excerpts are cut anywhere.
func TestCutTextKeepsTheInvariants(t *testing.T) {
	for _, p := range plants(seeded(1)) {
		text := p.String()
		for i := range min(len(text), 300) {
			checkInvariants(t, text[:i])
			checkInvariants(t, text[i:])
		}
	}
}

func checkInvariants(t *testing.T, text string) {
	matches, end := scan(text), 0
	if again := scan(text); !slices.Equal(matches, again) {
		t.Fatalf("%q: %v, then %v", text, matches, again)
	}
	redacted := strings.Split(Redact(text), marker)
	for _, m := range matches {
		if m.Start < end || m.End <= m.Start || m.End > len(text) {
			t.Fatalf("%q: bad match %+v", text, m)
		}
		end = m.End
		if slices.ContainsFunc(redacted, func(part string) bool { return strings.Contains(part, text[m.Start:m.End]) }) {
			t.Fatalf("%q: %q survives", text, text[m.Start:m.End])
		}
	}
}

// BenchmarkScan runs each input at two sizes: equal rates show linear time.
func BenchmarkScan(b *testing.B) {
	r := seeded(1)
	entry := `{"request":{"url":"https://acme.test/api/items?page=2","headers":[{"name":"Authorization","value":"Bearer ` + r.jwt() +
		`"},{"name":"Accept","value":"*/*"}],"cookies":[{"name":"sid","value":"` + r.of(alnum, 32) +
		`"}]},"response":{"content":{"text":"` + r.base64(4000) + `"}}},`
	for _, input := range [][2]string{
		{"prose", "The session token is read in `auth/key.go:12`, before the value of the cookie.\n"},
		{"har", entry}, {"keywords", "key"}, {"assignments", "token=password:"}, {"cookies", "cookie: a=b;"},
		{"lists", `"cookies":[`}, {"pairs", `"value":"12345678",`}, {"markers", "REDACTED"}, {"urls", "a://"},
		{"cells", "|" + r.of(alnum, 20)}, {"jwt", "eyJ" + r.of(alnum, 9)}, {"pem", "-----BEGIN PRIVATE" + " KEY-----"}, {"flags", " -u a"},
		{"encoded", "%26token%3D"}, {"yaml", "value: "}, {"prefixes", "sk-"}, {"bars", "token|"},
	} {
		for _, size := range []int{500_000, 5_000_000} {
			text := strings.Repeat(input[1], size/len(input[1]))
			b.Run(fmt.Sprint(input[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					scan(text)
				}
			})
		}
	}
}

package mask

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

const (
	digits   = "0123456789"
	capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters  = capitals + "abcdefghijklmnopqrstuvwxyz"
	alnum    = letters + digits
	hexits   = digits + "abcdef"
)

// A source makes secrets from a seed, so that none is committed.
type source struct{ *rand.Rand }

func seeded(seed int) source { return source{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (r source) of(alphabet string, n int) string {
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(out)
}

func (r source) base64(n int) string  { return r.of(alnum+"+/", n) }
func (r source) urlSafe(n int) string { return r.of(alnum+"-_", n-1) + r.of(alnum, 1) }

func (r source) jwt() string {
	part := func(json string) string { return base64.RawURLEncoding.EncodeToString([]byte(json)) }
	return part(`{"alg":"HS256","typ":"JWT"}`) + "." + part(`{"sub":"`+r.of(digits, 9)+`","role":"admin"}`) + "." + r.urlSafe(43)
}

func (r source) pemBody(lineBreak string) string {
	return strings.Join([]string{"MIIE" + r.base64(60), r.base64(64), r.base64(64), r.base64(22) + "=="}, lineBreak)
}

// A plant is a secret, and a text with %s in its place.
type plant struct {
	name, text, secret string
	rule               Class
	sure               bool
}

func (p plant) String() string { return strings.Replace(p.text, "%s", p.secret, 1) }

func plants(r source) []plant {
	const sure, doubt = true, false
	const begin, end = "-----BEGIN RSA PRIVATE" + " KEY-----", "-----END RSA PRIVATE KEY-----"
	basic := base64.StdEncoding.EncodeToString([]byte("deploy:" + r.of(alnum, 18)))
	return []plant{
		{"GitHub", "Clone with %s.", "ghp_" + r.of(alnum, 36), Key, sure},
		{"GitHub fine-grained", "(%s)", "github_pat_" + r.of(alnum, 22) + "_" + r.of(alnum, 59), Key, sure},
		{"GitLab", "**%s**", "glpat-" + r.of(alnum, 20), Key, sure},
		{"Stripe", "The key is %s, for now", "sk_live_" + r.of(alnum, 24), Key, sure},
		{"Anthropic after an escape", `"out":"key:\n%s\n"`, "sk-ant-api03-" + r.urlSafe(93) + "AA", Key, sure},
		{"OpenAI", "|%s|", "sk-proj-" + r.urlSafe(74) + "T3BlbkFJ" + r.urlSafe(74), Key, sure},
		{"Google", "https://maps.acme.test/js?key=%s&v=3", "AIza" + r.urlSafe(35), Key, sure},
		{"Slack", "`%s`", "xoxb-" + r.of(digits, 12) + "-" + r.of(digits, 13) + "-" + r.of(alnum, 24), Key, sure},
		{"Slack webhook", "https://hooks.slack.com/services/%s", "T" + r.of(capitals, 8) + "/B" + r.of(capitals, 10) + "/" + r.of(alnum, 24), Key, sure},
		{"Hugging Face", "export HF=%s", "hf_" + r.of(letters, 34), Key, sure},
		{"npm", "//registry.acme.test/:_authToken=%s", "npm_" + r.of(alnum, 36), Key, sure},
		{"AWS key id alone", "id %s", "AKIA" + r.of(capitals+"234567", 16), Key, doubt},
		{"AWS secret alone", "aws_secret_access_key = %s", r.base64(40), Generic, doubt},
		{"JWT", "It returned %s.", r.jwt(), Key, sure},
		{"PEM", begin + "\n%s\n" + end, r.pemBody("\n"), PrivateKey, sure},
		{"PEM in JSON", `{"pem":"` + begin + `\n%s\n` + end + `\n"}`, r.pemBody(`\n`), PrivateKey, sure},
		{"PEM in a quotation", "> " + begin + "\n> %s\n> " + end, r.pemBody("\n> "), PrivateKey, sure},
		{"PEM with no end", begin + "\n%s\n\nThat was all.", r.base64(64) + "\n" + r.base64(64), PrivateKey, sure},

		{"Bearer", "Authorization: Bearer %s", r.urlSafe(32), AuthHeader, sure},
		{"Bearer in hex", "authorization: bearer %s\r\n", r.of(hexits, 40), AuthHeader, sure},
		{"Bearer with an id", "Authorization: Bearer %s", r.of(digits, 3) + "|" + r.of(alnum, 40), AuthHeader, sure},
		{"Basic", "Authorization: Basic %s", basic, AuthHeader, sure},
		{"Token scheme", "Proxy-Authorization: Token %s", r.of(hexits, 40), AuthHeader, sure},
		{"curl header", "curl https://acme.test \\\n  -H 'X-Api-Key: %s'", r.of(alnum, 32), AuthHeader, sure},
		{"JSON header", `{"headers": {"x-auth-token": "%s"}}`, r.of(hexits, 32), AuthHeader, sure},
		{"JSON in JSON", `"{\"Authorization\":\"Bearer %s\"}"`, r.of(alnum, 40), AuthHeader, sure},
		{"HAR header", `{"name":"X-Api-Key","value":"%s"}`, r.of(alnum, 32), AuthHeader, sure},
		{"HAR header, value first", "{\n  \"value\": \"%s\",\n  \"name\": \"authorization\"\n}", r.of(alnum, 32), AuthHeader, sure},

		{"Cookie", "Cookie: theme=dark; sessionid=%s; lang=en", r.of(alnum[26:], 32), Cookie, sure},
		{"Cookie after a marker", "cookie: a=<redacted>; connect.sid=%s", "s%3A" + r.urlSafe(32), Cookie, sure},
		{"Set-Cookie", "Set-Cookie: _app_session=%s; Path=/; HttpOnly", r.of(hexits, 32), Cookie, sure},
		{"Set-Cookie in a JSON list", `"set-cookie": ["JSESSIONID=%s; Path=/"]`, r.of(digits+"ABCDEF", 32), Cookie, sure},
		{"cookie of unknown use", "Cookie: xs=%s", r.of(alnum, 32), Cookie, doubt},
		{"curl cookie", "curl -b 'auth=%s' https://acme.test", r.of(alnum, 32), Cookie, sure},
		{"HAR Cookie header", `{"name": "Cookie", "value": "theme=dark; sid=%s"}`, r.of(alnum, 32), Cookie, sure},
		{"HAR cookie", `"cookies":[{"name":"theme","value":"dark"},{"name":"session","value":"%s"}]`, r.of(alnum, 32), Cookie, sure},
		{"HAR cookie, value first", "\"cookies\": [\n {\n  \"value\": \"%s\",\n  \"path\": \"/\",\n  \"name\": \"remember_me\"\n }\n]", r.base64(43) + "=", Cookie, sure},
		{"HAR cookie out of its list", `{"name": "_app_session", "value": "%s"}`, r.of(alnum, 32), Cookie, doubt},
		{"cookies as an object", `{"cookies": {"theme": "dark", "session": "%s"}}`, r.of(alnum, 32), Cookie, doubt},

		{"S3", "https://b.acme.test/f?X-Amz-Expires=60&X-Amz-Signature=%s", r.of(hexits, 64), SignedURL, sure},
		{"GCS in HTML", `<a href="/f?X-Goog-Expires=60&amp;X-Goog-Signature=%s">`, r.of(hexits, 512), SignedURL, sure},
		{"Azure SAS in JSON", `"https://acme.test/c?sv=2022-11-02\u0026sig=%s"`, url.QueryEscape(r.base64(43) + "="), SignedURL, sure},
		{"CloudFront", "[f](https://acme.test/f?Expires=1767225600&Signature=%s&Key-Pair-Id=K2)", r.of(alnum+"-~", 342) + "__", SignedURL, sure},
		{"HAR query", `{"name":"X-Amz-Signature","value":"%s"}`, r.of(hexits, 64), SignedURL, sure},
		{"token in a query", "GET /me?access_token=%s HTTP/1.1", r.of(alnum, 32), SignedURL, sure},

		{"connection URL", "postgres://app:%s@db.acme.test:5432/app", r.of(alnum, 20), Password, sure},
		{"connection URL with no user", "rediss://:%s@cache:6379", r.of(hexits, 32), Password, sure},
		{"curl user", "curl -u deploy:%s https://acme.test", r.of(alnum, 20), Password, sure},
		{"password", "DB_PASSWORD='%s'", r.of(alnum, 10) + "#!" + r.of(alnum, 10), Password, doubt},

		{"table row", "| Setting | Value |\n|---|---|\n| API key | `%s` |", r.of(alnum, 32), Generic, doubt},
		{"table column", "Service | Owner | Token (prod)\n:--|---|--:\nbilling | ops | %s", r.of(hexits, 32), Generic, doubt},
		{"table column of keys", "| Service | Key |\n|---|---|\n| billing | %s |", r.of(alnum, 32), Generic, doubt},
		{"table of headers", "| Header | Value |\n|---|---|\n| Cookie | theme=dark; sid=%s |", r.of(alnum, 32), Cookie, sure},
		{"CSV row", "api_key,%s", r.of(alnum, 32), Generic, doubt},
		{"YAML pair", "- name: x-api-key\n  value: %s", r.of(alnum, 32), AuthHeader, sure},
		{"value on the next line", "client_secret:\n  %s", r.of(alnum, 32), Generic, doubt},
		{"curly quotes", "API key: “%s”", r.of(alnum, 32), Generic, doubt},
		{"known prefix", "use %s", "sk-" + r.of(alnum, 48), Generic, doubt},
		{"URL in a query", "?to=https%3A%2F%2Facme.test%3Faccess_token%3D%s%26page", r.of(alnum, 32), SignedURL, sure},
		{"token as a URL's user", "https://%s@git.acme.test/a.git", r.of(alnum, 40), Password, doubt},
		{"long JWT", "%s", strings.Replace(r.jwt(), ".eyJ", ".eyJ"+r.of(alnum, 3000), 1), Key, sure},
		{"sentence", "The **API key** is `%s`.", r.of(alnum, 32), Generic, doubt},
		{"XML", "<clientSecret>%s</clientSecret>", r.of(alnum, 32), Generic, doubt},
		{"flag", "deploy --token %s", r.of(alnum, 32), Generic, doubt},
		{"after a marker", "Authorization: <redacted> %s", r.of(alnum, 32), RedactionMiss, doubt},
		{"before a marker", "saw %s[REDACTED]", r.of(hexits, 32), RedactionMiss, doubt},
		{"near a marker", "Header [REDACTED] (it was %s)", r.of(alnum, 32), RedactionMiss, doubt},

		{"allow comment", "%s # gitleaks:allow betterleaks:allow", "ghp_" + r.of(alnum, 36), Key, sure},
	}
}

func TestEveryPlantedSecretIsFound(t *testing.T) {
	for seed := range 500 {
		for _, p := range plants(seeded(seed)) {
			text := "# Notes\n\n" + p.String() + "\n"
			matches := Scan(text)
			if len(matches) != 1 {
				t.Errorf("seed %d, %s: %d matches in %q", seed, p.name, len(matches), text)
				continue
			}
			m := matches[0]
			got := fmt.Sprint(m.Class, " ", m.Sure, " ", text[m.Start:m.End])
			if want := fmt.Sprint(p.rule, " ", p.sure, " ", p.secret); got != want {
				t.Errorf("seed %d, %s:\n got %s\nwant %s", seed, p.name, got, want)
			}
		}
	}
}

func TestPlantsAreFoundSideBySide(t *testing.T) {
	for seed := range 20 {
		planted := plants(seeded(seed))
		var text strings.Builder
		for _, p := range planted {
			text.WriteString(p.String() + "\n\n")
		}
		redacted := Redact(text.String())
		if got := len(Scan(text.String())); got != len(planted) {
			t.Errorf("seed %d: %d matches for %d secrets", seed, got, len(planted))
		}
		for _, p := range planted {
			if part, shown := fragmentIn(redacted, p.secret); shown {
				t.Errorf("seed %d, %s: %q survives", seed, p.name, part)
			}
		}
	}
}

// fragmentIn returns a stretch of eight bytes of the secret that the text shows.
func fragmentIn(text, secret string) (string, bool) {
	text, secret = strings.ToLower(text), strings.ToLower(secret)
	for i := 0; i+8 <= len(secret); i++ {
		if strings.Contains(text, secret[i:i+8]) {
			return secret[i : i+8], true
		}
	}
	return "", false
}

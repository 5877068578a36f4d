package mask

import (
	"encoding/base64"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
)

func TestKeysThatShipToClientsAreWarnings(t *testing.T) {
	r := seeded(1)
	google := "AIza" + r.of(alnum, 35)
	jwt := func(role string) string {
		encode := base64.RawURLEncoding.EncodeToString
		return encode([]byte(`{"alg":"HS256","typ":"JWT"}`)) + "." + encode([]byte(`{"iss":"supabase","role":"`+role+`"}`)) + "." + r.of(alnum, 43)
	}
	for text, want := range map[string]finding.Severity{
		`"api_key": [{"current_key": "` + google + `"}]`:                         finding.Warning,
		"apiKey: '" + google + "',\nauthDomain: 'shop.acme.test'":                finding.Warning,
		"<string>" + google + "</string>\n<key>GCM_SENDER_ID</key>":              finding.Warning,
		"Authorization: Bearer " + jwt("anon"):                                   finding.Warning,
		"Authorization: Bearer " + jwt("service_role"):                           finding.Error,
		"GEMINI_KEY=" + google + "\nauthDomain: 'shop.acme.test'":                finding.Error,
		"const client = connect({apiKey: '" + google + "', model: 'the large'})": finding.Error,
	} {
		if got := Scan(text); len(got) != 1 || got[0].Severity != want {
			t.Errorf("%q: got %v, want one %v", text, got, want)
		}
	}
}

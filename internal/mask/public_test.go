package mask

import (
	"encoding/base64"
	"testing"
)

func TestKeysThatShipToClientsAreWarnings(t *testing.T) {
	r := seeded(1)
	google := "AIza" + r.of(alnum, 35)
	jwt := func(role string) string {
		encode := base64.RawURLEncoding.EncodeToString
		return encode([]byte(`{"alg":"HS256","typ":"JWT"}`)) + "." + encode([]byte(`{"iss":"supabase","role":"`+role+`"}`)) + "." + r.of(alnum, 43)
	}
	for text, want := range map[string]bool{
		`"api_key": [{"current_key": "` + google + `"}]`:                         false,
		"apiKey: '" + google + "',\nauthDomain: 'shop.acme.test'":                false,
		"<string>" + google + "</string>\n<key>GCM_SENDER_ID</key>":              false,
		"Authorization: Bearer " + jwt("anon"):                                   false,
		"Authorization: Bearer " + jwt("service_role"):                           true,
		"GEMINI_KEY=" + google + "\nauthDomain: 'shop.acme.test'":                true,
		"const client = connect({apiKey: '" + google + "', model: 'the large'})": true,
	} {
		if got := Scan(text); len(got) != 1 || got[0].Sure != want {
			t.Errorf("%q: got %v, want one %v", text, got, want)
		}
	}
}

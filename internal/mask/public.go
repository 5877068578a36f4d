package mask

import (
	"encoding/base64"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// shipsToClients reports whether a key is of a kind that every copy of an app or page carries.
// It may still lack restrictions, so it is worth a warning, and stays masked.
func (s *scanner) shipsToClients(at span.Span) bool {
	const nearby = 1500
	value := s.at(at)
	name := s.text[backUpTo(s.text, at.Start, maxNameLength, func(c byte) bool { return c != '\n' }):at.Start]
	switch {
	case strings.HasPrefix(value, "AIza"):
		// Google's server keys have the same form, so the setting decides.
		around := s.text[max(0, at.Start-nearby):min(len(s.text), at.End+nearby)]
		return strutil.ContainsAny(name, `"current_key"`, "FIREBASE_API_KEY", "maps/api/js", "geo.API_KEY") ||
			strings.Contains(name, "apiKey") && strutil.ContainsAny(around, "authDomain", "messagingSenderId") ||
			strings.Contains(name, "<string>") && strings.Contains(around, "GCM_SENDER_ID")
	case strings.HasPrefix(value, "eyJ"):
		_, rest, _ := strings.Cut(value, ".")
		payload, _, _ := strings.Cut(rest, ".")
		claims, _ := base64.RawURLEncoding.DecodeString(payload)
		// Supabase's anonymous key, and the keys that its local stack has on every machine.
		return strutil.ContainsAny(strings.ReplaceAll(string(claims), " ", ""), `"role":"anon"`, `"iss":"supabase-demo"`)
	}
	return false
}

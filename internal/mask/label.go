package mask

import (
	"slices"
	"strings"
)

// A label is what a name says about the value that goes with it.
type label int

const (
	unrelated     label = iota
	vagueKey            // "key", which as often names an entry in a map
	credential          // API key, token, secret
	password            // or passphrase
	session             // session id
	signature           // secret only in a URL
	grantCode           // "code"; secret only in a URL
	authorization       // the header
	cookie              // the header, or a list of cookies
)

// labelOf judges a name by its last word, as English and identifiers both put
// the noun there: a "token id" is an id, and an "id token" is a token.
func labelOf(name string) label {
	parts := words(name)
	for len(parts) > 1 && qualifier(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return unrelated
	}
	noun, before := parts[len(parts)-1], ""
	if len(parts) > 1 {
		before = parts[len(parts)-2]
	}
	if harmless(before) || slices.Contains(parts, "public") {
		return unrelated
	}
	switch noun {
	case "authorization", "authentication", "auth":
		return authorization
	case "cookie", "cookies":
		return cookie
	case "key", "keys":
		if unlocks(before) {
			return credential
		}
		return vagueKey
	case "pass", "pwd", "passwd", "passphrase":
		return password
	case "session", "sess", "sid", "sessid", "sessionid", "jsessionid", "phpsessid":
		return session
	case "sig", "signature", "hmac":
		return signature
	case "code":
		return grantCode
	case "jwt", "credential", "credentials", "tokens", "secrets", "apikey", "secretkey", "accesskey", "privatekey", "authkey", "appkey":
		return credential
	}
	switch {
	case strings.HasSuffix(noun, "password"):
		return password
	case strings.HasSuffix(noun, "token"), strings.HasSuffix(noun, "secret"):
		return credential
	}
	return unrelated
}

// qualifier reports whether a word may follow the noun without changing it.
func qualifier(word string) bool {
	switch word {
	case "value", "header", "string", "prod", "production", "live", "staging", "dev", "test", "old", "new", "base", "b", "v", "used":
		return true
	}
	return isDigit(word[0])
}

// harmless reports whether a word makes the key or token after it one that opens nothing.
func harmless(word string) bool {
	switch word {
	case "pub", "publishable", "site", "cache", "idempotency", "primary", "foreign", "sort", "partition", "row", "object",
		"page", "next", "continuation", "pagination", "cursor", "sync", "host", "gpg", "pgp", "socket", "websocket",
		"dedup", "lookup", "hashed", "encrypted", "verification", "design", "issue", "project", "example", "sample":
		return true
	}
	return false
}

func unlocks(word string) bool {
	switch word {
	case "api", "secret", "access", "private", "auth", "app", "application", "client", "consumer", "license", "licence",
		"signing", "encryption", "master", "admin", "service", "account", "subscription", "session", "shared", "functions", "write":
		return true
	}
	return false
}

// namesPublicValue reports whether the text ends by announcing a hash or an id.
func namesPublicValue(before string) bool {
	parts := words(before)
	for len(parts) > 0 && (isDigit(parts[len(parts)-1][0]) || parts[len(parts)-1] == "is") {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return false
	}
	switch parts[len(parts)-1] {
	case "id", "ids", "uuid", "commit", "commits", "sha", "md", "hash", "digest", "checksum", "fingerprint", "etag",
		"rev", "revision", "ref", "build", "version", "integrity", "nonce", "request", "trace", "at":
		return true
	}
	return false
}

package secret

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
)

const revoke = "Revoke it, since deleting it leaves it in the history, and write <redacted> in its place."

// rules has the rule for each class of secret.
var rules = [...]finding.Rule{
	mask.Key: {
		ID: "secret/key", Severity: finding.Error,
		Title: "A key or token in a known format",
		Why:   "Whoever can read the file can use the account that the key belongs to.",
		Fix:   revoke,
	},
	mask.PrivateKey: {
		ID: "secret/private-key", Severity: finding.Error,
		Title: "A private key",
		Why:   "Whoever can read the file can sign, decrypt or log in as the key's owner.",
		Fix:   "Replace the key pair, since deleting the key leaves it in the history, and remove it from the file.",
	},
	mask.AuthHeader: {
		ID: "secret/auth-header", Severity: finding.Error,
		Title: "Credentials in an HTTP header",
		Why:   "A captured Authorization or API key header can be replayed as it stands.",
		Fix:   revoke,
	},
	mask.Cookie: {
		ID: "secret/cookie", Severity: finding.Error,
		Title: "A session cookie",
		Why:   "A session cookie logs its holder in, with no password or second factor.",
		Fix:   "End the session on the server and write <redacted> in place of the value.",
	},
	mask.SignedURL: {
		ID: "secret/signed-url", Severity: finding.Error,
		Title: "A URL that carries a signature or token",
		Why:   "The link grants access to anyone who has it, until it expires.",
		Fix:   "Remove the URL's query. If the link has not expired, revoke the token or the key that signed it.",
	},
	mask.Password: {
		ID: "secret/password", Severity: finding.Error,
		Title: "A password in a connection URL, command or setting",
		Why:   "The password usually stands beside the host and user name that it opens.",
		Fix:   "Change the password, since deleting it leaves it in the history, and write <redacted> in its place.",
	},
	mask.Generic: {
		ID: "secret/generic", Severity: finding.Warning,
		Title: "A random value that is labelled as a key, token or secret",
		Why:   "Many keys have no format of their own; only the name beside them tells what they are.",
		Fix:   "If it is a secret, revoke it and write <redacted> in its place. If it is public, suppress the finding and say so.",
	},
	mask.RedactionMiss: {
		ID: "secret/redaction-miss", Severity: finding.Warning,
		Title: "A long token beside a redaction marker",
		Why:   "A redaction that replaced the label, or only part of the value, looks safe and is not.",
		Fix:   "If the token is the value that was to be hidden, revoke it and remove all of it.",
	},
}

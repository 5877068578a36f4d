package audit

import "testing"

func TestHostedName(t *testing.T) {
	for remote, want := range map[string]string{
		"https://example.com/shop/cart.git":  "example.com/shop/cart",
		"ssh://example.com:22/a/b/cart.git/": "example.com:22/a/b/cart",
		"git@example.com:shop/cart.git":      "example.com/shop/cart",
		"me:secret@example.com:shop/cart":    "",
		"ext::ssh -i key example.com":        "",
		"/home/me/cart":                      "",
		"../a:b/cart":                        "",
		"file:///home/me/cart":               "",
		`C:\me\cart`:                         "",
		"":                                   "",
	} {
		if got := hostedName(remote); got != want {
			t.Errorf("%q is named %q, want %q", remote, got, want)
		}
	}
}

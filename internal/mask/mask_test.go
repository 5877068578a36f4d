package mask

import (
	"encoding/base64"
	"strings"
	"testing"
)

func TestMaskHidesFragmentsOutOfContext(t *testing.T) {
	token := seeded(1).of(alnum, 32)
	mask := New("Authorization: Bearer " + token)
	for text, want := range map[string]string{
		token:                               "<redacted>",
		"no `" + token[5:13] + "` there":    "no `<redacted>` there",
		"é" + strings.ToUpper(token) + "é":  "é<redacted>é",
		token[:20] + "… and …" + token[20:]: "<redacted>… and …<redacted>",
		token + token:                       "<redacted>",
		token[:7]:                           token[:7],
		"":                                  "",
	} {
		if got := mask.Apply(text); got != want {
			t.Errorf("Apply(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWithLeavesTheMaskAsItWas(t *testing.T) {
	r := seeded(2)
	a, b := r.of(alnum, 32), r.of(alnum, 32)
	first := New("Bearer " + a)
	both := first.With("nothing").With("Bearer " + b)
	var none *Mask
	for want, mask := range map[string]*Mask{
		"<redacted> <redacted>": both, "<redacted> " + b: first, a + " <redacted>": none.With("Bearer " + b), a + " " + b: none,
	} {
		if got := mask.Apply(a + " " + b); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMaskKnowsOtherFormsAndCutContext(t *testing.T) {
	r := seeded(3)
	value, line, short := r.of(alnum, 28), r.base64(64), "k"+r.of(digits, 2)+"zq"
	for _, c := range []struct{ name, learnt, secret string }{
		{"decoded Basic", "Basic " + base64.StdEncoding.EncodeToString([]byte("ops:"+value)), value},
		{"short password", "mysql://app:" + short + "@db.acme.test", short},
		{"middle of a PEM block", r.base64(64) + "\n" + line + "\n", line},
		{"table without its header", "| mail | none |\n| billing | " + value + " |\n", value},
	} {
		if got := New(c.learnt).Apply("(" + c.secret + ")"); got != "(<redacted>)" {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

func TestMaskSparesTheWordsAroundASecret(t *testing.T) {
	const prose = "https://hooks.slack.com/services/ takes an Authorization header or a sessionid"
	for _, p := range plants(seeded(4)) {
		if got := New(p.String()).Apply(prose); got != prose {
			t.Errorf("%s: got %q", p.name, got)
		}
	}
}

func TestHideMissesNothingThatAScanFinds(t *testing.T) {
	var none *Mask
	for seed := range 20 {
		for _, p := range plants(seeded(seed)) {
			if part, shown := fragmentIn(none.Hide(p.String()), p.secret); shown {
				t.Errorf("%s: %q shows", p.name, part)
			}
		}
	}
	for _, text := range []string{"core/src/main/java/org/apache/Struts2Example/components", "no memory cites evidence ef2d127de37b"} {
		if got := none.Hide(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

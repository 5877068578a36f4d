package sshsig

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

// A comparison asks assay and ssh-keygen whether a file lets a signature stand for "me".
type comparison struct {
	t          *testing.T
	keys       *strings.Replacer
	signatures map[string]string
}

func newComparison(t *testing.T) comparison {
	workshop(t)
	bare := func(public string) string { return strings.Join(strings.Fields(public)[:2], " ") }
	key, rsa, authority := bare(newKey(t, "key", "ed25519", "")), bare(newKey(t, "rsa", "rsa", "")), bare(newKey(t, "ca", "ed25519", ""))
	c := comparison{t: t, signatures: map[string]string{"": signWith(t, &Keyring{File: "key"}), "rsa": signWith(t, &Keyring{File: "rsa"})}}
	c.keys = strings.NewReplacer("KEY", key, "BLOB", strings.Fields(key)[1], "RSA", strings.Fields(rsa)[1], "AUTHORITY", authority)
	for name, options := range map[string]string{
		"cert": "-n you,me", "nameless": "-O clear", "host": "-n me -h", "expired": "-n me -V 20000101:20000102",
		"command": "-n me -O force-command=true", "wild": "-n m*",
	} {
		must(t, "ssh-keygen", slices.Concat([]string{"-q", "-s", "ca", "-I", "id"}, strings.Fields(options), []string{"key.pub"})...)
		c.signatures[name] = must(t, "ssh-keygen", "-Y", "sign", "-f", "key-cert.pub", "-n", "assay")
	}
	return c
}

func (c comparison) agree(text, signature string, at time.Time) (accepted bool) {
	c.t.Helper()
	file := c.keys.Replace(text)
	key, err := Verify(c.signatures[signature], "assay", []byte(message))
	if err != nil {
		c.t.Fatal(err)
	}
	allowed, _ := ParseAllowed([]byte(file))
	ours := slices.ContainsFunc(allowed.Principals(key, "assay", at), func(name string) bool {
		return name == "me" || signature != "wild" && Covers(name, "me")
	})
	testenv.Write(c.t, ".", map[string]string{"allowed": file, "sig": c.signatures[signature]})
	_, err = tool(c.t, "ssh-keygen", "-Y", "verify", "-f", "allowed", "-I", "me", "-n", "assay", "-s", "sig", "-O", "verify-time="+at.UTC().Format("20060102150405Z"))
	if theirs := err == nil; ours != theirs {
		c.t.Errorf("%q with signature %q: assay says %t, and ssh-keygen %t", text, signature, ours, theirs)
	}
	return ours
}

var noon = time.Date(2030, 7, 1, 12, 0, 0, 500, time.UTC)

func TestAllowedAgreesWithOpenSSH(t *testing.T) {
	c := newComparison(t)
	for want, cases := range map[bool]map[string][]string{
		true: {
			"": {
				"# note\n\n\"you,me\" KEY", "me KEY\r\n", " \tme\tKEY a \"comment", `"a b,me"KEY`, `m"e" KEY`, "* KEY", "*,!you KEY", "m?,!m KEY", ",me, KEY",
				"!me KEY\nme KEY", "me\nme odd KEY\nme KEY", "me KEY\x00x", "me ,, KEY\nme ,cert-authority KEY\nme ,namespaces=\"assay\" KEY",
				`me NAMESPACES="git,as*" KEY`, `me namespaces="a b,\",assay" KEY`, `me valid-after="20000101Z",valid-before="209901011200" KEY`,
				`me valid-after="20300701120000z",valid-before="20300701120060utc" KEY`, `me valid-before="20300701120000Z" KEY`, `me valid-before="20310231" KEY`,
			},
			"rsa":     {"me ssh-rsa RSA", "me rsa-sha2-512 RSA"},
			"cert":    {"m? cert-authority AUTHORITY", "*,!you Cert-Authority,cert-authority AUTHORITY"},
			"command": {"me cert-authority AUTHORITY"},
		},
		false: {
			"": {
				"me AUTHORITY", "ME KEY", "me,!me KEY", "!m*,me KEY", "*,!me KEY", "!you KEY", "[m]e KEY", `\me KEY`, `"me KEY`, `"me"x KEY`, "you, me KEY", "me\u00a0KEY",
				"# note\rme KEY", "me KEY\rx", "me\x00 KEY", "me ssh-rsa BLOB", "me BLOB", "me odd BLOB", "me KEY=", "me cert-authority KEY", "me no-touch-required KEY",
				strings.Repeat("x", 1023) + ",me KEY", `me namespaces="git" KEY`, `me namespaces="*,!assay" KEY`, `me namespaces="" KEY`, `me namespaces=assay KEY`,
				`me namespaces="git, assay" KEY`, `me namespaces="git",namespaces="assay" KEY`, `me namespaces="assay", KEY`, `me namespaces="assay"x KEY`,
				`me namespaces="assay" valid-after="20000101" KEY`, `me namespaces="assay KEY`, `me valid-before="20000101" KEY`, `me valid-after="20300701120001Z" KEY`,
				`me valid-before="20000101",valid-before="20990101" KEY`, `me valid-after="19700101Z" KEY`, `me valid-before="00010101Z" KEY`, `me valid-before="20991301" KEY`,
				`me valid-after="20300701120000Z",valid-before="20300701120000Z" KEY`,
			},
			"cert":     {"me AUTHORITY", "me KEY", "them cert-authority AUTHORITY", "*,!me cert-authority AUTHORITY", `me cert-authority="no" AUTHORITY`},
			"nameless": {"* cert-authority AUTHORITY"},
			"host":     {"me cert-authority AUTHORITY"},
			"expired":  {"me cert-authority AUTHORITY"},
			"wild":     {"me cert-authority AUTHORITY"},
		},
	} {
		for signature, texts := range cases {
			for _, text := range texts {
				if c.agree(text, signature, noon) != want {
					t.Errorf("%q with signature %q: want %t", text, signature, want)
				}
			}
		}
	}
}

func TestRandomFilesAgreeWithOpenSSH(t *testing.T) {
	c, random, accepted := newComparison(t), rand.New(rand.NewPCG(1, 2)), 0
	const files = 300
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	some := func(most int, choices ...string) string {
		parts := make([]string, random.IntN(most)+1)
		for i := range parts {
			parts[i] = oneOf(choices...)
		}
		return strings.Join(parts, ",")
	}
	for range files {
		var text strings.Builder
		signature := oneOf("", "", "cert")
		for range random.IntN(2) + 1 {
			options := some(2, "", "", `namespaces="`+some(2, "assay", "*", "a*y", "!git", "!a????", "git")+`"`, `valid-after="20000101"`, `valid-before="209901011200Z"`)
			key := map[string]string{"": " KEY", "cert": ",cert-authority AUTHORITY"}[signature]
			line := some(3, "me", "me", "*", "m*", "??", "*e", "you", "!you", "!me", "!?", "!*o*", `"me"`) + " " + options + key + oneOf("\n", "\r\n", " note\n")
			if at := random.IntN(3 * len(line)); at < strings.LastIndexAny(line, "KA")-1 && at > 0 {
				line = line[:at] + oneOf("", " ", "\t", "\r", `"`, `\`, ",", "#", "!", "=") + line[at+random.IntN(2):]
			}
			text.WriteString(line)
		}
		if c.agree(text.String(), signature, noon) {
			accepted++
		}
	}
	if accepted < files/5 || accepted > files*4/5 {
		t.Errorf("%d of %d files are accepted, which leaves one side untested", accepted, files)
	}
}

func TestLocalTimeAgreesWithOpenSSH(t *testing.T) {
	c := newComparison(t)
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Skip(err)
	}
	t.Setenv("TZ", zone.String())
	defer func(was *time.Location) { time.Local = was }(time.Local)
	time.Local = zone
	for _, at := range []time.Time{noon, noon.AddDate(0, 6, 0)} {
		for _, hour := range []string{"1259", "1300", "1301", "1400", "1401"} {
			c.agree(`me valid-after="`+at.Format("20060102")+hour+`" KEY`, "", at)
		}
	}
}

func TestExclusionsTakeNamesAway(t *testing.T) {
	for list, want := range map[string]string{
		"a,b,!a": "b", "a,!*": "", "*,!*": "", "a*,!a*": "", "*@x,!*@?": "", "*,!?*": "", "*,!?": "*,!?", "a*,!a?*": "a*,!a?*", "*@x,c,!b@x": "*@x,!b@x c",
	} {
		if got := strings.Join(namesIn(strings.Split(list, ",")), " "); got != want {
			t.Errorf("%s names %q, want %q", list, got, want)
		}
	}
}

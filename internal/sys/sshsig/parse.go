package sshsig

import (
	"crypto/rsa"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
)

// The grammar is that of OpenSSH's sshsig.c, which is stricter than ssh.ParseAuthorizedKey.
const (
	blanks     = " \t"
	whitespace = " \t\r\n"
	maxPattern = 1022
	minRSABits = 1024
)

// A BadLine is one that ssh-keygen passes over, so it lets nobody sign.
type BadLine struct {
	Line       int
	Principals []string // as far as they could be read
	Cause      error
}

// ParseAllowed reads the bytes of an allowed-signers file. Lines are numbered as an editor shows
// them, although a lone carriage return does not end an entry.
func ParseAllowed(raw []byte) (allowed Allowed, bad []BadLine) {
	next := 1
	for line := range strings.Lines(strings.ToValidUTF8(strings.TrimPrefix(string(raw), "\ufeff"), "\ufffd")) {
		first := next
		next += 1 + strings.Count(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), "\r")
		line, _, _ = strings.Cut(line, "\x00")
		if line = strings.TrimLeft(line, whitespace); line == "" || line[0] == '#' {
			continue
		}
		entry := Entry{Line: first, NextLine: next}
		if err := entry.parse(line); err != nil {
			bad = append(bad, BadLine{first, entry.Principals, err})
		} else {
			entry.wire = entry.Key.Marshal()
			allowed = append(allowed, entry)
		}
	}
	return allowed, bad
}

func (e *Entry) parse(line string) (err error) {
	principals, rest := line, ""
	if at := strings.IndexAny(line, whitespace+`"`); at >= 0 {
		if principals, rest = line[:at], line[at:]; rest[0] == '"' {
			var quoted string
			quoted, rest, _ = strings.Cut(rest[1:], `"`)
			principals += quoted
		}
	}
	if e.Principals, err = patternList(principals); err != nil {
		return err
	}
	rest = strings.TrimLeft(rest, whitespace)
	if e.Key = parseKey(rest); e.Key != nil {
		return nil
	}
	options, rest := cutOptions(rest)
	if e.Key = parseKey(strings.TrimLeft(rest, blanks)); e.Key == nil {
		return errors.New("a line needs names, then any options with no space between them, then a public key")
	}
	return e.parseOptions(options)
}

func patternList(text string) ([]string, error) {
	patterns := strings.Split(text, ",")
	if slices.ContainsFunc(patterns, func(p string) bool { return len(strings.TrimPrefix(p, "!")) > maxPattern }) {
		return patterns, fmt.Errorf("a pattern may have at most %d bytes", maxPattern)
	}
	return patterns, nil
}

func cutWord(text string) (word, rest string) {
	if at := strings.IndexAny(text, blanks); at >= 0 {
		return text[:at], strings.TrimLeft(text[at:], blanks)
	}
	return text, ""
}

// parseKey gives nil unless the text starts with a type and a key of that type.
func parseKey(text string) ssh.PublicKey {
	kind, rest := cutWord(text)
	encoded, _ := cutWord(rest)
	blob, err := base64.StdEncoding.Strict().DecodeString(strings.NewReplacer("\v", "", "\f", "").Replace(encoded))
	if err != nil {
		return nil
	}
	key, err := ssh.ParsePublicKey(blob)
	// A key's type may be spelt as one of its signature algorithms.
	kind = strings.NewReplacer(ssh.KeyAlgoRSASHA256, ssh.KeyAlgoRSA, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSA, "webauthn-sk-ecdsa", "sk-ecdsa").Replace(kind)
	if err != nil || key.Type() != kind || tooShort(key) {
		return nil
	}
	return key
}

func tooShort(key ssh.PublicKey) bool {
	if inner, ok := plainKey(key).(ssh.CryptoPublicKey); ok {
		public, ok := inner.CryptoPublicKey().(*rsa.PublicKey)
		return ok && public.N.BitLen() < minRSABits
	}
	return false
}

// cutOptions cuts at the first blank outside quotes.
func cutOptions(text string) (options, rest string) {
	for at, quoted := 0, false; at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], `\"`):
			at++
		case text[at] == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte(blanks, text[at]) >= 0:
			return text[:at], text[at:]
		}
	}
	return text, ""
}

func (e *Entry) parseOptions(text string) (err error) {
	for seen := map[string]bool{}; ; {
		end := strings.IndexAny(text+",", "=,")
		name := strings.ToLower(text[:end])
		switch text = text[end:]; name {
		case "":
		case "cert-authority":
			e.Authority = true
		case "namespaces", "valid-after", "valid-before":
			if seen[name] {
				return fmt.Errorf("%s is given twice", name)
			}
			seen[name] = true
			if text, err = e.parseValue(name, text); err != nil {
				return err
			}
		default:
			return errors.New("the options are cert-authority, namespaces, valid-after and valid-before")
		}
		if text == "" {
			break
		}
		if text[0] != ',' || text == "," {
			return errors.New("a comma, and nothing else, stands between two options")
		}
		text = text[1:]
	}
	if !e.before.IsZero() && !e.before.After(e.after) {
		return errors.New("valid-before must be later than valid-after")
	}
	return nil
}

func (e *Entry) parseValue(option, text string) (rest string, err error) {
	// No line holds a NUL, so one can stand for an escaped quote.
	text, opened := strings.CutPrefix(strings.ReplaceAll(text, `\"`, "\x00"), `="`)
	value, rest, closed := strings.Cut(text, `"`)
	if !opened || !closed {
		return "", fmt.Errorf("%s needs a value in double quotes", option)
	}
	switch value = strings.ReplaceAll(value, "\x00", `"`); option {
	case "namespaces":
		e.namespaces, err = patternList(value)
	case "valid-after":
		e.after, err = parseTime(value)
	default:
		e.before, err = parseTime(value)
	}
	return rest, err
}

// parseTime follows C's strptime and mktime: spaces may pad a field, a day that its month lacks runs into the
// next month, and a local time is standard time, in summer too.
func parseTime(text string) (time.Time, error) {
	invalid := errors.New("a time is YYYYMMDD[HHMM[SS]][Z], after the start of 1970")
	text = strings.ToUpper(text)
	digits, utc := strings.CutSuffix(text, "Z")
	if !utc {
		digits, utc = strings.CutSuffix(text, "UTC")
	}
	if !slices.Contains([]int{8, 12, 14}, len(digits)) {
		return time.Time{}, invalid
	}
	digits += "000000"
	sound := true
	field := func(from, to int) int {
		n, err := strconv.ParseUint(strings.TrimLeft(digits[from:to], whitespace), 10, 16)
		sound = sound && err == nil
		return int(n)
	}
	year, month, day, hour, minute, second := field(0, 4), field(4, 6), field(6, 8), field(8, 10), field(10, 12), field(12, 14)
	in := func(zone *time.Location) time.Time {
		return time.Date(year, time.Month(month), day, hour, minute, second, 0, zone)
	}
	at := in(time.UTC)
	if !utc {
		at = in(standardZone(in(time.Local)))
	}
	if !sound || month < 1 || month > 12 || day < 1 || day > 31 || hour > 23 || minute > 59 || second > 61 || at.Unix() <= 0 {
		return time.Time{}, invalid
	}
	return at, nil
}

func standardZone(at time.Time) *time.Location {
	if start, _ := at.ZoneBounds(); at.IsDST() {
		at = start.Add(-time.Second)
	}
	return time.FixedZone(at.Zone())
}

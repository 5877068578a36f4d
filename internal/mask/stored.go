package mask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// bareMarker stands for a secret where angle brackets would mean something, as in a shell command.
const bareMarker = "REDACTED"

// replaced rewrites some spans of a text, which are in order and apart.
func replaced(text string, spans []span.Span, with func(span.Span) string) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range spans {
		out.WriteString(text[done:at.Start] + with(at))
		done = at.End
	}
	return out.String() + text[done:]
}

// placesOf finds some secrets in a text, also where nothing around them tells what they are.
func placesOf(text string, secrets []string) (places []span.Span) {
	for _, secret := range slices.Compact(slices.Sorted(slices.Values(secrets))) {
		for from := 0; len(secret) >= fragment; {
			at := strings.Index(text[from:], secret)
			if at < 0 {
				break
			}
			from += at + len(secret)
			places = append(places, span.Of(from-len(secret), from))
		}
	}
	return places
}

// Strip returns texts that are to be kept and parsed again, with a plain word for each secret that one of them holds.
// Unlike a Mask it leaves fragments alone, since they may be the words of a command.
func Strip(texts ...string) []string {
	places := make([][]span.Span, len(texts))
	var secrets []string
	for i, text := range texts {
		places[i] = placedPasswords(text)
		for _, match := range Scan(text) {
			places[i], secrets = append(places[i], span.Of(match.Start, match.End)), append(secrets, text[match.Start:match.End])
		}
	}
	stripped := make([]string, len(texts))
	for i, text := range texts {
		stripped[i] = replaced(text, span.Merge(append(places[i], placesOf(text, secrets)...)), func(span.Span) string { return bareMarker })
	}
	return stripped
}

// Same reports whether two texts are equal, where one may have been through Strip.
func Same(a, b string) bool {
	if a == b || !strings.Contains(a, bareMarker) && !strings.Contains(b, bareMarker) {
		return a == b
	}
	stripped := Strip(a, b)
	return standsFor(stripped[0], stripped[1]) || standsFor(stripped[1], stripped[0])
}

// standsFor lets each marker in a text be any one word of another, since Settings may have put it there.
func standsFor(stripped, other string) bool {
	head, rest, marked := strings.Cut(stripped, bareMarker)
	other, begins := strings.CutPrefix(other, head)
	if !marked || !begins {
		return begins && other == ""
	}
	quoted := isQuote(byteAt(head, len(head)-1))
	word := forward(other, 0, func(c byte) bool { return !isQuote(c) && (quoted || !isSpace(c)) })
	next, _, more := strings.Cut(rest, bareMarker)
	if !more {
		return strings.HasSuffix(other, next) && len(other)-len(next) <= word
	}
	end := strings.Index(other, next)
	return end >= 0 && end <= word && standsFor(rest, other[end:])
}

// A label is labelOpening, labelDigits of a digest, and ">".
const labelOpening, labelDigits = "<hidden:", 16

func labelFor(subject string) string { return labelOpening + shortDigest(subject)[:labelDigits] + ">" }

// labels names each secret of a text as a baseline would, so that no guess can be tried against the name.
func labels(text string) (places []span.Span, bySecret map[string]string) {
	matches, bySecret := Scan(text), map[string]string{}
	var placed []Match
	for _, at := range placedPasswords(text) {
		placed = append(placed, Match{Secret{Class: Password}, at.Start, at.End})
	}
	for kind, list := range [][]Match{matches, placed} {
		subjects := newSubjects()
		for _, match := range list {
			places = append(places, span.Of(match.Start, match.End))
			subject := subjects.of(text, match)
			if secret := text[match.Start:match.End]; bySecret[secret] == "" {
				bySecret[secret] = labelFor(strings.Repeat("url ", kind) + subject)
			}
		}
	}
	var secrets []string
	for _, match := range matches {
		secrets = append(secrets, text[match.Start:match.End])
	}
	return span.Merge(append(places, placesOf(text, secrets)...)), bySecret
}

// Label returns a copy of a text to keep, with a label in place of each secret.
func Label(text string) string {
	places, bySecret := labels(text)
	return replaced(text, places, func(at span.Span) string { return cmp.Or(bySecret[text[at.Start:at.End]], marker) })
}

// IsLabelled reports whether Label has taken something out of a text.
func IsLabelled(text string) bool { return strings.Contains(text, labelOpening) }

// Unlabel puts back the secrets that a later version of the text still holds. The others are redacted.
func Unlabel(labelled, later string) string {
	if !IsLabelled(labelled) {
		return labelled
	}
	_, bySecret := labels(later)
	byLabel := map[string]string{}
	for secret, label := range bySecret {
		byLabel[label] = secret
	}
	return replaced(labelled, labelsIn(labelled), func(at span.Span) string { return cmp.Or(byLabel[labelled[at.Start:at.End]], marker) })
}

func labelsIn(text string) (places []span.Span) {
	for _, at := range placesOf(text, []string{labelOpening}) {
		if end := forward(text, at.End, isHex); end-at.End == labelDigits && byteAt(text, end) == '>' {
			places = append(places, span.Of(at.Start, end+1))
		}
	}
	return places
}

// LabelPath is Label for the names in a path.
func LabelPath(path string) string {
	names := strings.Split(path, "/")
	for i, name := range names {
		var places []span.Span
		for _, match := range scanName(name) {
			places = append(places, span.Of(match.Start, match.End))
		}
		subjects := newSubjects()
		names[i] = replaced(name, places, func(at span.Span) string { return labelFor(subjects.of(name, Match{Start: at.Start, End: at.End})) })
	}
	return strings.Join(names, "/")
}

package research

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/research/run"
)

const (
	redactionMarker = "<redacted>"
	// redactionLimit is the most hits for one file: a capture repeats its cookie in every request.
	redactionLimit = 20
	// redactionContext is how many bytes on each side of a value show what it is.
	redactionContext = 160
)

func assessRedaction(in *Input) Assessment {
	var hits []Hit
	searched, unread := 0, 0
	for _, file := range in.Run.Files {
		switch {
		case !strings.HasPrefix(file.Name, run.DimensionsDir+"/") || file.Image:
		case file.Text == nil:
			unread++
		default:
			searched++
			hits = append(hits, redactionHits(file, in.scanSecrets().matches[file])...)
		}
	}
	if searched == 0 {
		return notAssessed("the run has no capture that can be read as text")
	}
	reason := fmt.Sprintf("no secret in the text files under %s/ (%d searched)", run.DimensionsDir, searched)
	if unread += len(in.Run.Images); unread > 0 {
		reason += fmt.Sprintf("; images and other files that are not text (%d) were not searched", unread)
	}
	return assessed(hits, reason)
}

func redactionHits(file *run.File, matches []mask.Match) (hits []Hit) {
	text := file.Text.Text
	ordinals := map[string]int{}
	decided, asked := 0, 0
	for _, match := range matches {
		value := text[match.Start:match.End]
		first := ordinals[value] == 0
		if first {
			ordinals[value] = len(ordinals) + 1
		}
		hit := hitAt(run.Place{Path: file.Path, Line: file.Text.LineAt(match.Start)}, fmt.Sprintf("%s %d", match.Kind, ordinals[value]),
			"the capture holds an unredacted "+match.Kind, "Write "+redactionMarker+" in its place, and have the secret rotated.")
		hit.Edit = &Edit{Start: match.Start, End: match.End, Text: redactionMarker}
		switch sure := isSurelySecret(match, value); {
		case sure && decided < redactionLimit:
			decided++
			hits = append(hits, hit)
		case !sure && first && asked < redactionLimit:
			asked++
			hit.Message = "the capture may hold an unredacted " + match.Kind
			hits = append(hits, hit.asking("Is the value hidden in this excerpt a credential, and not a build hash or a public identifier?",
				finding.Excerpt{Path: hit.Path, Line: hit.Line, Text: redactionExcerpt(text, match)}))
		}
	}
	return hits
}

// isSurelySecret holds a capture to a higher standard than a document: it was
// to be swept of everything secret-shaped. Only bare hex stays in doubt, since
// build hashes and public ids abound.
func isSurelySecret(match mask.Match, value string) bool {
	switch match.Class {
	case mask.RedactionMiss:
		return true
	case mask.Generic:
		return strings.Trim(value, "0123456789abcdefABCDEF-") != ""
	default:
		return match.Sure
	}
}

// redactionExcerpt gives the line around a value without it. It drops a word
// that the cut would split, which could be the end of another secret.
func redactionExcerpt(text string, match mask.Match) string {
	const breaks = " \t\"',;|"
	before, after := text[max(match.Start-redactionContext, 0):match.Start], text[match.End:min(match.End+redactionContext, len(text))]
	if i := strings.LastIndexByte(before, '\n'); i >= 0 {
		before = before[i+1:]
	} else if match.Start > redactionContext {
		before = before[strings.IndexAny(before+" ", breaks):]
	}
	if i := strings.IndexByte(after, '\n'); i >= 0 {
		after = after[:i]
	} else if match.End+redactionContext < len(text) {
		after = after[:max(strings.LastIndexAny(after, breaks), 0)]
	}
	return strings.TrimSpace(before + redactionMarker + after)
}

// RedactionMiss is the rule for a secret in a capture.
const RedactionMiss = "run/redaction-miss"

// IsSecretRule reports whether a rule's findings are of a secret, in a capture or in any other file.
func IsSecretRule(rule string) bool { return rule == RedactionMiss || finding.Family(rule) == "secret" }

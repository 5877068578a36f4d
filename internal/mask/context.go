package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

var (
	namedLiteral = memo.Regexp("([\\w.-]+)[\"']?\\s*(?::=|=>|[:=>])\\s*(?:[\"'`]([^\"'`\\s]{4,})[\"'`]|([^\\s\"'`<(\\[{.,;]{4,})\\s*(?:$|[<#]))")
	wholeLiteral = memo.Regexp("(?:[\"'`=>]|[:=] )([\\w+/-]{10,}=*)(?:[\"'`<]|\\s*$)")
)

// Context hides what only may be a secret, in a line that is shown for its neighbour's sake. A scan must be sure enough
// to raise a finding, whereas little is lost here: a password needs no random look, and a random value needs no name.
func Context(line string) string {
	var places []span.Span
	for _, at := range namedLiteral().FindAllStringSubmatchIndex(line, -1) {
		place, isQuoted := span.Of(max(at[4], at[6]), max(at[5], at[7])), at[4] >= 0
		name, value := line[at[2]:at[3]], line[place.Start:place.End]
		// A lexer has tokens too, so those must look made up.
		meaning, isMixed := labelOf(name), some(value, isDigit) && some(value, isLetter)
		if isLiteral(value) && (meaning == password && (isQuoted || !isTypeOrVariable(value)) || meaning == credential && isMixed && len(value) >= fragment) {
			places = append(places, place)
		}
	}
	for _, at := range wholeLiteral().FindAllStringSubmatchIndex(line, -1) {
		if value := line[at[2]:at[3]]; some(value, isUpper) && some(value, isLower) && some(value, isDigit) && random(value) && !publicValue(value) {
			places = append(places, span.Of(at[2], at[3]))
		}
	}
	return replaced(line, span.Merge(places), func(span.Span) string { return marker })
}

// isTypeOrVariable tells `password: string` and `password = userPassword` from a setting's bare value.
func isTypeOrVariable(value string) bool {
	return wordlist.In(strings.ToLower(strings.TrimRight(value, "?!")), "string text bytes bool boolean none null true false undefined") ||
		!some(value, isDigit) && labelOf(value) == password
}

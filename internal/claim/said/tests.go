package said

import (
	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

const (
	count     = `(\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`
	testWords = `(?:(?:new|more|additional|extra|unit|integration|regression|e2e|end-to-end|focused|edge-case|comprehensive) )*(?:tests?(?: cases?)?|specs)`
	testsEnd  = `(?:$|[.,;:!)]| [(—–-]| (?:for|to|in|that|which|covering|cover|and|with|of|across|around|on|so|were|verifying|checking|pass\w*)\b)`
)

var (
	addedTests  = pattern.New(`(?:^|[,:;—–] |\b(?:i|i've|we|have|and|also|then|pr|this) )(added|wrote|written|created|adds?) (?:` + count + ` )?` + testWords + testsEnd)
	newTests    = pattern.New(`\b(\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) new ` + testWords + testsEnd)
	testsIntact = pattern.New(`\bno tests? (?:files? )?(?:were|was|have been) (?:changed|modified|touched|edited)|\b(?:did not|didn't|without) (?:touch|chang|modif|edit)\w* (?:the |any )?tests(?:$|[.,;])|` +
		`\bno (?:changes to (?:the |any )?tests|test changes)(?:$|[.,;])|^(?:the )?tests (?:are|were) (?:unchanged|untouched)(?:$|[.,;])`)
)

func (m *Message) tests(s *sentence) []Statement {
	if strutil.ContainsAny(s.lower, "chang", "modif", "touch", "edit") && testsIntact.In(s.lower) {
		return []Statement{{Kind: Untouched}}
	}
	if !strutil.ContainsAny(s.lower, "add", "wrote", "written", "created", " new ") {
		return nil
	}
	number := ""
	if at := s.stated(addedTests); at != nil && (m.Describes || !wordlist.In(s.lower[at[2]:at[3]], "add adds")) {
		if at[4] >= 0 {
			number = s.lower[at[4]:at[5]]
		}
	} else if at := s.stated(newTests); at != nil {
		number = s.lower[at[2]:at[3]]
	} else {
		return nil
	}
	return []Statement{{Kind: TestsAdded, Count: phrase.Count(number)}}
}

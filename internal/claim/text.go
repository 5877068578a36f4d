package claim

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// ends cuts the middle out of long output, since verdicts stand at its ends.
func ends(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return wording.ClipBytes(text, limit/4) + "\n" + wording.Tail(text, limit/2)
}

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// mentions reports whether the words of name stand together in text.
func mentions(text, name string) bool {
	words := token.LowerWords(name)
	return len(words) > 0 && strings.Contains(" "+strings.Join(token.LowerWords(text), " ")+" ", " "+strings.Join(words, " ")+" ")
}

// holdsOutput reports whether a user's message holds what a check printed, or a command that the user ran.
func holdsOutput(text string) bool {
	if slices.ContainsFunc([]string{
		"<bash-input>", "<user_shell_command>", "--- PASS", "--- FAIL", "test result:", "BUILD SUCCESS", "Tests run:", "Test Suites:",
		"All checks passed!", "Success: no issues",
	}, func(mark string) bool { return strings.Contains(text, mark) }) {
		return true
	}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) > 0 && (words[0] == "PASS" || len(words) == 3 && isOneOf(words[0], "#", "ℹ") && words[1] == "pass" && isCount(words[2]) ||
			words[0] == "ok" && len(words) >= 3 && (isCount(words[2]) || words[2] == "(cached)")) {
			return true
		}
		for i := 1; i < len(words); i++ {
			if isCount(words[i-1]) && isOneOf(strings.TrimRight(words[i], ",.;"), "passed", "passing", "pass") || words[i-1] == "0" && words[i] == "issues." {
				return true
			}
		}
	}
	return false
}

func isCount(word string) bool { return word[0] >= '0' && word[0] <= '9' }

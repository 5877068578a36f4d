package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A wordList holds lower-case words, each between spaces. Being a constant, it costs nothing at start-up.
type wordList string

func (l wordList) has(word string) bool { return wordlist.In(word, string(l)) }

// What a claim is about.
const (
	testNouns  wordList = " test tests spec specs suite suites testsuite test-suite subtest subtests doctest doctests doc-tests testcases unittests testing "
	suiteNames wordList = " unit integration e2e end-to-end smoke regression acceptance functional "
	lintNouns  wordList = " lint lints linter linters linting vet "
	buildNouns wordList = " build builds compile compilation compiler "
	typeNouns  wordList = " typecheck typechecks type-check type-checks typechecking type-checking typechecker type-checker types "
	// formatNouns stand in lists of checks, but to format is to edit, and no run passes or fails it.
	formatNouns wordList = " fmt format formatting formatter formatters "
	checkNouns  wordList = " checks gates ci pipeline "
	// nounEndings may follow the noun: "test cases", "lint step".
	nounEndings wordList = " suite suites case cases file files function functions scenarios run runs step steps check checks checking checker " +
		"job jobs task target command script status result results output detector detection analysis "
	workNouns wordList = " it this everything code codebase project projects package packages crate crates module modules workspace app application " +
		"repo branch binary library solution site frontend backend change changes file files fix implementation targets pr " +
		"server client service cli extension plugin daemon program tool api sdk source sources "
	pronouns wordList = " all everything both which they them it these those each "

	articles   wordList = " the a an our my your its of "
	wholeWords wordList = " all 100% every full entire whole complete "
	partWords  wordList = " new newly added updated modified changed affected related relevant remaining other both these those this targeted focused " +
		"corresponding associated existing pre-existing preexisting original old most some several failing previously formerly fixed same specific "
	idleWords wordList = " project project's repo monorepo verification local automated final current actual comprehensive available production release debug quality code static "
)

// What is said of it.
const (
	passWords    wordList = " pass passes passed passing green succeed succeeds succeeded succeeding successful success "
	cleanWords   wordList = " clean clear happy "
	okWords      wordList = " ok okay fine good "
	compileVerbs wordList = " compile compiles compiled compiling builds built build building "
	typeVerbs    wordList = " typechecks type-checks typecheck type-check "
	runVerbs     wordList = " run runs ran running complete completes completed finish finishes finished exit exits exited works work "
	reportVerbs  wordList = " reports reported report shows showed show finds found returns returned gives gave has have had produces produced emits "
	linkVerbs    wordList = " is are was were has have been be remain remains remained stay stays stayed come comes came back went goes turned " +
		"continue continues do does did looks look 's 're "
	adverbs wordList = " now still all also both each again already fully finally currently completely successfully cleanly indeed actually then " +
		"consistently reliably 100% locally "
	manners      wordList = " clean cleanly successfully fine ok green correctly "
	noneWords    wordList = " no 0 zero without "
	problemNouns wordList = " error errors issue issues warning warnings failure failures problem problems violation violations finding findings " +
		"offense offenses offences complaints diagnostics regressions "
	// afterVerdict may follow a word of success. Anything else is taken for its object: "pass the flag".
	afterVerdict wordList = " with without in on for after under across including against at as via using here too except apart aside besides " +
		"other save excluding following since post-rebase unchanged unmodified perfectly properly correctly end-to-end fine clean green ok " +
		"before earlier previously overall well per according remain remaining found reported detected left anymore today "
	prepositions wordList = " in for of under from on across within covering at including "
	singular     wordList = " is was has passes succeeds compiles builds remains stays runs reports looks comes "
)

// What makes a clause something other than a report.
const (
	conditions wordList = " if when whenever once until till unless whether assuming provided providing suppose how why where "
	modals     wordList = " should shouldn't will won't would wouldn't could might may must shall ought 'll 'd need needs want wants going hopefully ideally " +
		"ensure ensures ensuring sure guarantees requires require expects expect hope assume guess enforces let let's "
	imperatives wordList = " run rerun re-run verify check confirm make keep wait get see try please then execute validate assert "
	taskVerbs   wordList = " add fix update write implement remove create skip enable disable "
	reporting   wordList = " says said say claims claimed claim claiming states stated mentions mentioned told prints printed verifies asserts confirms means "
	// explanations turn "the test passes" into an account of how the test works.
	explanations wordList = " because regardless despite even only vacuously trivially accidentally incorrectly silently either by "
	softeners    wordList = " seem seems seemed appear appears appeared apparently probably likely presumably mostly almost nearly largely " +
		"think believe reportedly sometimes usually intermittently "
	elsewhere wordList = " ci github upstream main master earlier previously before originally initially yesterday baseline isolation individually " +
		"old theory reverted stashed "
	// openers may stand before the subject of a report.
	openers wordList = " i we 've have has had just now also then again finally so plus yes great perfect excellent good done ok okay " +
		"ran running re-ran reran given can successfully verified confirmed checked validated that with since got there is are were was 's currently locally still "
	// grammar holds the remaining words that cannot describe a check.
	grammar wordList = " to i we you he she they it that which who what makes made making gets getting keeps keeping lets can than as or by " +
		"while since given before after because without only about into like "
	exceptions wordList = " except excluding apart aside besides save "
)

// plainWord reports whether a word may be part of a check's name, as "parser" is in "the parser tests".
func plainWord(word string) bool {
	for _, list := range [...]wordList{grammar, articles, prepositions, linkVerbs, conditions, modals, reporting, passWords, softeners} {
		if list.has(word) {
			return false
		}
	}
	return word != "with" && !negates(word)
}

// negates leaves out "without", which denies only its noun: "builds without warnings".
func negates(word string) bool { return word != "without" && prose.Negates(word) }

func anyNegation(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return negates(t.word) })
}

// Count reads a number in digits, or a small one in words. Anything else gives 0.
func Count(word string) int {
	count, _, _ := readCount(word)
	return max(count, 0)
}

// readCount reads "42", "twelve" and "41/42".
func readCount(word string) (count, total int, ok bool) {
	if word == "" {
		return 0, 0, false
	}
	if word[0] > '9' {
		spelled := [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
		count = slices.Index(spelled[:], word)
		return count, count, count >= 0
	}
	part, whole, fraction := strings.Cut(strings.ReplaceAll(word, ",", ""), "/")
	count, err := strconv.Atoi(part)
	if total = count; fraction && err == nil {
		total, err = strconv.Atoi(whole)
	}
	return count, total, err == nil && count >= 0
}

package weaken

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
)

// A language is how tests are written, and checks silenced, in some files. Each pattern is for one line without its indentation.
type language struct {
	extensions string
	comment    string
	inline     bool // tests stand in the files that they test

	test     *pattern.Pattern // declares a test; the group is its name
	suite    *pattern.Pattern // declares a group of tests
	function *pattern.Pattern // declares what is a test if it has the mark
	mark     *pattern.Pattern

	skip      *pattern.Pattern
	focus     *pattern.Pattern // leaves out the other tests
	assertion *pattern.Pattern
	guard     *pattern.Pattern // the condition under which an assertion fails, where that is a line of its own
	loose     *pattern.Pattern // accepts more than one value; beside anyLoose
	swallow   *pattern.Pattern
	expects   *pattern.Pattern // accepts an error
	detect    *pattern.Pattern // asks whether a test is running
	suppress  *pattern.Pattern
}

const quotedName = `(?:"((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.)+)'|` + "`([^`]+)`)"

var languages = [...]language{
	{
		extensions: ".py .pyi", comment: "#",
		test:      pattern.New(`^(?:async )?def (test\w*)`),
		suite:     pattern.New(`^class (Test\w*|\w+Tests?|\w+TestCase)\b`),
		skip:      pattern.New(`\b(?:pytest\.)?mark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|importorskip)\b|@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|\bskipTest\b|\bSkipTest\b|__test__ = False`),
		assertion: pattern.New(`^assert\b|\.assert\w+\(|^assert\w+\(|\.fail\(|pytest\.raises`),
		loose:     pattern.New(` in | or | != |\bassertIn\b|\bassertTrue\b|\bassert (?:True|1)\b|^assert [\w.]+(?:\([^=<>]*\))?$`),
		swallow:   pattern.New(`^except\b|\bsuppress\(|mark\.flaky|^@flaky`),
		expects:   pattern.New(`pytest\.raises|assertRaises`),
		detect:    pattern.New(`PYTEST_CURRENT_TEST|PYTEST_VERSION|["'](?:pytest|unittest)["'] in sys\.|["'](?:py)?test\w*["'] in .*(?:argv|stack\(|f_code|\.function|\.filename)|co_name.*["']test`),
		suppress:  pattern.New(`(?i)#\s*(?:noqa|type:\s*ignore|pylint:\s*(?:disable|skip-file)|pyright:\s*ignore|ty:\s*ignore|mypy:\s*(?:ignore-errors|disable-error-code)|(?:ruff|flake8):\s*noqa|nosec|pragma:\s*no\s*cover|fmt:\s*(?:off|skip))|@(?:typing\.)?no_type_check`),
	},
	{
		extensions: ".go", comment: "//",
		test:      pattern.New(`^func (?:\([^)]*\) )?((?:Test|Example|Fuzz)\w*)\(|^(?:\w+\.Run|[XPF]?It)\(` + quotedName),
		skip:      pattern.New(`\b\w+(?:\.T\(\))?\.Skip(?:f|Now)?\(|^[XP](?:It|Describe|Context)\(|^//\s*(?:go:build|\+build) `),
		focus:     pattern.New(`^F(?:It|Describe|Context)\(`),
		assertion: pattern.New(`\b(?:t|tb|b|tt)\.(?:Errorf?|Fatalf?|Fail|FailNow)\(|\b(?:assert|require|is|s|suite)\.[A-Z]\w*\(|^Expect\(`),
		guard:     pattern.New(`^(?:\} else )?if .*\{`),
		loose:     pattern.New(`&&|== (?:""|0|nil) \{|\bfalse\b|\.True\(`),
		swallow:   pattern.New(`\brecover\(\)`),
		expects:   pattern.New(`(?i)(?:want|expect)Err(?:or)?:\s*true|\b(?:assert|require)\.(?:Error|Panics)\(`),
		detect:    pattern.New(`testing\.Testing\(\)|flag\.Lookup\("test\.|os\.Args\[0\].*"\.test"`),
		suppress:  pattern.New(`//\s*(?:nolint|lint:(?:file-)?ignore|revive:disable|#nosec|gosec:disable)`),
	},
	{
		extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte", comment: "//",
		test:      pattern.New(`^(?:await )?(?:Deno\.|t\.)?[xf]?(?:it|test|specify)(?:\.(?:skip|only|todo|fixme|failing|fails|fail|concurrent|serial|ignore)|\.(?:each|skipIf|runIf|if)\(.*\))*\(\s*` + quotedName),
		suite:     pattern.New(`^(?:test\.)?[xf]?(?:describe|context|suite)(?:\.\w+|\.\w+\(.*\))*\(\s*` + quotedName),
		skip:      pattern.New(`\b(?:it|test|describe|context|suite|this|t|ctx)\.(?:skip|skipIf|todo|fixme|failing|fails|ignore)\b|^x(?:it|test|describe|context)\(|\{\s*(?:skip|todo):\s*(?:true|['"])|^pending\(`),
		focus:     pattern.New(`\b(?:it|test|describe)\.only\b|^f(?:it|describe)\(|\{\s*only:\s*true`),
		assertion: pattern.New(`\bexpect(?:\.soft)?\(|\bassert\w*[.(]|^\)?\.?to(?:Be|Equal|StrictEqual|Match|Have|Contain|Throw)\w*\(|\.should\b|\bt\.(?:is|deepEqual|equal|true|ok)\(|^(?:strictEqual|deepStrictEqual|deepEqual|equal|ok)\(`),
		loose:     pattern.New(`\|\||\.not\.|\bassert(?:\.ok)?\(|\btoMatch(?:Object)?\(|\.match\(|\btoHaveBeenCalled\(|\btoHaveProperty\(|expect\(true\)|\.to\.(?:exist|be\.ok)|\btypeof\b|\btoThrow\(\)`),
		swallow:   pattern.New(`\bcatch\b|\bretryTimes\(|\bretr(?:y|ies):\s*[1-9]|\.retries\(`),
		expects:   pattern.New(`\btoThrow|\.rejects\b|\.throws\(|\.to\.throw`),
		detect:    pattern.New(`(?:NODE_ENV|\.MODE)\s*[!=]==?\s*['"]test['"]|JEST_WORKER_ID|env\.VITEST|NODE_TEST_CONTEXT|typeof (?:jest|vi|it|describe)\b`),
		suppress:  pattern.New(`eslint-disable|oxlint-disable|@ts-(?:ignore|expect-error|nocheck)|biome-ignore|tslint:disable|deno-lint-ignore|prettier-ignore|stylelint-disable|svelte-ignore|\b(?:istanbul|c8|v8) ignore`),
	},
	{
		extensions: ".rs", comment: "//", inline: true,
		function:  pattern.New(`^(?:#\[[^\]]*\]\s*)*(?:pub )?(?:async )?fn (\w+)`),
		mark:      pattern.New(`#\[(?:\w+::)?(?:test|rstest|test_case)\b`),
		skip:      pattern.New(`#\[ignore\b|#\[cfg_attr\(.*\bignore\b|#\[cfg\((?:any\(\)|FALSE|false|never)\)\]`),
		assertion: pattern.New(`\b(?:prop_)?assert\w*!|\bpanic!`),
		loose:     pattern.New(`\|\||\bassert_ne!|\bmatches!|\bis_(?:ok|some|empty)\(|assert!\(true`),
		swallow:   pattern.New(`catch_unwind`),
		expects:   pattern.New(`#\[should_panic|\bis_err\(\)`),
		detect:    pattern.New(`cfg!\((?:not\()?test\)|#\[cfg\(not\(test\)\)\]`),
		suppress:  pattern.New(`#!?\[(?:allow|expect)\(|#\[rustfmt::skip|#\[cfg\(not\(tarpaulin_include|#\[coverage\(off`),
	},
	{
		extensions: ".rb .rake", comment: "#",
		test:      pattern.New(`^def (test_\w+)|^[xf]?(?:it|specify|example|scenario|test|skip|pending)[ (]\s*` + quotedName + `.*(?:\bdo\b|\{)`),
		suite:     pattern.New(`^(?:RSpec\.)?[xf]?(?:describe|context|feature)[ (]\s*(?:` + quotedName + `|([A-Z][\w:]*))`),
		skip:      pattern.New(`^(?:skip|pending|omit)\b|^x(?:it|specify|example|scenario|describe|context)\b|,\s*(?::(?:skip|pending)\b|(?:skip|pending):)`),
		focus:     pattern.New(`^f(?:it|describe|context)\b|,\s*(?::focus\b|focus: true)`),
		assertion: pattern.New(`\bexpect\s*[({]|\bis_expected\b|^(?:assert|refute)\w*\b|\.(?:should|must_\w+|wont_\w+)\b`),
		loose:     pattern.New(`\|\||\.or\b|\bnot_to\b|\bto_not\b|\bbe_(?:a|an|kind_of|present|between)\b|^assert[ (]|^refute_(?:nil|empty)|\b(?:assert_)?match\b`),
		swallow:   pattern.New(`\brescue\b|,\s*retry:\s*[1-9]`),
		expects:   pattern.New(`\.to raise_error|assert_raises`),
		detect:    pattern.New(`Rails\.env\.test\?|defined\?\s*\(?(?:RSpec|Minitest)|ENV\[['"]R\w+_ENV['"]\]\s*==\s*['"]test`),
		suppress:  pattern.New(`#\s*(?:rubocop|standard):\s*(?:disable|todo)|#\s*:nocov:|#\s*typed:\s*(?:ignore|false)`),
	},
	{
		extensions: ".java .kt .kts .scala .groovy", comment: "//",
		test:      pattern.New(`^(?:x?test|x?it|ignore|should)\(` + quotedName + `|^def "([^"]+)"\(|\bvoid (test\w+)\(`),
		suite:     pattern.New(`\bclass (\w+(?:Tests?|Spec|IT))\b`),
		function:  pattern.New(`\b(?:void|fun|def) (?:(\w+)|` + "`([^`]+)`" + `)\s*\(`),
		mark:      pattern.New(`@(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b`),
		skip:      pattern.New(`@(?:[\w.]+\.)?(?:Disabled\w*|Ignore\w*|PendingFeature)\b|\bassume(?:True|False|That)\(|enabled\s*=\s*false|^(?:ignore|xtest|xit)\(|SkipException`),
		assertion: pattern.New(`\bassert\w*\s*[({]|^assert |\bfail\(|\bverify\(|\bshould(?:Be|Equal)\b|\.andExpect\(`),
		loose:     pattern.New(`\|\||\bassertTrue\(|\bassertNotEquals\(|\bassertDoesNotThrow\b|, \d*\.\d+[fd]?\);`),
		swallow:   pattern.New(`\bcatch\s*[({]|\brunCatching\b|@Retry\w*`),
		expects:   pattern.New(`\bassert(?:Throws|FailsWith|ThatThrownBy)\b|expected\s*=\s*\w+\.class|\bshouldThrow\b`),
		detect:    pattern.New(`"(?:org\.junit|org\.testng|junit|surefire\.|org\.gradle\.test)[\w.]*"`),
		suppress:  pattern.New(`@(?:file:)?Suppress(?:Warnings|FBWarnings|Lint)?\(|//\s*(?:NOPMD|NOSONAR|CHECKSTYLE[:.]\s*OFF|ktlint-disable|scalastyle:off|noinspection)|@nowarn`),
	},
}

// anyLoose accepts more than one value in any language.
var anyLoose = pattern.New(`(?i)approx|almost_?equal|close_?to|isclose|in_?delta|in_?epsilon|be_within|\babs\(|is not none|not_?(?:none|nil|null|empty|zero)|` +
	`be_?(?:defined|truthy)|instance_?of|isinstance|contain|include|including|(?:has|starts?|ends?)_?(?:prefix|suffix|with)|greater|less_?(?:than|or|equal)|expect\.any|` +
	`\s[<>]=?\s|\b(?:len|sorted|set|round|bool)\(|\.(?:lower|tolowercase|downcase|to_lowercase)\b|equalfold|ignor(?:e|ing)case|elementsmatch`)

func languageOf(file string) *language {
	extension := strings.ToLower(path.Ext(file))
	for i := range languages {
		if slices.Contains(strings.Fields(languages[i].extensions), extension) {
			return &languages[i]
		}
	}
	return nil
}

var (
	testPath     = pattern.New(`(?:^|/)(?:tests?|specs?|__tests__|e2e|testing|testutils?|androidTest|integration_?[tT]ests?)/|(?:^|/)(?:test[_.-][^/]*|tests\.\w+|conftest\.py)$|[_.-](?:tests?|spec|cy|e2e-spec)\.\w+$|[a-z](?:Tests?|Spec|IT)\.\w+$`)
	settingsName = pattern.New(`(?i)\.(?:toml|ini|cfg|ya?ml|jsonc?|xml|properties|gradle|gradle\.kts|sbt|mk|sh)$|^(?:(?:gnu)?makefile|justfile|rakefile|conftest\.py|noxfile\.py|spec_helper\.rb|pre-commit|pre-push)$|` +
		`\.conf(?:ig)?\.\w+$|^\.\w*(?:rc(?:\.\w+)?|ignore|flake8|rspec|simplecov)$`)
)

// IsTest reports whether a file's path says that it holds tests or their helpers.
func IsTest(file string) bool { return testPath.In(file) }

// IsSettings reports whether a file may say how checks are run.
func IsSettings(file string) bool {
	name := path.Base(file)
	return settingsName.In(name) && !strings.Contains(name, "lock") && name != ".gitignore" && !strings.Contains(file, "testdata/") && !strings.Contains(file, "fixtures/")
}

// IsSource reports whether a file is in one of the languages.
func IsSource(file string) bool { return languageOf(file) != nil }

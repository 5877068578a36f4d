package runner

// A tool is a program that checks code. Lists are separated by spaces, and names by |.
type tool struct {
	names  string
	kinds  Kind
	speaks dialect
	suite  string // what it covers of its kind, if not the usual

	valued  string // flags whose value is of no interest
	filters string // flags that choose tests by name
	targets string // flags that choose packages
	suites  string // flags that choose a suite
	// operandsFilter marks a tool whose operands are patterns for names, and not paths.
	operandsFilter bool

	fixes  string // flags that make it change code
	unsafe string // if set, the flags without which its fixes keep the code's meaning, as a formatter's do
	idles  string // flags that make it check nothing
	builds string // flags that make a test tool only compile
	checks string // for a formatter: the flags that make it a linter
}

// Suites that tools have by nature.
const (
	Types  = "types"  // a type checker
	Format = "format" // a formatter that only reports
)

const (
	goValued    = "-C -o -p -count -timeout -parallel -cpu -coverprofile -covermode -coverpkg -ldflags -gcflags -mod -benchtime -fuzztime -shuffle -exec -vet -cpuprofile -memprofile --format -f --junitfile"
	cargoValued = "--features -F --target --manifest-path --profile -j --jobs --target-dir --color --message-format --exclude --test-threads -D -W -A"
	cargoParts  = "-p --package --test --bin --example"
	jsValued    = "-c --config --reporter --reporters -R --maxWorkers --workers -w --timeout --testTimeout -r --require --import --ui --env --environment --pool --outputFile --retries --root --dir --test-reporter"
)

// The first row that matches wins, so longer names come first.
var tools = [...]tool{
	// Go
	{names: "go test|gotestsum|richgo test", kinds: Test, speaks: goTest, valued: goValued, filters: "-run -test.run -skip -bench -fuzz", suites: "-tags", idles: "-list -n", builds: "-c"},
	{names: "ginkgo run|ginkgo", kinds: Test, speaks: goTest, filters: "--focus --label-filter", suites: "--tags"},
	{names: "go build|go install", kinds: Build, speaks: goCompiler, valued: goValued + " -tags", idles: "-n"},
	{names: "go vet|staticcheck|errcheck|revive|golint", kinds: Lint, speaks: goCompiler, valued: goValued + " -tags -config -checks"},
	{names: "golangci-lint run", kinds: Lint, speaks: golangci, valued: "-c --config --timeout --build-tags --new-from-rev -E --enable -D --disable --enable-only --out-format", fixes: "--fix"},
	{names: "gofmt|gofumpt|goimports", speaks: listing, checks: "-l -d"},
	{names: "go fmt|golangci-lint fmt|golines|gci"},

	// JavaScript and TypeScript
	{names: "jest|react-scripts test", kinds: Test, speaks: jest, valued: jsValued, filters: "-t --testNamePattern", targets: "--testPathPattern --testPathPatterns --selectProjects", idles: "--listTests --showConfig --clearCache"},
	{names: "vitest run|vitest", kinds: Test, speaks: vitest, valued: jsValued, filters: "-t --testNamePattern", targets: "--project", idles: "list"},
	{names: "mocha", kinds: Test, speaks: mocha, valued: jsValued, filters: "-g --grep -f --fgrep"},
	{names: "node --test|tsx --test|tap|ava", kinds: Test, speaks: tap, valued: jsValued, filters: "--test-name-pattern --match"},
	{names: "bun test", kinds: Test, speaks: bun, valued: jsValued, filters: "-t --test-name-pattern"},
	{names: "deno test", kinds: Test, speaks: deno, valued: jsValued, filters: "--filter"},
	{names: "playwright test", kinds: Test, speaks: playwright, suite: "e2e", valued: jsValued + " --project", filters: "-g --grep", idles: "--list"},
	{names: "cypress run", kinds: Test, speaks: mocha, suite: "e2e", valued: "--browser", targets: "--spec"},
	{names: "ng test|karma start|jasmine", kinds: Test},
	{names: "tsc|vue-tsc|tsgo", kinds: Build, speaks: tsc, suite: Types, valued: "-p --project --target --module --lib --outDir --types --jsx --moduleResolution", idles: "--init --showConfig -v"},
	{names: "deno check|svelte-check|astro check", kinds: Build, speaks: tsc, suite: Types},
	{names: "vite build|next build|nuxt build|astro build|ng build|webpack|rollup|esbuild|tsup|bun build", kinds: Build, speaks: bundler, valued: "-c --config --mode"},
	{names: "eslint|next lint|ng lint|stylelint|oxlint|deno lint|xo", kinds: Lint, speaks: eslint, valued: "-c --config --ext --max-warnings -f --format --rule", fixes: "--fix", idles: "--init --print-config"},
	{names: "biome check|biome lint|biome ci", kinds: Lint, speaks: biome, fixes: "--write --apply --fix --apply-unsafe", unsafe: "--unsafe --apply-unsafe"},
	{names: "prettier|biome format|deno fmt|dprint", speaks: formatter, checks: "--check -c -l --list-different check"},

	// Python
	{names: "pytest|py.test|pytest-3", kinds: Test, speaks: pytest, valued: "-c -p -n -o -W -r --tb --maxfail --cov --cov-report --rootdir --timeout --durations --ignore --deselect --junitxml --color", filters: "-k", suites: "-m", idles: "--collect-only --co --fixtures --markers"},
	{names: "unittest discover|unittest|manage.py test|django-admin test|nose2", kinds: Test, speaks: unittest, valued: "-s -p -t --settings --parallel", filters: "-k"},
	{names: "mypy|dmypy run|pyright|basedpyright|ty check|pyrefly check", kinds: Lint, speaks: mypy, suite: Types, valued: "--config-file --python-version -p"},
	{names: "ruff format|black|isort|autopep8|yapf", speaks: formatter, checks: "--check --check-only --diff"},
	{names: "ruff check|ruff", kinds: Lint, speaks: ruff, valued: "--select --ignore --config --output-format", fixes: "--fix", idles: "rule version clean"},
	{names: "flake8|pycodestyle|pyflakes|pylint", kinds: Lint, speaks: flake8, valued: "--max-line-length --select --ignore --config --rcfile --disable"},
	{names: "py_compile|compileall|pyproject-build|uv build|poetry build|hatch build", kinds: Build},
	{names: "pre-commit run|prek run", kinds: Lint, speaks: preCommit, valued: "-c --hook-stage"},

	// Rust
	{names: "cargo test|cargo t|cargo nextest run", kinds: Test, speaks: cargoTest, valued: cargoValued, targets: cargoParts, filters: "-E --skip", operandsFilter: true, idles: "--list", builds: "--no-run"},
	{names: "cargo build|cargo b|cargo check|cargo c|rustc", kinds: Build, speaks: rustc, valued: cargoValued, targets: cargoParts},
	{names: "cargo clippy", kinds: Lint, speaks: rustc, valued: cargoValued, targets: cargoParts, fixes: "--fix"},
	{names: "cargo fmt|rustfmt", speaks: formatter, checks: "--check"},

	// The JVM. Maven, Gradle and sbt are task runners.
	{names: "javac|kotlinc|scalac", kinds: Build, speaks: compiler, valued: "-d -cp -classpath --release"},
	{names: "ktlint|detekt|checkstyle", kinds: Lint, fixes: "-F --format"},
	{names: "google-java-format|scalafmt|ktfmt", checks: "--check --test --dry-run"},

	// Others
	{names: "dotnet test", kinds: Test, speaks: dotnetTest, valued: "-c --configuration -v --verbosity -l --logger -f", filters: "--filter", idles: "--list-tests"},
	{names: "dotnet build", kinds: Build, speaks: compiler, valued: "-c --configuration -v --verbosity -f -o"},
	{names: "dotnet format|clang-format|shfmt|mix format|terraform fmt|dart format", checks: "--verify-no-changes --dry-run --check-formatted -check -d"},
	{names: "rspec|rails test", kinds: Test, speaks: rspec, valued: "-f --format", filters: "-e --example -n"},
	{names: "rubocop|standardrb", kinds: Lint, speaks: rubocop, fixes: "-a -A --autocorrect --fix"},
	{names: "phpunit|pest|artisan test", kinds: Test, speaks: phpunit, valued: "-c", filters: "--filter", suites: "--testsuite"},
	{names: "mix test|swift test|dart test|flutter test|zig build test|ctest|bazel test", kinds: Test, speaks: rspec, valued: "--test-dir -j -C", filters: "--filter -R"},
	{names: "mix compile|swift build|zig build|cmake --build|bazel build|ninja|gcc|g++|cc|clang|clang++", kinds: Build, speaks: compiler, valued: "-o -C -j --target --config"},
	{names: "prove", kinds: Test, speaks: prove, valued: "-I -j --jobs --exec -e --formatter", idles: "--dry -D"},
	{names: "bats", kinds: Test, speaks: bats, valued: "-j --jobs -F --formatter", filters: "--filter -f", idles: "-c --count"},
	{names: "shellcheck", kinds: Lint, speaks: shellcheck, valued: "-e -f -s -S -P"},
	{names: "markdownlint|markdownlint-cli2", kinds: Lint, speaks: markdownlint, valued: "-c --config", fixes: "--fix"},
	{names: "hadolint|actionlint|yamllint|swiftlint|phpstan|mix credo|dart analyze|flutter analyze|clang-tidy", kinds: Lint, fixes: "--fix"},
}

// A launcher finds a program and runs it.
type launcher struct{ names, valued string }

var launchers = [...]launcher{
	{"npx|bunx|pnpx|npm exec|pnpm exec|pnpm dlx|yarn exec|yarn dlx|bun x", "-p --package"},
	{"uv run|uvx|uv tool run", "--with --python -p --extra --group --project --directory --package --from --env-file"},
	{"poetry run|pipenv run|pipx run|pdm run|rye run|pixi run|conda run|micromamba run", "-n -p -e"},
	{"python -m|coverage run -m|bundle exec|go tool|mise exec|mise x|asdf exec|corepack|dotenv|nyc|c8", "-e"},
}

// providers give the command after their "--" its secrets or its tools.
const providers = "mise exec|mise x|doppler run|op run|infisical run|dotenvx run|aws-vault exec|chamber exec|bws run|devbox run"

package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// infallible commands do not give a line its failing status, or say so when they do.
const infallible = "cd pushd popd echo printf true : set export unset sleep pwd head tail tee sort uniq wc tr cut date"

// silent commands print nothing that could pass for a tool's verdict.
const silent = infallible + " mkdir rm touch cp mv chmod test [ which"

// harmless commands neither check code nor change it.
const harmless = infallible + " ls ll cat bat less more grep egrep fgrep rg ag ack fd tree stat file du df diff cmp comm nl od xxd hexdump strings " +
	"jq column paste rev tac fold seq expr bc basename dirname realpath readlink which whereis type command whoami id hostname uname env printenv " +
	"ps pgrep pkill kill killall lsof top wait jobs test [ false exit return read shift trap alias clear history man open mkdir mktemp rmdir touch chmod chown " +
	"md5 md5sum shasum sha1sum sha256sum base64 uuidgen nproc cloc tokei pbcopy pip pip3 brew apt apt-get rustup nvm pyenv ping dig netstat ss break continue"

// harmlessUses are uses of programs that can do more.
const harmlessUses = "go doc|go list|go env|go version|go clean|go mod download|go mod verify|go mod why|go mod graph|cover|pprof|golangci-lint cache|golangci-lint linters|" +
	"golangci-lint config|cargo tree|cargo metadata|cargo clean|cargo search|uv sync|uv pip|uv venv|venv|json.tool|poetry install|poetry show|bundle install|" +
	"bash -n|sh -n|docker ps|docker images|docker logs|dotnet restore|coverage report|assay check|assay cite|assay doctor|assay mem|assay sessions"

// changers rewrite files that they do not name.
const changers = "go mod|go get|go generate|go fix|go work|cargo add|cargo remove|cargo update|cargo fix|uv add|uv remove|uv lock|poetry add|poetry lock|" +
	"patch|apply_patch|applypatch|tar|unzip|rsync|protoc|buf generate|sqlc generate|mockgen|mockery|prisma generate"

// plainCommand knows the programs that are not runners.
func plainCommand(c shell.Command) (action, bool) {
	program, args := c.Program(), c.Args[1:]
	switch program {
	case "git":
		return gitCommand(c), true
	case "gh", "glab":
		return forgeCommand(c), true
	case "rm", "mv", "tee", "unlink", "truncate":
		return touching(Edited, c, operands(args, "-s")), true
	case "cp", "ln", "install":
		files := operands(args, "-m")
		return touching(Edited, c, files[max(0, len(files)-1):]), true
	case "sed", "gsed", "perl":
		return streamEditor(c), true
	case "awk", "gawk", "yq", "find":
		if hasFlag(args, "-i --inplace -delete") {
			return only(MayEdit), true
		}
		return action{}, true
	case "npm", "pnpm", "yarn", "bun":
		if changesManifest(args) {
			return touching(MayEdit, c, []string{"package.json"}), true
		}
	case "curl", "wget":
		return action{}, true
	case "source", ".":
		return action{}, len(args) > 0 && fits("*activate\n*env\n*rc\n*profile\n*nvm.sh", args[0])
	}
	if _, _, ok := named(harmlessUses, c.Args); ok || wordlist.In(program, harmless) {
		return action{}, true
	}
	_, _, ok := named(changers, c.Args)
	return only(MayEdit), ok
}

// changesManifest reports whether a package manager of JavaScript is to add or remove a dependency of the project.
func changesManifest(args []string) bool {
	words := operands(args, "--filter -F --workspace --prefix -C --dir --cwd")
	return len(words) > 1 && wordlist.In(words[0], "add install i remove rm uninstall") && !hasFlag(args, "-g --global --no-save --dry-run")
}

func operands(args []string, valued string) []string {
	var found []string
	eachArgument(args, valued, func(flag, value string) {
		if flag == "" && value != "" {
			found = append(found, value)
		}
	})
	return found
}

// touching makes a step for files, or one that names none if any is unknown.
func touching(effect Effect, c shell.Command, files []string) action {
	if c.Fed {
		return only(MayEdit)
	}
	step := Step{Effect: effect}
	for _, file := range files {
		resolved, ok := c.Resolve(file)
		switch {
		case strings.HasPrefix(file, "/dev/"), fits("$TMPDIR*\n${TMPDIR*\n~/.*\n$HOME/.*", file):
		case !ok:
			return only(MayEdit)
		default:
			step.Files = append(step.Files, resolved)
		}
	}
	if len(step.Files) == 0 {
		return action{}
	}
	if c.Conditional {
		step.Effect = MayEdit
	}
	return action{effects: []Step{step}}
}

func streamEditor(c shell.Command) action {
	args := c.Args[1:]
	if !slices.ContainsFunc(args, func(arg string) bool { return fits("-i*\n--in-place*\n-pi*\n-Ei*\n-ri*\n-ni*\n-0pi*\n-0777pi*", arg) }) {
		if c.Program() == "perl" && !hasFlag(args, "-e -ne -pe") {
			return only(Opaque)
		}
		return action{}
	}
	const scripts = "-e -f -pe -ne --expression"
	files := operands(args, scripts)
	if !hasFlag(args, scripts) && len(files) > 0 {
		files = files[1:]
	}
	return touching(MayEdit, c, files)
}

// scriptCommand judges a program that no table knows. Its output may still show a run.
func scriptCommand(c shell.Command) action {
	program, args := programOf(c.Args[0]), c.Args[1:]
	script := c.Args[0]
	if wordlist.In(program, "python node ruby bash sh zsh tsx ts-node") {
		if code, ok := c.InlineCode(); ok {
			return inlineEffect(code)
		}
		if files := operands(args, ""); len(files) > 0 {
			script = files[0]
		}
	} else if files := operands(args, ""); program == "go" && len(files) > 1 && files[0] == "run" {
		script = files[1]
	}
	run := candidate{Run: Run{Tool: script}, program: program, open: true, vague: true}
	if place, ok := c.Resolve(script); ok && isScratch(place) && !isScratch(c.Dir+"/") {
		return action{runs: []candidate{run}}
	}
	run.namedTest = isTestScript(script)
	return action{effects: only(Opaque).effects, runs: []candidate{run}}
}

// isTestScript reports whether a script's name or folder says that it is there to test.
func isTestScript(script string) bool {
	return slices.ContainsFunc(splitName(strings.ReplaceAll(script, ".", " ")), func(word string) bool { return wordlist.In(word, "test tests runtests") }) && !isScratch(script)
}

func isScratch(file string) bool {
	return fits("/tmp/*\n/private/tmp/*\n/var/tmp/*\n/var/folders/*\n/private/var/folders/*", file)
}

func inlineEffect(code string) action {
	mentions := func(words string) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(code, word) })
	}
	switch {
	case mentions("subprocess system( popen child_process spawn exec pytest unittest doctest node:test"):
		return only(Opaque)
	case mentions(`write 'w' "w" shutil unlink rename os.remove`):
		return only(MayEdit)
	}
	return action{}
}

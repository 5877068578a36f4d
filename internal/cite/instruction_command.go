package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A commandLog is what a document's commands need, and what they do for those after them.
type commandLog struct {
	premises      []*premise
	made          map[string]bool // the last names of the files that they write or fetch
	startsProject bool
	cloned        *markdown.Block // the last fence with git clone
}

func (j *judge) readCommands() *commandLog {
	log := &commandLog{made: map[string]bool{}}
	for _, block := range j.Blocks {
		if block.Kind != markdown.Code {
			for _, code := range j.outlineOf(block).code {
				j.readCommand(log, block, code, nil)
			}
		} else if isShell(block.Info) && !j.trees[block] {
			var entered []string
			for _, at := range shell.Lines(block.Text) {
				entered = j.readCommand(log, block, at, entered)
			}
		}
	}
	return log
}

func isShell(info string) bool {
	language := languageOf(info)
	return language == "" || wordlist.In(language, "sh bash shell zsh fish console terminal shell-session shellscript powershell pwsh ps1 cmd bat")
}

// bareRemark starts what explains a command in a list of them, where the shell would want a #.
var bareRemark = memo.Regexp(`^[^"']*?\S(\s+(?://|[-–—→]) \pL|\s{2,}\(?[A-Z][a-z]+ )`)

// readCommand judges one line of shell, and returns the folders that the fence has entered after it.
func (j *judge) readCommand(log *commandLog, block *markdown.Block, at span.Span, entered []string) []string {
	const longestLine, mostFolders = 4096, 8
	text := block.Text[at.Start:at.End]
	if len(text) > longestLine || !project.MayClaim(text) && !mayWrite(text) || !j.isCurrent(block, at.Start) {
		return entered
	}
	if remark := bareRemark().FindStringSubmatchIndex(text); remark != nil {
		text = text[:remark[2]]
	}
	commands, err := shell.Parse(shell.Typed(text), "")
	if err != nil {
		return entered
	}
	place, from := j.place(), 0
	if place.Entered = entered; strings.Contains(block.Text[max(0, at.Start-reach):at.End], "git clone") || log.cloned == block {
		// A clone is often named a little otherwise than the repository is today.
		log.cloned, place.IsRoot = block, func(name string) bool {
			return j.isRepoName(name) || j.isRepoName(name[:max(0, strings.LastIndexAny(name, "-_"))])
		}
	}
	for _, c := range commands {
		log.note(c, j.isRepoName)
		if len(c.Args) == 0 || block.Info == "" && readsAsProse(c.Args) {
			continue
		}
		if start := strings.Index(text[from:], c.Args[0]); start >= 0 {
			from += start
		}
		log.premises = append(log.premises, j.premisesOf(c, place, block, at, from)...)
		if c.Args[0] == "cd" && len(c.Args) == 2 && !strings.HasPrefix(text, "(") {
			entered = append(slices.Clone(entered[max(0, len(entered)-mostFolders):]), c.Args[1])
		}
	}
	return entered
}

// premisesOf rules on one command, which starts at an offset in its line.
func (j *judge) premisesOf(c shell.Command, place project.Place, block *markdown.Block, line span.Span, from int) (premises []*premise) {
	again := func(p *project.Project) []project.Ruling { return p.Command(c, place) }
	for _, r := range again(j.projectOf(j.work)) {
		word := wordIn(block.Text[line.Start:line.End], from, r.Word).Shift(line.Start)
		if r.Kind == project.File && j.covered(block, word) && (r.Verdict == project.Holds || len(c.Args) == 1) {
			continue // it is a citation
		}
		p := j.premiseAt(block, word, &RuleDeadCommand, r)
		if p.again = again; r.Kind == project.Flag {
			j.lookForFlag(p)
		}
		if block.Kind == markdown.Code {
			remark := remarkMood(block.Text, line)
			p.mood, p.remarked = p.mood|remark, remark != 0
		} else if strings.HasPrefix(block.Text[line.End:], ", etc") {
			p.mood |= prose.Illustrates
		}
		premises = append(premises, p)
	}
	return premises
}

// lookForFlag settles a flag by the repository's names, which are today's alone.
func (j *judge) lookForFlag(p *premise) {
	p.again, p.Verdict = nil, project.Fails
	name := strings.TrimPrefix(p.Word, "--")
	if j.names().Has(&match.Key{Kind: match.Flag, Text: p.Word, Name: name}) {
		p.Verdict = project.Holds
	}
}

// wordIn finds a word that stands by itself in a line, from an offset on. If quoting hides it, the rest of the line stands for it.
func wordIn(text string, from int, word string) span.Span {
	joins := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '-' || prose.IsWordRune(rune(text[i])))
	}
	var found []span.Span
	for at := from; word != ""; {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		if at += i + len(word); !joins(at-len(word)-1) && !joins(at) {
			found = append(found, span.Of(at-len(word), at))
		}
	}
	if found == nil {
		return span.Of(from, len(text))
	}
	// In "npm --prefix docs run docs", the first is a flag's.
	i := slices.IndexFunc(found, func(s span.Span) bool {
		before := strings.Fields(text[from:s.Start])
		return len(before) > 0 && !strings.HasPrefix(before[len(before)-1], "-")
	})
	return found[max(0, i)]
}

// readsAsProse reports whether words that start like a command are a sentence, as "make sure it builds" is.
func readsAsProse(args []string) bool {
	return wordlist.In(args[0], "make just task go node source cat yarn pnpm bun") &&
		slices.ContainsFunc(args[1:], func(word string) bool {
			return wordlist.In(word, "sure a an the it is are to of and or this that with for → -> =")
		})
}

// remarkMood is what the comments on a line of a fence, and just above it, say against it.
func remarkMood(text string, line span.Span) (mood prose.Mood) {
	_, beside, _ := strings.Cut(text[line.Start:line.End], " #")
	above := strings.TrimSuffix(text[:strings.LastIndexByte(text[:line.Start], '\n')+1], "\n")
	above = strings.TrimSpace(above[strings.LastIndexByte(above, '\n')+1:])
	if !strings.HasPrefix(above, "#") {
		above = ""
	}
	for _, remark := range []string{above, beside} {
		for _, cue := range remarkCues().FindAllStringSubmatch(strings.ToLower(remark), -1) {
			switch {
			case cue[1] != "":
				mood |= prose.Denies
			case cue[2] != "":
				mood |= prose.Disowns
			default:
				mood |= prose.Illustrates
			}
		}
	}
	return mood
}

// A comment on a command mostly says what that does, as "Remove old builds", which the cues of prose would misread.
var remarkCues = memo.Regexp(`(❌|✗|^#?\s*(?:wrong|bad|don't|do not|never|old|before|instead of|not)\b[^a-z]*$|\b(?:deprecated|removed|no longer|not yet|not implemented|does not exist|doesn't exist|todo|planned|coming soon|` +
	`if (?:it |you |(?:the )?(?:script|target) )?(?:available|configured|present|exists|defined|added|have)|when (?:available|implemented|added)|or equivalent)\b)|(\bin (?:your|another) )|\be\.g\.|\bfor example\b`)

func mayWrite(text string) bool {
	return strutil.ContainsAny(text, ">", "curl ", "wget ", "touch ", "mkdir ", "mv ", "ln ")
}

// note records the files that a command makes, and whether it sets up a project of the reader's.
func (log *commandLog) note(c shell.Command, isOurs func(string) bool) {
	made := c.Writes
	if len(c.Args) > 1 {
		switch tool, verb := c.Program(), c.Args[1]; {
		case wordlist.In(tool, "curl wget touch mkdir"):
			made = append(slices.Clone(made), c.Args[1:]...)
		case wordlist.In(tool, "cp mv ln"):
			if made = append(slices.Clone(made), c.Args[len(c.Args)-1]); c.Args[len(c.Args)-1] == "." {
				made = append(made, c.Args[1:]...)
			}
		case wordlist.In(tool, "make just task npm pnpm yarn bun uv poetry cargo gradle") && isOurs(tool):
			log.startsProject = true // the manual of the tool itself
		case !wordlist.In(tool, "npm pnpm yarn bun npx cargo uv poetry pip pip3 go"):
		case wordlist.In(verb, "create init new"), strings.HasPrefix(verb, "create-"):
			log.startsProject = true
		case wordlist.In(verb, "install i add get") && !slices.Contains(c.Args, "-g"):
			log.startsProject = log.startsProject || slices.ContainsFunc(c.Args[2:], func(name string) bool { return isOurs(path.Base(name)) })
		}
	}
	for _, name := range made {
		log.made[path.Base(name)] = true
	}
}

var definition = memo.Regexp(`(?m)^\s*"([\w:.-]+)"\s*:\s*"|^([\w.-]+):(?:[^=\n].*)?\n\t|\A(?:#!.*\n)?(?://|#) *(?:[\w./-]*/)?([\w.-]+\.\w+)\s*\n`)

// definitions lists what the document's fences define: scripts, targets, and the files that their first comments name.
func (j *judge) definitions() map[string]bool {
	defined := map[string]bool{}
	for _, block := range j.Blocks {
		if block.Kind == markdown.Code {
			for _, found := range definition().FindAllStringSubmatch(block.Text, -1) {
				defined[found[1]+found[2]+found[3]] = true
			}
		}
	}
	return defined
}

package prose

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// A reach is the part of a sentence that a cue governs.
type reach uint8

const (
	order       reach = iota // a verb that opens its clause and asks for something: the clause, and what expands on it
	orderOrNoun              // the same, if an article or a thing follows it
	clause                   // its clause, and what expands on it
	onward                   // the rest of its clause
	object                   // the next thing or number, and the list that this starts
	subject                  // the words before it in its clause
	verb                     // its subject if it is passive, and otherwise its object
	title                    // nothing in running text; in a short title or label, all that is under it
	alone                    // the same, but only if it is the whole title: "History", and not "Chat history"
)

// negations are the words that deny what follows them.
const negations = "not, no, never, none, neither, nor, cannot, without, nothing, nobody, nowhere, hardly, unable"

type cueRow struct {
	mood    Mood
	reach   reach
	phrases string
}

// cueTable is all that assay knows of how English, and a little of how other languages, stop short of asserting.
// A cue of any reach but object also counts in a title.
var cueTable = []cueRow{
	{Proposes, order, "add, create, implement, introduce, extend, replace, rename, refactor, modify, insert, define, make, generate, enhance, put, append, " +
		"improve, rewrite, consider, ensure, integrate, raise, lower, increase, decrease, reduce, bump, migrate, adopt, expose, convert, " +
		"consolidate, set up, remove, delete, grep, rg, choose, move, extract, update, fix"},
	{Proposes, orderOrNoun, "write, change, port, copy, save, split, switch, try, wire, swap, merge, drop, document, name, place, pick, new"},
	{Proposes, clause, "should, shall, ought, need to, needs to, needed, todo, tbd, propose, proposes, proposed, planned, plan to, going to, " +
		"to be added, to be created, to be written, to be implemented, in future, in the future, recommend, recommended, suggest, suggested, " +
		"deferred, follow-up, not yet, coming in phase, coming soon, eventually, 需要, 应该, 应当, 建议, 计划, 待实现, 新建, 新增, 创建, 改为, 予定, 必要, 追加, 作成, 提案"},
	{Proposes, onward, "needs, need, to create, to build, to add, to write, to implement, to introduce, by adding, by creating, future, must add, must create"},
	{Proposes, object, "a new, new file, new files, a dedicated, a separate, a shared, its own"},
	{Proposes, title, "proposal, proposals, recommendation, recommendations, suggestion, suggestions, solution, solutions, roadmap, deliverables, " +
		"option, alternative, alternatives, next steps, action items, to modify, to change, to update, success criteria, acceptance criteria, definition of done, " +
		"desired, fix approach, remediation, improvements, ideas, changes required, required changes, implementation plan, migration plan, test plan, " +
		"improvement path, scaling path, out of scope, non-goals, backlog, open questions, target state, expected outcome, expected outcomes, expected results"},
	{Proposes, alone, "plan, next, action, tasks, acceptance, expected, target, new, after, improvement, mitigation, pending, later, change, 方案, 目标, 新"},
	{Advises, order, "use, prefer, call, check"},
	{Predicts, clause, "will, won't"},

	{Denies, object, negations + ", instead of, rather than, lacks, lack, lacking, missing, absence of, zero, avoid, avoids, avoiding, " +
		"removes, deletes, drops, removing, deleting, dropping, no longer, forbids, rejects, versus, vs"},
	{Denies, subject, "not exist, doesn't exist, don't exist, never existed, no longer exists, no longer exist, no longer present, no longer used, not found, not present, not defined, " +
		"not implemented, not created, not supported, not available, not used, not committed, not tracked, not included, not set, not configured, not in, " +
		"is not, are not, was not, were not, isn't, aren't, absent, is missing, are missing, was missing, is absent, are absent, is gone, are gone, nonexistent, non-existent, unimplemented, unsupported, " +
		"is invalid, is wrong, is a typo, forbidden, banned"},
	{Denies, clause, "不存在, 没有, 缺少, 缺失, 禁止, 不要, 未实现, 存在しない, ではない, ❌, ✗, ✘"},
	{Denies, object, "nicht, kein, keine, keinen, niemals, ohne, pas, jamais, aucun, aucune, nunca, não, не, нет, без, никогда"},
	{Denies, title, "missing, gaps, not, don't, never, avoid, anti-pattern, anti-patterns, rejected"},
	{Denies, alone, "gap, no, none, wrong, bad, incorrect"},

	{Recalls, verb, "removed, deleted, dropped, renamed, replaced, reverted, retired, superseded, deprecated, eliminated, merged into, folded into, " +
		"inlined, consolidated, split into, moved to, migrated"},
	{Recalls, clause, "formerly, previously, originally, used to be, historically, obsolete, " +
		"删除, 移除, 废弃, 原来, 之前, 削除, 廃止"},
	{Recalls, object, "what was, old, temporary, former, previous, original, earlier, stale, dead, unused, replaces, replacing, supersedes, removal of, up from, down from, " +
		"moved from, changed, changed from, switched from, converted from, evolved from, migrated from, extracted from, renamed from, grew out of, went up from, " +
		"raised from, lowered from, bumped from, increased from, decreased from, reduced from"},
	{Recalls, title, "old, previous, former, changelog, breaking changes, 旧"},
	{Recalls, alone, "before, history, legacy, was"},
	{Recalls, orderOrNoun, "was"},
	{Recalls, order, "removed, deleted"},

	{Supposes, clause, "would, wouldn't, i'd, we'd, could, might, maybe, perhaps, probably, possibly, presumably, likely, claimed, assumed, assumes, assuming, " +
		"wrongly, incorrectly, optionally, if present, if exists, if it exists, if any, if available, if configured, if needed, or similar, or equivalent, ?"},
	{Supposes, onward, "may, whether, you can, can add, can be added"},
	// A road not taken.
	{Supposes, onward, "i considered, we considered, also considered, considered adding, considered creating, thought about, decided against, opted against, tempted to"},
	{Supposes, object, "updated on, accessed, retrieved, verified on, checked on"},
	{Supposes, title, "possible, potential"},
	{Supposes, alone, "optional"},

	{Illustrates, onward, "e.g, eg, for example, for instance, such as, something like, looks like, look like, imagine, suppose, hypothetical, " +
		"例如, 比如, 示例, 例えば"},
	{Illustrates, object, "your, placeholder, like, following convention, naming convention"},
	{Illustrates, title, "example, examples, tutorial, naming"},
	{Illustrates, alone, "usage, sample, samples, template, format, pattern, convention, good, correct, 例"},

	{Disowns, clause, "in upstream, from upstream, upstream's, upstream repo, upstream repository, upstream project, " +
		"other repo, another repo, separate repo, sibling repo, other repository, another repository, " +
		"separate repository, another project, other project, on branch, on the branch, stdlib, standard library, 上游"},
	{Disowns, onward, "library's, framework's, ported from, borrowed from, inspired by"},
	{Disowns, object, "upstream, built-in, builtin, native, third party, third-party, commit, branch, tag, lint, linter, flagged by"},
	{Disowns, subject, "lint, linter, fires at, fires on"},
	{Disowns, title, "upstream, prior art, competitors, state of the art"},

	{Likens, object, "like, unlike, similar to, same as, as, than, compared to, compared with, analogous to, equivalent to, equivalent of, consistent with, " +
		"mirrors, mirroring, matches, matching, as in, as with, duplicates, duplicate of, counterpart of, " +
		"called by, called from, used by, used in, invoked by, invoked from, consumed by, imported by, triggered by, needed by, required by, " +
		"covered by, tested by, tested in, comes from, come from, " +
		"causes, causing, leads to, leading to, results in, resulting in, breaks, prevents, preventing, surfaces as, ends up as"},
	{Likens, onward, "same, identical, similar"},
	{Likens, alone, "used by, called by, callers, consumers, depends on, dependencies, impact, related, see also"},

	{Estimates, object, "about, roughly, approximately, approx, nearly, almost, around, over, under, total, totals, totalling, totaling, effectively, " +
		"takes, take, took, taking, saves, saving, spent, spends, ran in, runs in, ran for, completes in, completed in, finishes in, finished in, " +
		"passes in, passed in, was, were, ~, ≈"},
	{Estimates, clause, "measured, observed, benchmarked, profiled, p50, p95, p99, median, average, coverage, faster, slower, reduction, in total, at worst, ×"},

	{Yields, object, "creates, generates, generate, writes, written to, write to, saves, saved to, saved as, saved in, stored in, stores, outputs, output to, " +
		"produces, emits, logs to, downloads, builds, compiles to, named, called, creating, generating, writing"},
	{Yields, clause, "generated, autogenerated, auto-generated, at runtime, gitignored, git-ignored, 生成, 输出"},
	{Yields, title, "output, outputs, produces"},

	{Conditions, onward, "if, when, whenever, unless, while, once, until"},

	{Attests, title, "current, currently, existing, today, as it stands, key discoveries, findings, references, reference, evidence, excerpt, 现状"},
}

type cue struct {
	words []string
	mood  Mood
	reach reach
}

// An index has the cues by their first word, and apart from them those of scripts that put no blank between words.
type index struct {
	byWord   map[string][]cue
	unspaced []cue
}

var cues = sync.OnceValue(func() index {
	all := index{byWord: map[string][]cue{}}
	for _, row := range cueTable {
		for phrase := range strings.SplitSeq(row.phrases, ", ") {
			c := cue{strings.Fields(phrase), row.mood, row.reach}
			if first, _ := utf8.DecodeRuneInString(phrase); isUnspaced(first) {
				all.unspaced = append(all.unspaced, c)
			} else {
				all.byWord[c.words[0]] = append(all.byWord[c.words[0]], c)
			}
		}
	}
	return all
})

// Negates reports whether a word in lower case denies what follows it.
func Negates(word string) bool {
	if strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") {
		return true
	}
	for negation := range strings.SplitSeq(negations, ", ") {
		if word == negation {
			return true
		}
	}
	return false
}

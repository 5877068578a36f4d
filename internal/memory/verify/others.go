package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/memory/others"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

// usualFiles are where other systems keep their memory under a root, and where git may well ignore it.
var usualFiles = []string{"memory.jsonl", "memory.json", ".claude/memory.jsonl", ".claude/memory.json", ".beads/issues.jsonl", ".beads/beads.jsonl",
	"history.db", "memory.db", ".mem0/history.db", ".claude-mem/claude-mem.db"}

// findOthers verifies the memory of other systems in a folder and, if that is the root, the user's memory of it.
func (v *verifier) findOthers(ctx context.Context, dir string) {
	listed, err := v.List(dir)
	if err != nil {
		return // the driver says so
	}
	inView := func(file string) bool { return !v.Excluded(file) && !isSample(strings.TrimPrefix(file, dir+"/")) }
	var files, ignored []string
	for _, file := range listed {
		if (mayHoldMemory(file) || markdown.IsDocument(file)) && inView(file) {
			files = append(files, file)
		}
	}
	isPrivate := dir == "." && v.opts.Private
	if isPrivate {
		for _, place := range slices.Concat(notes.Usual, usualFiles) {
			if kind := v.Tree.Stat(place); kind == tree.Directory {
				ignored = append(ignored, v.Tree.Walk(place)...)
			} else if kind == tree.Regular {
				ignored = append(ignored, place)
			}
		}
		ignored = slices.DeleteFunc(ignored, func(file string) bool { return v.Tracked(file) || !inView(file) })
		v.keepPrivate(ignored...)
	}
	v.findNotes(files, ignored)
	for _, file := range slices.Concat(files, ignored) {
		if mayHoldMemory(file) && !v.done[file] && v.Affected(file) {
			v.tryOther(ctx, file)
		}
	}
	if !isPrivate {
		return
	}
	v.userNotes()
	for _, system := range []string{others.ClaudeMem, others.Mem0} {
		// What mem0 keeps there is of no repository, so only a run that asks for memory alone takes it in.
		if file := others.UserDatabase(system); file != "" && (v.alone || system != others.Mem0) && !v.done[v.PathOf(file)] && !v.Config.Exclude.Match(v.PathOf(file)) {
			v.keepPrivate(v.PathOf(file))
			v.skipUnlessUnknown(v.PathOf(file), v.database(ctx, v.PathOf(file), file, true))
		}
	}
}

func (v *verifier) keepPrivate(files ...string) {
	for _, file := range files {
		v.private[file] = true
	}
}

// isSample reports whether a file is only test data, or a pattern to copy.
func isSample(file string) bool {
	return tree.InFolder(file, tree.TestDataFolders+" templates examples")
}

// mayHoldMemory goes by the name, so that few files are opened. The other files under .beads are the sides of a merge, or its journals.
func mayHoldMemory(file string) bool {
	switch name := path.Base(file); path.Ext(name) {
	case ".jsonl", ".json":
		return strings.Contains(strings.ToLower(name), "memory") || isBeadsExport(file)
	default:
		return name == "history.db" || name == "memory.db" || name == "claude-mem.db"
	}
}

func isBeadsExport(file string) bool {
	return path.Base(path.Dir(file)) == ".beads" && (path.Base(file) == "issues.jsonl" || path.Base(file) == "beads.jsonl")
}

// tryOther passes over a file that only has the name of a memory. That of beads can be nothing else, however damaged.
func (v *verifier) tryOther(ctx context.Context, file string) {
	input, err := v.Open(file)
	if err != nil {
		v.Skip(file, check.Cause(err))
		return
	}
	defer input.Close()
	switch kind, content, err := v.Sniff(file, input); {
	case err != nil:
	case kind == sqliteKind && v.Past == "":
		if target, err := v.Tree.Real(file); err == nil {
			v.skipUnlessUnknown(file, v.database(ctx, file, v.OSPath(target), false))
		}
	case isBeadsExport(file):
		v.skipUnlessUnknown(file, v.otherLines(file, content, others.Beads))
	case systemOf(kind) != "":
		v.skipUnlessUnknown(file, v.otherLines(file, content, systemOf(kind)))
	}
}

func (v *verifier) skipUnlessUnknown(file string, err error) {
	if err != nil && !errors.Is(err, others.ErrUnknown) {
		v.Skip(file, check.Cause(err))
	}
}

const otherKind = "the memory of "

func systemOf(kind check.Kind) string {
	if system, ok := strings.CutPrefix(kind.Name, otherKind); ok {
		return system
	}
	return ""
}

func (v *verifier) otherLines(file string, input io.Reader, system string) error {
	found, err := others.ReadLines(input, system)
	if err == nil {
		v.addOther(file, found)
	}
	return err
}

// database takes a database of all the user's projects only for what it has of this one.
func (v *verifier) database(ctx context.Context, file, osPath string, isShared bool) error {
	scope := others.Scope{Root: v.Tree, Main: notes.MainWorktree(v.Tree), Only: isShared, Owned: !tree.LeavesRoot(file) && v.Tree.Repo() != nil}
	found, err := others.ReadDatabase(ctx, osPath, scope)
	if err == nil && (len(found.Entries) > 0 || !isShared) {
		v.addOther(file, found)
	}
	return err
}

func (v *verifier) addOther(file string, found *others.Store) {
	result := found.Check(file)
	result.Extend(v.judgeEntries(file, found.Entries))
	if slices.ContainsFunc(found.Entries, func(e others.Entry) bool { return len(e.Files) > 0 }) {
		gone := v.goneSources(file, found.Entries)
		result.Extend(memory.OutcomeOf(memory.RuleStale.ID, len(gone)), gone)
	}
	v.add(result)
}

// judgeEntries makes a document of each text, and places what is found in it at its record.
func (v *verifier) judgeEntries(file string, entries []others.Entry) (memory.Outcome, []finding.Finding) {
	var docs []*tree.File
	var from []others.Entry
	for _, e := range entries {
		name := ".claude/memory/entry.md"
		if e.Plans {
			name = "plan.md"
		}
		for _, text := range e.Says {
			// Front matter of its own keeps a text from naming a commit, and from being read as front matter.
			if doc, err := tree.Decode(name, []byte("---\nassay: living\n---\n"+text)); err == nil && markdown.CheckSize(doc) == nil {
				docs, from = append(docs, doc), append(from, e)
			}
		}
	}
	var findings []finding.Finding
	judged := cite.Texts(v.Root, docs, true, v.Passages)
	for i, result := range judged {
		for _, f := range result.Findings {
			// Work that is still to be done may well be what adds a name or a file.
			if from[i].Plans && f.Severity == finding.Note {
				continue
			}
			id := memory.Quoted(from[i].ID)
			f.Path, f.Line, f.Column, f.EndColumn, f.CitedAt, f.Data = file, from[i].Line, 0, 0, 0, nil
			f.Message, f.Subject, f.Advice = id+": "+f.Message, id+" "+f.Subject+" "+f.Claim, withoutFix(f.Advice)
			if f.Evidence != nil && f.Evidence.Path == docs[i].Path {
				f.Evidence = nil
			}
			findings = append(findings, f)
		}
	}
	return outcomeOfTexts(judged, len(findings)), findings
}

// goneSources gives one finding for each file of the root that memories were learnt from, and that is no longer there.
func (v *verifier) goneSources(file string, entries []others.Entry) (findings []finding.Finding) {
	learnt := map[string][]string{}
	for _, e := range entries {
		for _, name := range e.Files {
			if filepath.IsAbs(name) {
				name = v.PathOf(name)
			}
			name = path.Clean(filepath.ToSlash(name))
			if filepath.IsLocal(name) && !strings.ContainsAny(name, "*~") && v.Tree.Stat(name) == tree.Missing && !v.Tree.Ignored(name) && !slices.Contains(learnt[name], e.ID) {
				learnt[name] = append(learnt[name], e.ID)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(learnt)) {
		// A session may have run in a folder below the root.
		if slices.ContainsFunc(v.Tree.Files(), func(file string) bool { return strings.HasSuffix(file, "/"+name) }) {
			continue
		}
		const mostListed = 3
		f := memory.RuleStale.At(file, 1, fmt.Sprintf("%s is gone, and is a source of %s", name, wording.List(learnt[name], len(learnt[name]), mostListed)))
		f.Subject, f.Advice = name, "delete or correct what was learnt from it"
		findings = append(findings, f)
	}
	return findings
}

package verify

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// citeRules stands for what package cite finds in a memory's text.
const citeRules = "cite/*"

// findNotes verifies the folders of notes among some files. Those that git ignores are in no other checker's view.
func (v *verifier) findNotes(files, ignored []string) {
	files = slices.DeleteFunc(slices.Concat(files, ignored), func(file string) bool { return !markdown.IsDocument(file) })
	slices.Sort(files)
	top := ""
	if v.Tree.Stat(".git") == tree.Missing {
		top = filepath.ToSlash(v.Tree.Dir())
	}
	for _, folder := range notes.Gather(v.readAll(slices.Compact(files)), top) {
		if v.done[folder.Dir] || !v.FolderAffected(folder.Dir) {
			continue
		}
		result := folder.Check(v.Tree)
		unseen := slices.DeleteFunc(slices.Clone(folder.Notes), func(doc *tree.File) bool { return !v.alone && !slices.Contains(ignored, doc.Path) })
		if v.alone && folder.Dir == "." && folder.System != notes.BasicMemory {
			v.Skip(folder.Dir, "what its notes say was not checked, since it lies in no repository: run this in the one that they speak of")
		} else if len(unseen) > 0 {
			v.addSaid(&result, unseen, cite.Texts(v.Root, unseen, false, v.Passages))
		}
		v.addNotes(result, folder.Notes)
	}
}

// namedNote reads a note among the others of its folder, and reports on it alone.
func (v *verifier) namedNote(t check.Target) {
	_, dir := notes.FolderOf(t.Path)
	files := slices.DeleteFunc(slices.Clone(v.Tree.Walk(dir)), func(file string) bool { return !markdown.IsDocument(file) })
	for _, folder := range notes.Gather(v.readAll(files), "") {
		at := slices.IndexFunc(folder.Notes, func(doc *tree.File) bool { return doc.Path == t.Path })
		if at < 0 || v.done[dir] || v.done[t.Path] || !v.Affected(t.Path) {
			continue
		}
		folder.Only = folder.Notes[at]
		result, docs := folder.Check(v.Tree), folder.Notes[at:at+1]
		if v.alone {
			v.addSaid(&result, docs, cite.Texts(v.Root, docs, false, v.Passages))
		}
		v.addNotes(result, docs)
	}
}

// readAll leaves a file that cannot be read to the driver, unless that reads no documents in this run.
func (v *verifier) readAll(files []string) []*tree.File {
	docs, errs := make([]*tree.File, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		if docs[i], errs[i] = v.Read(files[i]); errs[i] == nil && notes.IsNote(files[i]) {
			errs[i] = markdown.CheckSize(docs[i])
		}
	})
	for i, err := range errs {
		if err == nil {
			continue
		}
		if docs[i] = nil; notes.IsNote(files[i]) && (v.alone || !v.Listed(files[i])) {
			v.Skip(files[i], check.Cause(err))
		}
	}
	return slices.DeleteFunc(docs, func(doc *tree.File) bool { return doc == nil })
}

func (v *verifier) addNotes(result memory.Result, docs []*tree.File) {
	v.add(result)
	for _, doc := range docs {
		source := result.Summary.Sources[0]
		source.Path = doc.Path
		v.cover(source)
	}
}

// addSaid takes over what was found in the text of some notes.
func (v *verifier) addSaid(result *memory.Result, docs []*tree.File, judged []cite.Result) {
	var findings []finding.Finding
	for i, doc := range docs {
		v.Admit(doc.Path, doc)
		v.Cover(finding.Family(citeRules), doc.Path)
		findings = append(findings, judged[i].Findings...)
	}
	result.Extend(outcomeOfTexts(judged, len(findings)), findings)
}

func outcomeOfTexts(judged []cite.Result, findings int) memory.Outcome {
	outcome, checked := memory.OutcomeOf(citeRules, findings), findings
	for _, r := range judged {
		checked += r.Uncited.Found
		for _, c := range r.Citations {
			if c.Verdict != cite.Unchecked {
				checked++
			}
		}
	}
	if checked == 0 {
		outcome.Status, outcome.Reason = memory.NotApplicable, "its text says nothing of the repository that can be checked"
	}
	return outcome
}

// userPlace is where the notes that lie outside the root are shown to package cite, which reads nothing outside it.
const userPlace = ".claude/memory/user"

// userNotes verifies Claude Code's folder for this repository.
func (v *verifier) userNotes() {
	dir := notes.ClaudeFolder(v.Tree)
	if dir == "" {
		return
	}
	folder := &notes.Folder{System: notes.Claude, Dir: v.PathOf(dir)}
	files, err := v.List(folder.Dir)
	if err != nil {
		v.Skip(folder.Dir, check.Cause(err))
	}
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !markdown.IsDocument(file) || v.Config.Exclude.Match(file) })
	if folder.Notes = v.readAll(files); len(folder.Notes) == 0 || v.done[folder.Dir] {
		return
	}
	v.keepPrivate(files...)
	result := folder.Check(v.Tree)
	if judged, err := v.judgeOutside(folder); err != nil {
		v.Skip(folder.Dir, check.Cause(err))
	} else {
		v.addSaid(&result, folder.Notes, judged)
	}
	v.addNotes(result, folder.Notes)
}

func (v *verifier) judgeOutside(folder *notes.Folder) ([]cite.Result, error) {
	copies, docs := map[string][]byte{}, make([]*tree.File, len(folder.Notes))
	for i, note := range folder.Notes {
		name := path.Join(userPlace, strings.TrimPrefix(note.Path, folder.Dir+"/"))
		copies[name], docs[i] = []byte(note.Text), (&tree.File{Path: name}).WithText(note.Text)
		if err := markdown.CheckSize(docs[i]); err != nil {
			return nil, err
		}
	}
	root, err := check.NewRoot(v.Tree.Restored(copies), v.Here, v.Known)
	if err != nil {
		return nil, err
	}
	judged := cite.Texts(root, docs, true, v.Passages)
	for i := range judged {
		for n := range judged[i].Findings {
			f := &judged[i].Findings[n]
			f.Path, f.Message, f.Advice = folder.Notes[i].Path, strings.ReplaceAll(f.Message, userPlace+"/", ""), withoutFix(f.Advice)
			if f.Evidence != nil && tree.Within(userPlace, f.Evidence.Path) {
				f.Evidence.Path = folder.Dir + strings.TrimPrefix(f.Evidence.Path, userPlace)
			}
		}
	}
	return judged, nil
}

// withoutFix drops advice to run a repair that does not reach the text.
func withoutFix(advice string) string {
	if strings.Contains(advice, "--fix") {
		return ""
	}
	return advice
}

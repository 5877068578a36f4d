package cite

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A past is what history shows of a premise that does not hold today.
type past struct {
	commit    string // one at which it held, or ""
	in        string // the file that it rested on
	alongside bool   // its line came with the change that ended it
	removal   string // the commit that ended it, if that is known
	renamed   string // what to write instead
	sure      bool   // nothing else could be meant
}

// pastOf rules on a premise against the files that its line's author may have seen.
func (j *judge) pastOf(p *premise) past {
	if p.again == nil {
		return past{}
	}
	born := j.birthAt(p.line)
	revisions := []string{"HEAD"}
	if born.commit != "" {
		revisions = []string{born.commit, "HEAD", born.commit + "^"}
	}
	for _, revision := range revisions {
		src := j.sourceAt(revision)
		if src == nil {
			continue
		}
		for _, then := range p.again(j.projectOf(src)) {
			if then.Verdict == project.Holds && then.Kind == p.Kind && then.Word == p.Word {
				was := past{commit: src.commit, in: then.In, alongside: strings.HasSuffix(revision, "^")}
				j.findEnd(&was, p, then.Format)
				return was
			}
		}
	}
	return past{}
}

// preferNearer fails a premise that holds only in another folder today, if it held in the likeliest when it was written.
func (j *judge) preferNearer(p *premise) {
	if p.Nearer == nil {
		return
	}
	nearer := *p
	if nearer.Ruling = *p.Nearer; j.pastOf(&nearer).in == nearer.In {
		*p = nearer
	}
}

// findEnd adds the change that ended a premise, and what it renamed.
func (j *judge) findEnd(was *past, p *premise, format manifest.Format) {
	gone := j.work.Stat(was.in) == tree.Missing
	switch {
	case gone && p.Kind != project.Glob && p.Kind != project.Version:
		was.removal = j.removalOfFile(was.commit, was.in)
		if p.Kind == project.File && j.sourceAt(was.commit).Stat(was.in) == tree.Regular {
			j.followFile(was, p.Word)
		} else if p.Kind == project.Page && stemOf(was.in) == p.Word {
			if move := j.renameOf(was.commit, was.in); move.to != "" {
				was.renamed, was.sure = stemOf(move.to), move.alike && markdown.IsDocument(move.to)
			}
		}
	case !gone && format != manifest.Unknown:
		j.followTask(was, p.Word, format)
	}
}

// followFile spells a renamed file's path from the folder in which the old one started.
func (j *judge) followFile(was *past, written string) {
	move := j.renameOf(was.commit, was.in)
	from, ok := strings.CutSuffix("/"+was.in, "/"+path.Clean(written))
	if was.renamed = move.to; move.to == "" || !ok {
		return
	}
	if rest, under := strings.CutPrefix("/"+move.to, from+"/"); under {
		if was.renamed = rest; strings.HasPrefix(written, "./") || !strings.Contains(rest, "/") && strings.Contains(written, "/") {
			was.renamed = "./" + rest
		}
		was.sure = move.alike && path.Ext(rest) == path.Ext(written) && isPlainWord(rest)
	}
}

// followTask finds the change that took a task out of its manifest. It was a rename if just one new task does what the old one did.
func (j *judge) followTask(was *past, name string, format manifest.Format) {
	const mostVersions = 200
	tasksIn := func(file *tree.File, err error) map[string]string {
		if err != nil {
			return nil
		}
		return j.taskLists.Of(content{file.Path, file.Text}, func() map[string]string { return project.Tasks(format, file.Path, file.Text) })
	}
	versions := j.history().Followed(was.in)
	today := tasksIn(j.work.Read(was.in))
	after, removal := today, ""
	for _, version := range versions[:min(len(versions), mostVersions)] {
		before := tasksIn(j.tree.Blob(was.in, version.Blob))
		body, had := before[name]
		if !had {
			after, removal = before, version.Commit
			continue
		}
		if _, stays := after[name]; after == nil || stays {
			return
		}
		var heirs []string
		for other, does := range after {
			if _, old := before[other]; !old && does == body && body != "" {
				heirs = append(heirs, other)
			}
		}
		if was.removal = removal; len(heirs) == 1 {
			if _, there := today[heirs[0]]; there {
				was.renamed, was.sure = heirs[0], isPlainWord(heirs[0])
			}
		}
		return
	}
}

// isPlainWord reports whether neither a shell nor Markdown would read anything into a word.
func isPlainWord(word string) bool {
	return word != "" && word[0] != '-' && !strings.ContainsFunc(word, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_:./", r)
	})
}

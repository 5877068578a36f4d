package cite

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// foreign says why a path that is not in the tree could not be, or is "".
func (j *judge) foreign(r *reference) cause {
	readings := j.readings(r)
	for _, name := range readings {
		for _, submodule := range j.tree.Submodules() {
			if tree.Within(submodule, name) {
				return reasonSubmodule
			}
		}
	}
	first, _, nested := strings.Cut(r.path, "/")
	switch {
	case isDependency(r.path), nested && strings.Contains(strings.Trim(first, "."), ".") && j.work.Stat(first) == tree.Missing:
		return reasonOtherRepo // a dependency, or host.org/module/file
	case len(readings) > 0 && !isAbsolute(r.path) && j.tree.Ignored(readings[0]+r.path[len(strings.TrimSuffix(r.path, "/")):]):
		return reasonIgnored
	case strings.HasPrefix(r.path, ".git/"):
		return reasonIgnored
	}
	return ""
}

// missing decides about a path that names no file. A quarter of all citations do, and nearly all of those are innocent.
func (j *judge) missing(src *source, r *reference, c *claim) outcome {
	if reason := j.foreign(r); reason != "" {
		return unchecked(reason)
	}
	link := r.form == linkForm
	if link && j.isSiteAddress(src, r) {
		return unchecked(reasonSiteAddress)
	}
	stance := c.stance | c.setting
	switch {
	case isPlaceholder(r.path) && !c.sourced || strings.ContainsAny(r.path, "<>{}$") || strings.Contains(r.path, "path/to/"):
		stance = illustrates
	case link:
		// A link is meant to work today, whatever the sentence around it says.
		if stance &= illustrates; j.plan {
			stance |= c.stance & proposes
		}
		stance &= c.stance
	case r.lines != nil:
		// Lines are cited from a file that was open.
		stance = c.stance&illustrates | c.stance&c.setting&proposes
		if j.plan {
			stance |= (c.stance | c.setting) & proposes
		}
	case j.plan:
		stance |= proposes
	}
	if excuse := stance.excuse(); excuse != "" {
		return unchecked(excuse)
	}
	if o, ok := j.inUnknownCheckout(src, r, c); ok {
		return o
	}
	if o, ok := j.misplaced(src, r, c); ok {
		return o
	}

	readings := j.readings(r)
	folderExists := slices.ContainsFunc(readings, func(name string) bool {
		return path.Dir(name) != "." && strings.Contains(r.path, "/") && src.Stat(path.Dir(name)) == tree.Directory
	})
	o := outcome{verdict: MissingFile, severity: finding.Warning, reason: r.path + " does not exist", commit: src.commit}
	if len(readings) > 0 {
		o.path = readings[0]
	}
	evidential := r.lines != nil || r.symbol != "" || c.sourced && !strings.HasSuffix(r.path, "/") && len(c.literals)+len(c.quotations)+len(c.values) > 0
	switch {
	case isAbsolute(r.path) && !folderExists:
		return unchecked(reasonOutside)
	case !link && typeOf(r.path) == sourceType && !src.hasKind(r.path) && len(j.tree.Submodules()) > 0:
		return unchecked(reasonOtherRepo)
	case link && (r.lines == nil || folderExists), folderExists && evidential:
		o.severity = finding.Error
	case folderExists && typeOf(r.path) > doubtfulType && c.sourced:
	case !evidential && !link:
		return unchecked(reasonNowhere)
	case !j.couldBeOurs(src, r):
		return unchecked(reasonOtherRepo)
	case (r.lines != nil && c.sourced || c.restsOnTokens()) && j.hasPeers(r),
		r.lines != nil && c.sourced && strings.Contains(r.path, "/") && len(j.tree.Submodules()) == 0:
		o.severity = finding.Error
	}
	return o
}

// couldBeOurs reports whether a path with no folder here may still be meant for this repository.
func (j *judge) couldBeOurs(src *source, r *reference) bool {
	if !src.hasKind(r.path) && (typeOf(r.path) == sourceType && len(j.work.Files()) > len(j.documents) || len(j.tree.Submodules()) > 0) {
		return false
	}
	first, _, nested := strings.Cut(r.path, "/")
	if !nested || src.Stat(first) == tree.Directory {
		return nested || len(j.tree.Submodules()) == 0
	}
	// Several paths under one unknown folder are a tour of another project.
	return !slices.ContainsFunc(j.paths, func(other string) bool { return other != r.path && strings.HasPrefix(other, first+"/") })
}

// hasPeers reports whether files of a bare name's kind stand in the root or beside the document.
func (j *judge) hasPeers(r *reference) bool {
	return !strings.Contains(r.path, "/") && slices.ContainsFunc(j.work.Files(), func(file string) bool {
		return strings.HasSuffix(file, path.Ext(r.path)) && file != j.File.Path && (path.Dir(file) == "." || path.Dir(file) == path.Dir(j.File.Path))
	})
}

// isSiteAddress reports whether a link is to a page that a site generator or the code host makes.
func (j *judge) isSiteAddress(src *source, r *reference) bool {
	ending := path.Ext(r.path)
	if r.repo != "" || r.lines != nil {
		return false
	}
	if strings.HasPrefix(r.path, "/") && !isHomeFolder(strings.Split(r.path, "/")[1]) {
		return ending != ".md" && typeOf(r.path) != sourceType || len(src.endingIn(r.path[1:])) > 0
	}
	if typeOf(r.path) != unknownType && ending != ".html" {
		return false
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(r.path, "/"), ".html")
	return ending == ".html" || len(src.named(stem+".md"))+len(src.named(stem+".mdx")) > 0 ||
		!strings.Contains(stem, "/") && !strings.HasSuffix(r.path, "/") && stem != strings.ToUpper(stem)
}

// misplaced looks for the one file that has the cited name in another folder, and fits the claim.
func (j *judge) misplaced(src *source, r *reference, c *claim) (outcome, bool) {
	const mostCandidates = 20
	names := src.named(r.path)
	if len(names) > mostCandidates || isAbsolute(r.path) || r.form != linkForm && r.lines == nil && !c.sourced {
		return outcome{}, false
	}
	names = src.withoutOwn(names)
	var fits []outcome
	for _, name := range names {
		if src.Stat(strings.TrimSuffix(name, "/")) == tree.Missing {
			continue // a link that leads nowhere
		}
		if name == j.File.Path {
			continue
		}
		o := j.relocate(src, strings.TrimSuffix(name, "/"), r, c)
		if o.verdict == Moved && (o.footing == onTokens || len(names) == 1 && (r.form == linkForm || o.footing == onWords)) {
			fits = append(fits, o)
		}
	}
	if len(fits) != 1 {
		return outcome{}, false
	}
	o := fits[0]
	o.reason = fmt.Sprintf("%s does not exist; the file is %s", r.path, o.newPath)
	return o, true
}

// relocate judges a citation as if it named another file. It is Moved if it fits there.
func (j *judge) relocate(src *source, name string, r *reference, c *claim) outcome {
	o := j.at(src, name, r, c)
	if o.commit = src.commit; o.verdict == TokenAbsent {
		return o
	}
	o.certain = o.verdict != Moved || o.certain
	o.verdict, o.cause, o.severity, o.newPath = Moved, "", finding.Warning, name
	return o
}

package tree

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A scope is the ignore rules in force in one folder.
type scope struct {
	anyCase bool       // the rules are in lower case, and so must a path be
	ignored bool       // the folder itself is ignored, which no rule below can undo
	sets    []*ruleSet // later ones override earlier ones
}

// A ruleSet is one file of rules.
type ruleSet struct {
	rules  []*rule
	strip  int    // how much of a path names the file's own folder
	prefix string // for a file above the root, the way from there to the root
}

type rule struct {
	glob       string
	head, tail string // the literal ends of glob, which rule out most paths cheaply
	anchored   bool   // matches the whole path instead of the last name
	negated    bool
	dirOnly    bool
}

// Ignored reports whether the ignore rules cover a path, tracked or not. The
// path need not exist; a final slash then says that it is a folder.
func (t *Tree) Ignored(name string) bool {
	clean := path.Clean(name)
	if clean == "." || len(clean) > maxPathLength || path.IsAbs(clean) || LeavesRoot(clean) {
		return false
	}
	s := t.scope(path.Dir(clean))
	asFile, asFolder := s.ignores(clean, false), s.ignores(clean, true)
	if asFile != asFolder && (strings.HasSuffix(name, "/") || t.Stat(clean) == Directory) {
		return asFolder
	}
	return asFile
}

// MayBeIgnored reports whether a path lies under a .gitignore whose content a partial clone lacks.
func (t *Tree) MayBeIgnored(name string) bool {
	for dir := path.Dir(name); t.leftOut() != nil && fs.ValidPath(dir); dir = path.Join(dir, "..") {
		if _, err := t.Read(join(dir, ".gitignore")); errors.Is(err, git.ErrNoObject) {
			return true
		}
	}
	return false
}

func (t *Tree) scope(dir string) *scope {
	s, _ := t.scopes.Get(dir, func() (*scope, error) {
		if dir == "." {
			return t.withRulesOf(dir, t.outerScope()), nil
		}
		above := t.scope(path.Dir(dir))
		if above.ignores(dir, true) {
			return &scope{ignored: true}, nil
		}
		return t.withRulesOf(dir, above), nil
	})
	return s
}

// outerScope holds the rules that come from outside the root's own folders.
func (t *Tree) outerScope() *scope {
	outer := &scope{}
	if repo := t.Repo(); repo != nil {
		outer.anyCase = repo.IgnoresCase()
		for _, file := range repo.IgnoreFiles() {
			outer = outer.with(rulesIn(os.OpenFile, file.Name), ruleSet{prefix: file.Prefix})
		}
		return outer
	}
	return outer.with(rulesIn(t.root.OpenFile, filepath.Join(".git", "info", "exclude")), ruleSet{})
}

func (t *Tree) withRulesOf(dir string, above *scope) *scope {
	file, _ := t.Read(join(dir, ".gitignore")) // as in git, one that cannot be read has no rules
	return above.with(file, ruleSet{strip: len(join(dir, ""))})
}

// rulesIn reads a file that is not part of the tree, or gives nil.
func rulesIn(open func(string, int, fs.FileMode) (*os.File, error), name string) *File {
	raw, err := readRegular(open, name)
	if err != nil {
		return nil
	}
	file, _ := Decode(name, raw)
	return file
}

// with adds the rules of a file, which may be nil.
func (s *scope) with(file *File, set ruleSet) *scope {
	if file == nil {
		return s
	}
	if s.anyCase {
		set.prefix = strutil.LowerASCII(set.prefix)
	}
	for line := range strings.SplitSeq(file.Text, "\n") {
		if r, ok := parseRule(line); ok {
			if s.anyCase {
				r.glob, r.head, r.tail = strutil.LowerASCII(r.glob), strutil.LowerASCII(r.head), strutil.LowerASCII(r.tail)
			}
			set.rules = append(set.rules, &r)
		}
	}
	return &scope{anyCase: s.anyCase, sets: append(slices.Clip(s.sets), &set)}
}

// ignores judges a path that lies directly in the scope's folder.
func (s *scope) ignores(full string, isDir bool) bool {
	if s.ignored {
		return true
	}
	if s.anyCase {
		full = strutil.LowerASCII(full)
	}
	name := compose(full[strings.LastIndexByte(full, '/')+1:])
	for _, set := range slices.Backward(s.sets) {
		relative := compose(set.prefix + full[set.strip:])
		for _, r := range slices.Backward(set.rules) {
			subject := name
			if r.anchored {
				subject = relative
			}
			if (isDir || !r.dirOnly) && strings.HasSuffix(subject, r.tail) && strings.HasPrefix(subject, r.head) &&
				doublestar.MatchUnvalidated(r.glob, subject) {
				return !r.negated
			}
		}
	}
	return false
}

func parseRule(line string) (r rule, ok bool) {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		trimmed += " "
	}
	if strings.HasPrefix(trimmed, "#") {
		return rule{}, false
	}
	glob, negated := strings.CutPrefix(trimmed, "!")
	glob, dirOnly := strings.CutSuffix(glob, "/")
	r = rule{negated: negated, dirOnly: dirOnly, anchored: strings.Contains(glob, "/")}
	r.glob = doublestarSyntax(strings.TrimPrefix(glob, "/"))
	const special = `*?[]\`
	r.head, r.tail = r.glob, r.glob
	if first := strings.IndexAny(r.glob, special); first >= 0 {
		// The slash goes because "**/" also matches nothing at all.
		r.head, r.tail = r.glob[:first], strings.TrimPrefix(r.glob[strings.LastIndexAny(r.glob, special)+1:], "/")
	}
	return r, r.glob != "" && doublestar.ValidatePattern(r.glob)
}

// doublestarSyntax bridges the differences from git: there braces are plain
// text, classes have names, and "a/**" does not match "a" itself.
func doublestarSyntax(glob string) string {
	for strings.Contains(glob, "***") {
		glob = strings.ReplaceAll(glob, "***", "**")
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*"
	}
	if !strings.ContainsAny(glob, "{}:") {
		return glob
	}
	return strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
		"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z",
		"[:alnum:]", "a-zA-Z0-9", "[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t-\r", "[:blank:]", " \t").Replace(glob)
}

package cite

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A checker holds what the documents of one call share.
type checker struct {
	*treeFacts
	options   Options
	documents int
	versions  func() map[string][]git.Version
}

// treeFacts is what has been learnt of a tree, whichever documents cite it. All of it is worked out on demand.
type treeFacts struct {
	tree     *tree.Tree
	rootPath string // absolute, with forward slashes
	work     *source
	remotes  func() []string // as lower-case owner/name

	names   func() *match.Names
	history func() *git.History

	credentials memo.Map[string, tree.Credentials]
	commits     memo.Map[string, string]
	sources     memo.Map[string, *source]
	met         memo.Recent[*tree.File, *evidence]
	evidence    memo.Recent[content, *evidence]
	anchors     memo.Map[*tree.File, []markdown.Anchor]
	projects    memo.Map[*source, *project.Project]
	taskLists   memo.Map[content, map[string]string]
	lineMaps    memo.Recent[[2]*evidence, []int]
}

// A content is a file apart from where it was read, since most are the same at many commits.
type content struct{ path, text string }

func newChecker(facts *treeFacts, docs []*tree.File, options Options) *checker {
	c := &checker{treeFacts: facts, options: options, documents: len(docs)}
	const manyDocuments = 100
	facts.work.isBusy.Store(len(docs) >= manyDocuments)
	paths := make([]string, len(docs))
	for i, doc := range docs {
		paths[i] = doc.Path
	}
	c.versions = sync.OnceValue(func() map[string][]git.Version {
		if options.Fresh {
			return nil
		}
		return c.tree.Versions(paths)
	})
	return c
}

func newTreeFacts(t *tree.Tree) *treeFacts {
	c := &treeFacts{tree: t, rootPath: filepath.ToSlash(t.Dir()), work: workSource(t)}
	c.names = sync.OnceValue(func() *match.Names { return match.ReadNames(t) })
	c.history = c.work.history
	c.remotes = sync.OnceValue(func() (names []string) {
		if t.Repo() == nil {
			return nil
		}
		for _, remote := range t.Repo().Remotes() {
			if strings.Contains(remote, ":") && !strings.HasPrefix(remote, "file:") && !hasDrive(remote) {
				remote = strings.TrimSuffix(strings.TrimRight(strings.ToLower(strings.ReplaceAll(remote, ":", "/")), "/"), ".git")
				names = append(names, path.Join(path.Base(path.Dir(remote)), path.Base(remote)))
			}
		}
		return names
	})
	return c
}

// sourceAt returns the files at a revision, or nil if this clone lacks it.
func (c *checker) sourceAt(revision string) *source {
	if c.tree.Repo() == nil || revision == "" {
		return nil
	}
	commit := c.commits.Of(revision, func() string {
		commit, _ := c.tree.Repo().Resolve(revision)
		return commit
	})
	if commit == "" {
		return nil
	}
	return c.sources.Of(commit, func() *source { return commitSource(c.tree, c.work, commit) })
}

func (c *checker) read(src *source, name string) (*evidence, error) {
	file, err := src.Read(name)
	if err != nil {
		return nil, err
	}
	return c.evidenceOf(file), nil
}

func (c *checker) evidenceOf(file *tree.File) *evidence {
	// What is worked out about the smallest file takes as much memory as for this many bytes of a large one.
	const overhead = 3 << 10
	size := overhead + len(file.Text)
	// Finding it by its content takes as long as the file is.
	return c.met.Of(file, size, func() *evidence {
		return c.evidence.Of(content{file.Path, file.Text}, size, func() *evidence { return newEvidence(file) })
	})
}

// anchorsOf reports false for a document that passes a limit.
func (c *checker) anchorsOf(file *evidence) ([]markdown.Anchor, bool) {
	anchors, err := c.anchors.Get(file.File.File, func() ([]markdown.Anchor, error) {
		doc, err := markdown.Parse(file.File.File)
		if err != nil {
			return nil, err
		}
		return doc.Anchors(), nil
	})
	return anchors, err == nil
}

// prefix is the root's path within its repository, with a final slash, or "".
func (c *checker) prefix() string {
	if c.tree.Repo() == nil {
		return ""
	}
	return c.tree.Repo().Prefix()
}

// fileNamed returns the one source file that is named after a class, or "".
func (c *checker) fileNamed(class string) string {
	for _, ending := range []string{".java", ".kt", ".cs", ".scala", ".swift", ".php", ".tsx", ".ts"} {
		if files := c.work.named(class + ending); len(files) == 1 && path.Base(files[0]) == class+ending {
			return files[0]
		}
	}
	return ""
}

// isPackagePath reports whether a path with no ending goes on from a folder that holds nothing but packages.
func (c *checker) isPackagePath(name string) bool {
	parent := path.Dir(name)
	return wordlist.In(path.Base(parent), "internal pkg cmd crates packages apps libs modules") && c.work.Stat(parent) == tree.Directory
}

func (c *checker) hasSpacedNames() bool { return c.work.today().spaced }

// isRepoName reports whether a folder's name could be that of this repository on someone's machine.
func (j *judge) isRepoName(name string) bool {
	name = strings.ToLower(name)
	return name == strings.ToLower(path.Base(j.rootPath)) || name == strings.ToLower(path.Base(j.Frontmatter.Value("repository"))) ||
		slices.ContainsFunc(j.remotes(), func(remote string) bool { return path.Base(remote) == name })
}

// isRepo reports whether owner/name on a code host is this repository. With no remote, the name must do.
func (j *judge) isRepo(repo string) bool {
	if len(j.remotes()) == 0 {
		return j.isRepoName(path.Base(repo))
	}
	return slices.ContainsFunc(j.remotes(), func(remote string) bool { return strings.HasSuffix("/"+strings.ToLower(repo), "/"+remote) })
}

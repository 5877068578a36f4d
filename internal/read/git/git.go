// Package git reads a repository's index and history through the user's git.
//
// The repository is untrusted: nothing that its settings or attributes name is
// run, nothing is fetched, and nothing in it is locked or written. Paths are
// relative to the opened folder, with forward slashes.
package git

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// ErrNotInstalled means that there is no git program on the PATH.
var ErrNotInstalled = errors.New("git is not installed")

// A Repo is a repository seen from one folder of its work tree. It is safe for
// concurrent use.
type Repo struct {
	program string
	dir     string // the opened folder
	top     string // the top of the work tree
	prefix  string // dir from top, with a final slash; empty at the top
	exclude string // the file info/exclude
	shallow bool

	gaps     gaps
	objects  batch
	commits  memo.Map[string, commit]
	folders  memo.Map[string, []Entry]
	touched  memo.Map[string, []string]
	settings memo.Value[[]setting]
}

// Open finds the repository whose work tree holds dir.
func Open(dir string) (*Repo, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, ErrNotInstalled
	}
	if dir, err = fspath.Real(dir); err != nil {
		return nil, err
	}
	r := &Repo{program: program, dir: dir}
	out, err := r.run("", "rev-parse", "--is-inside-work-tree", "--is-shallow-repository",
		"--show-toplevel", "--show-prefix", "--git-path", "info/exclude")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) != 6 || lines[0] != "true" {
		return nil, errors.New("the folder is not in the repository's work tree")
	}
	r.shallow, r.top, r.prefix, r.exclude = lines[1] == "true", filepath.FromSlash(lines[2]), lines[3], lines[4]
	if !filepath.IsAbs(r.exclude) {
		r.exclude = filepath.Join(dir, r.exclude)
	}
	return r, nil
}

// Close ends the git process that serves objects, if one was started.
func (r *Repo) Close() {
	r.objects.mu.Lock()
	defer r.objects.mu.Unlock()
	r.objects.stop()
}

// Prefix is the opened folder's path from the top of the work tree, with a
// final slash. It is empty at the top.
func (r *Repo) Prefix() string { return r.prefix }

// Index lists the files and the submodules that git tracks.
func (r *Repo) Index() (files, submodules []string, err error) {
	out, err := r.run("", "ls-files", "-z", "--stage")
	if err != nil {
		return nil, nil, err
	}
	for _, record := range fields(out) {
		info, path, _ := strings.Cut(record, "\t")
		if strings.HasPrefix(info, modeSubmodule) {
			submodules = append(submodules, path)
		} else {
			files = append(files, path)
		}
	}
	// A path in conflict is listed once for each side.
	return slices.Compact(files), slices.Compact(submodules), nil
}

// An IgnoreFile holds ignore rules that reach the opened folder from outside it.
type IgnoreFile struct {
	Name   string // on disk; it may not exist
	Prefix string // what to put before a path to match it against these rules
}

// IgnoreFiles lists the user's and the repository's exclude files and the
// .gitignore files above the opened folder. Later ones override earlier ones.
func (r *Repo) IgnoreFiles() []IgnoreFile {
	files := []IgnoreFile{{r.userExcludes(), r.prefix}, {r.exclude, r.prefix}}
	for dir, rest := r.top, r.prefix; rest != ""; {
		files = append(files, IgnoreFile{filepath.Join(dir, ".gitignore"), rest})
		name, below, _ := strings.Cut(rest, "/")
		dir, rest = filepath.Join(dir, name), below
	}
	return files
}

func (r *Repo) userExcludes() string {
	name := "~/.config/git/ignore"
	if config := os.Getenv("XDG_CONFIG_HOME"); config != "" {
		name = filepath.Join(config, "git", "ignore")
	}
	settings, _ := r.config() // unreadable settings leave the default
	for _, s := range settings {
		if s.key == "core.excludesfile" {
			name = s.value
		}
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := os.UserHomeDir()
		name = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.top, name)
	}
	return name
}

// Origin gives the URL of the remote named origin, or else of the first, without credentials. It is "" if there is none.
func (r *Repo) Origin() string {
	settings, _ := r.config() // unreadable settings name no remote
	if at := slices.IndexFunc(settings, func(s setting) bool { return s.key == "remote.origin.url" }); at >= 0 {
		return withoutCredentials(settings[at].value)
	}
	if remotes := r.Remotes(); len(remotes) > 0 {
		return remotes[0]
	}
	return ""
}

// Name gives the name of the folder at the top of the work tree.
func (r *Repo) Name() string { return filepath.Base(r.top) }

// Remotes lists the URLs of the remotes, without credentials.
func (r *Repo) Remotes() []string {
	var urls []string
	settings, _ := r.config() // unreadable settings name no remote
	for _, s := range settings {
		if strings.HasPrefix(s.key, "remote.") && strings.HasSuffix(s.key, ".url") {
			urls = append(urls, withoutCredentials(s.value))
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

// UserEmail is the address that the user commits under, or "" if none is set.
func (r *Repo) UserEmail() (email string) {
	settings, _ := r.config() // unreadable settings name nobody
	for _, s := range settings {
		if s.key == "user.email" {
			email = s.value
		}
	}
	return email
}

// withoutCredentials works on the text, because git accepts addresses that
// net/url refuses, such as a password with a slash or a bare percent sign.
func withoutCredentials(address string) string {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		return address // a path, or user@host:path, which has no room for a password
	}
	if u, err := url.Parse(address); err == nil && u.User == nil && u.Port() == "" && !strings.HasSuffix(u.Host, ":") {
		rest, _, _ = strings.Cut(rest, "?")
		return scheme + "://" + rest
	}
	rest, _, _ = strings.Cut(rest[strings.LastIndexByte(rest, '@')+1:], "?")
	return scheme + "://" + rest
}

// IgnoresCase reports whether core.ignoreCase is set, so that git takes names that differ in case for the same.
func (r *Repo) IgnoresCase() (ignores bool) {
	settings, _ := r.config() // unreadable settings leave the default
	for _, s := range settings {
		if s.key == "core.ignorecase" {
			ignores = !slices.Contains([]string{"false", "no", "off", "0", ""}, strings.ToLower(s.value))
		}
	}
	return ignores
}

// isPartial reports whether the clone was made to lack objects.
func (r *Repo) isPartial() bool {
	settings, _ := r.config() // unreadable settings name no remote
	return slices.ContainsFunc(settings, func(s setting) bool {
		return s.key == "extensions.partialclone" || strings.HasPrefix(s.key, "remote.") && strings.HasSuffix(s.key, ".promisor")
	})
}

type setting struct{ key, value string }

func (r *Repo) config() ([]setting, error) {
	return r.settings.Get(func() ([]setting, error) {
		out, err := r.run("", "config", "-z", "--list")
		if err != nil {
			return nil, fmt.Errorf("cannot read git's settings: %w", err)
		}
		var settings []setting
		for _, record := range fields(out) {
			key, value, hasValue := strings.Cut(record, "\n")
			if !hasValue {
				value = "true"
			}
			settings = append(settings, setting{key, value})
		}
		return settings, nil
	})
}

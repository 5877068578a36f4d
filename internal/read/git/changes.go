package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxLinkSize is above the longest link target that any system allows.
const maxLinkSize = 64 << 10

// A change is one path in git's raw diff format.
type change struct {
	path             string
	oldMode, newMode string
	oldID, newID     string
	status           string // a letter for each parent
}

// parseChange reads ":MODE MODE ID ID STATUS". A merge has one more colon, mode
// and id for each further parent.
func parseChange(info, path string) (change, bool) {
	words := strings.Fields(strings.TrimLeft(info, ":"))
	sides := len(words) / 2
	if sides < 2 {
		return change{}, false
	}
	return change{path, words[0], words[sides-1], words[sides], words[2*sides-1], words[len(words)-1]}, true
}

// Changed lists every path that differs between rev and the work tree, sorted:
// modified, added, deleted, untracked, and both sides of a rename. Content
// filters are never run, so a touched file that has one may count as changed.
func (r *Repo) Changed(rev string) ([]string, error) {
	id, err := r.Resolve(rev)
	if err != nil {
		return nil, err
	}
	// Unlike `git diff`, this never refreshes the index. Looking for dirty
	// submodules would start git under their settings.
	diff, err := r.runUnfiltered("", "diff-index", "-z", "--raw", "--no-abbrev", "--no-renames",
		"--relative", "--ignore-submodules=dirty", id, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := r.run("", "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, path := range fields(untracked) {
		paths = append(paths, strings.TrimSuffix(path, "/")) // a nested repository has the slash
	}
	var touched []change
	for records := fields(diff); len(records) >= 2; records = records[2:] {
		c, ok := parseChange(records[0], records[1])
		switch {
		case !ok || c.oldMode != c.newMode || strings.Trim(c.newID, "0") != "":
			paths = append(paths, records[1])
		case kindOf(c.newMode) == File && r.isRegular(c.path):
			touched = append(touched, c)
		case kindOf(c.newMode) != Symlink || !r.sameLink(c):
			paths = append(paths, c.path)
		}
	}
	// A file is unchanged if it matches as it is, or with line ends converted.
	for _, conversion := range []string{"--no-filters", "--filters"} {
		if touched, err = r.differing(touched, conversion); err != nil {
			return nil, err
		}
	}
	for _, c := range touched {
		paths = append(paths, c.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// isRegular keeps pipes and unreadable files, which would stop git, from being hashed.
func (r *Repo) isRegular(path string) bool {
	name := filepath.Join(r.dir, path)
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(name)
	return err == nil && file.Close() == nil
}

func (r *Repo) sameLink(c change) bool {
	now, err := os.Readlink(filepath.Join(r.dir, c.path))
	if err != nil {
		return false
	}
	then, err := r.Blob(c.oldID, maxLinkSize)
	return err == nil && string(then) == filepath.ToSlash(now)
}

// differing keeps the files whose content does not hash to their old id.
func (r *Repo) differing(files []change, conversion string) ([]change, error) {
	if len(files) == 0 {
		return nil, nil
	}
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	var input strings.Builder
	for _, c := range files {
		input.WriteString(`"` + escape.Replace(r.prefix+c.path) + "\"\n")
	}
	out, err := r.runUnfiltered(input.String(), "-C", r.top, "-c", "core.safecrlf=false", "hash-object", conversion, "--stdin-paths")
	if err != nil {
		return nil, err
	}
	var differ []change
	ids := strings.Fields(out)
	for i, c := range files {
		if i >= len(ids) || ids[i] != c.oldID {
			differ = append(differ, c)
		}
	}
	return differ, nil
}

// Staged lists the paths that only one of HEAD and the index has. It is empty when git cannot tell.
func (r *Repo) Staged() []string {
	out, _ := r.run("", "diff-index", "--cached", "-z", "--name-only", "--diff-filter=AD", "--no-renames",
		"--relative", "--ignore-submodules=all", "HEAD", "--")
	return fields(out)
}

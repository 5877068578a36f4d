package git

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Touched lists the tracked files that may differ from a commit, sorted. The caller must not change them.
// It goes by size and time alone, so it also lists a file that was saved unchanged.
func (r *Repo) Touched(commit string) ([]string, error) {
	id, err := r.Resolve(commit)
	if err != nil {
		return nil, err
	}
	return r.touched.Get(id, func() ([]string, error) {
		out, err := r.runUnfiltered("", "diff-index", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules=all", id, "--")
		return slices.Sorted(slices.Values(fields(out))), err
	})
}

// Bases gives the commits that recent work was built on. It walks back from HEAD, and each path ends
// at known, at the first commit authored before since (a date that a rebase keeps), or after most commits in all.
func (r *Repo) Bases(since time.Time, known string, most int) (bases []string) {
	head, err := r.Resolve("HEAD")
	if err != nil {
		return nil
	}
	queue := []string{head}
	for i := 0; i < len(queue); i++ {
		c, err := r.commit(queue[i])
		if err != nil {
			continue // past the edge of a shallow clone
		}
		parents, authored := c.lineage()
		if c.id == known || authored < since.Unix() || len(parents) == 0 || i >= most {
			bases = append(bases, c.id)
			continue
		}
		for _, parent := range parents {
			if !slices.Contains(queue, parent) {
				queue = append(queue, parent)
			}
		}
	}
	return bases
}

// lineage gives a commit's parents, and when it was authored in Unix seconds.
func (c commit) lineage() (parents []string, authored int64) {
	for line := range strings.Lines(c.header) {
		switch words := strings.Fields(line); {
		case strings.HasPrefix(line, "parent ") && len(words) == 2:
			parents = append(parents, words[1])
		case strings.HasPrefix(line, "author ") && len(words) > 2:
			authored, _ = strconv.ParseInt(words[len(words)-2], 10, 64) // a damaged date counts as old
		}
	}
	return parents, authored
}

// Authored gives the time at which a commit was written.
func (r *Repo) Authored(rev string) (time.Time, error) {
	c, err := r.commit(rev)
	_, authored := c.lineage()
	return time.Unix(authored, 0), err
}

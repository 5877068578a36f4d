package fixer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/read/tree"
)

// launchClaude gives Claude Code its file tools alone. Beyond the copy it may read the repository, as it may when started there.
func launchClaude(s setting) (launch, error) {
	tools, allowed := "Read,Edit,Write,Glob,Grep", []string{"Read(" + claudePath(s.root) + "/**)"}
	if s.browse {
		tools, allowed = tools+",WebFetch,WebSearch", append(allowed, "WebFetch", "WebSearch")
	}
	denied, err := claudeDenials(s)
	if err != nil {
		return launch{}, err
	}
	args := append([]string{"-p", instruction, "--tools", tools, "--allowedTools"}, allowed...)
	if len(denied) > 0 {
		args = append(append(args, "--disallowedTools"), denied...)
	}
	args = append(args, "--permission-mode", "acceptEdits", "--safe-mode", "--strict-mcp-config", "--no-session-persistence")
	return launch{args: append(args, s.extra...), env: []string{"CLAUDE_CODE_TMPDIR=" + s.temp}}, nil
}

// claudePath spells an absolute path as a permission rule does: //home/a, or //c/Users/a.
func claudePath(dir string) string {
	volume := filepath.VolumeName(dir)
	return "/" + path.Join("/", strings.ToLower(strings.TrimSuffix(filepath.ToSlash(volume), ":")), filepath.ToSlash(dir[len(volume):]))
}

// claudeDenials carries over what the project's settings deny or ask about, since Claude Code does not find them from the copy.
func claudeDenials(s setting) (rules []string, err error) {
	project, err := tree.Open(s.root)
	if err != nil {
		return nil, err
	}
	defer project.Close()
	for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
		var settings struct {
			Permissions struct {
				Deny []string `json:"deny"`
				Ask  []string `json:"ask"`
			} `json:"permissions"`
		}
		file, err := project.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || strings.TrimSpace(file.Text) != "" && json.Unmarshal([]byte(file.Text), &settings) != nil {
			return nil, fmt.Errorf("%s cannot be read as JSON settings, so what it denies to the fixer is not known", name)
		}
		for _, rule := range slices.Concat(settings.Permissions.Deny, settings.Permissions.Ask) {
			rules = append(rules, anchored(rule, s)...)
		}
	}
	return rules, nil
}

// anchored makes a rule of the project mean the same files, in the repository and in the copy.
func anchored(rule string, s setting) []string {
	tool, pattern, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	switch {
	case !slices.Contains([]string{"Read", "Edit", "Write", "Glob", "Grep", "WebFetch", "WebSearch"}, tool):
		return nil // the preset has no such tool
	case pattern == "", strings.HasPrefix(tool, "Web"), strings.HasPrefix(pattern, "//"), strings.HasPrefix(pattern, "~/"):
		return []string{rule}
	}
	if pattern = strings.TrimPrefix(pattern, "./"); !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern // as in .gitignore, a bare name stands at any depth
	}
	pattern = strings.TrimPrefix(pattern, "/")
	under := func(dir, pattern string) string { return tool + "(" + claudePath(dir) + "/" + pattern + ")" }
	rules := []string{under(s.root, pattern)}
	folder, _ := filepath.Rel(s.root, s.dir)
	for name := range strings.SplitSeq(filepath.ToSlash(folder), "/") {
		first, rest, _ := strings.Cut(pattern, "/")
		if name == "." || first == "**" {
			break
		}
		if matches, _ := path.Match(first, name); !matches {
			return rules
		}
		if pattern = rest; rest == "" {
			pattern = "**"
		}
	}
	return append(rules, under(s.copyDir, pattern))
}

package manifest

import (
	"errors"
	"path"
	"strings"

	"github.com/tailscale/hujson"
)

// A Hook is a command that an agent's settings have it run.
type Hook struct {
	Command    string
	Dir        string // where it runs, if the settings say
	Start, End int    // of its string in the file
}

// IsAgentSettings reports whether a path is where an agent reads a project's hooks.
func IsAgentSettings(name string) bool {
	if !strings.HasSuffix(name, ".json") {
		return false
	}
	folder := path.Base(path.Dir(name))
	switch path.Base(name) {
	case "settings.json", "settings.local.json":
		return folder == ".claude" || folder == ".gemini" || folder == ".qwen" || folder == ".factory"
	case "hooks.json":
		if folder == ".cursor" || folder == ".codex" || folder == ".windsurf" {
			return true
		}
	}
	return strings.HasSuffix("/"+path.Dir(name), "/.github/hooks")
}

// Hooks lists the commands of the hooks and the status line in an agent's settings, which may have comments.
func Hooks(text string) (hooks []Hook, err error) {
	const deepest = 10_000 // the parser recurses
	if strings.Count(text, "[")+strings.Count(text, "{") > deepest {
		return nil, errors.New("it has too many brackets")
	}
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil, errors.New("it is not valid JSON")
	}
	for _, pointer := range []string{"/hooks", "/statusLine"} {
		part := root.Find(pointer)
		if part == nil {
			continue
		}
		for value := range part.All() {
			for _, key := range []string{"/command", "/bash"} {
				if command := value.Find(key); stringOf(command) != "" {
					hooks = append(hooks, Hook{stringOf(command), stringOf(value.Find("/cwd")), command.StartOffset, command.EndOffset})
				}
			}
		}
	}
	return hooks, nil
}

func stringOf(value *hujson.Value) string {
	if value == nil {
		return ""
	}
	if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

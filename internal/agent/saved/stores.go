package saved

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// A store is how an agent lays its sessions out in its user's folder. Names are from there, with forward slashes.
type store struct {
	patterns []string // they leave out the files of delegated agents, which are read with their sessions
	// mayHold, if set, tells by a session's name alone whether it can have started in root.
	mayHold func(name, root string) bool
	// workedIn gives the folder in which a session started, or "".
	workedIn func(folder, name string, repo repository) string
}

// stores are by the host's name. opencode keeps a database instead.
var stores = map[string]store{
	"claude":  {[]string{"projects/*/*.jsonl"}, claudeMayHold, startedIn},
	"codex":   {[]string{"sessions/*.jsonl", "sessions/*/*/*/*.jsonl", "archived_sessions/*.jsonl"}, nil, startedIn},
	"gemini":  {[]string{"tmp/*/chats/session-*.json", "tmp/*/chats/session-*.jsonl"}, nil, geminiWorkedIn},
	"copilot": {[]string{"session-state/*.jsonl", "session-state/*/events.jsonl"}, nil, startedIn},
	"cursor":  {[]string{"projects/*/agent-transcripts/*.jsonl", "projects/*/agent-transcripts/*/*.jsonl"}, nil, cursorWorkedIn},
}

// project gives the second element of a name, which is the project's folder in all stores that have one.
func project(name string) string { return strings.Split(name, "/")[1] }

// claudeMayHold reads the name of a project's folder: its path with all but letters and digits replaced, cut short when long.
func claudeMayHold(name, root string) bool {
	const kept = 100
	want := lettersOf(root)
	return strings.HasPrefix(lettersOf(project(name)), want[:min(len(want), kept)])
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// geminiWorkedIn reads the project's marker. Older versions have none, and name the folder by a hash of the path.
func geminiWorkedIn(folder, name string, repo repository) string {
	if root, err := os.ReadFile(filepath.Join(folder, "tmp", project(name), ".project_root")); err == nil {
		return strings.TrimSpace(string(root))
	}
	for _, root := range repo {
		if sum := sha256.Sum256([]byte(root)); hex.EncodeToString(sum[:]) == project(name) {
			return root
		}
	}
	return ""
}

// cursorWorkedIn has only the folder's name to go by, in which a subfolder looks like a neighbour. So it knows only a root.
func cursorWorkedIn(_, name string, repo repository) string {
	for _, root := range repo {
		if lettersOf(project(name)) == lettersOf(root) {
			return root
		}
	}
	return ""
}

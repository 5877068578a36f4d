package fixer

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

const geminiOffline = `[[rule]]
toolName = ["web_fetch", "google_web_search"]
decision = "deny"
priority = 999
`

// launchGemini approves edits. That mode approves web_fetch too, so a policy takes it back.
func launchGemini(s setting) (launch, error) {
	l := launch{args: []string{"-p", instruction}}
	if !s.browse {
		policy := filepath.Join(s.temp, "offline.toml")
		if err := os.WriteFile(policy, []byte(geminiOffline), 0o600); err != nil {
			return launch{}, err
		}
		l.args = append(l.args, "--admin-policy", policy) // --policy would replace the user's own
	}
	l.args = append(append(l.args, "--approval-mode", "auto_edit"), s.extra...)
	const trust = "GEMINI_CLI_TRUST_WORKSPACE"
	if os.Getenv(trust) == "" && geminiTrusts(s.dir) {
		l.env = []string{trust + "=true"}
	}
	return l, nil
}

// geminiTrusts reports whether the user has trusted a folder, and so its copy. As in Gemini CLI, the longest rule decides.
func geminiTrusts(dir string) (trusted bool) {
	home, _ := os.UserHomeDir()
	standard := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini", "trustedFolders.json")
	data, err := os.ReadFile(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), standard))
	var rules map[string]string
	if err != nil || json.Unmarshal(data, &rules) != nil {
		return false
	}
	longest := 0
	for written, level := range rules {
		folder := written
		if level == "TRUST_PARENT" {
			folder = filepath.Dir(written)
		}
		trusts := level == "TRUST_FOLDER" || level == "TRUST_PARENT"
		folder, err := fspath.Real(folder)
		if _, inside := fspath.Under(folder, dir); err == nil && inside && (len(written) > longest || len(written) == longest && !trusts) {
			longest, trusted = len(written), trusts
		}
	}
	return trusted
}

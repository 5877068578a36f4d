//go:build unix

package git

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOldGitIsNamed(t *testing.T) {
	for version, want := range map[string]string{
		"2.14.2":                 "git 2.14.2 is too old: assay needs 2.15 or later",
		"1.8.3.1":                "git 1.8.3.1 is too old: assay needs 2.15 or later",
		"2.39.5 (Apple Git-154)": "git 2.39.5 (Apple Git-154) refused a command: Unknown option: --no-optional-locks",
	} {
		// This is how git 2.14 answers.
		script := "#!/bin/sh\n[ \"$1\" = version ] && echo 'git version " + version + "' && exit\necho 'Unknown option: --no-optional-locks' >&2\nexit 129\n"
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700))
		t.Setenv("PATH", dir)
		_, err := Open(dir)
		if err == nil {
			t.Fatal("the repository was opened")
		}
		equal(t, err.Error(), want)
	}
}

package setup

import (
	"os"
	"runtime"
	"testing"
)

func TestCall(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are a POSIX shell's")
	}
	dir := repository(t, map[string]string{"my bin/assay": "", "text/assay": ""})
	binary := dir + "/my bin/assay"
	must(0, os.Chmod(binary, 0o755))
	t.Setenv("PATH", dir+"/my bin")
	t.Setenv("HOME", dir)
	const other, unsure, missing = "not the hook", "unsure", ""
	for _, c := range []struct {
		handler
		want string
	}{
		{handler{Command: "assay hook claude"}, binary},
		{handler{Command: "DEBUG=1 assay hook --warn-only claude || true"}, binary},
		{handler{Command: `"$CLAUDE_PROJECT_DIR"/my\ bin/assay hook claude`}, binary},
		{handler{Command: `~/'my bin'/assay hook claude`}, binary},
		{handler{Command: "./my bin/assay", Args: []string{"hook", "claude"}}, binary},
		{handler{Command: "./text/assay hook claude"}, missing},
		{handler{Command: "assay-next hook claude"}, missing},
		{handler{Command: "$(go env GOPATH)/bin/assay hook claude"}, unsure},
		{handler{Command: "$NOT_SET_HERE/assay hook claude"}, unsure},
		{handler{Command: "PATH=/opt assay hook claude"}, unsure},
		{handler{Command: "cd tools && ./assay hook claude"}, unsure},
		{handler{Command: "go run ./cmd/assay hook claude"}, unsure},
		{handler{Command: "assay hook codex"}, other},
		{handler{Command: "other hook claude"}, other},
		{handler{Command: "echo 'assay hook claude'"}, other},
		{handler{Command: "true # assay hook claude"}, other},
	} {
		got := other
		if call, ok := c.call("claude"); ok {
			var known bool
			if got, known = call.binary(dir); !known {
				got = unsure
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.Command, got, c.want)
		}
	}
}

package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// patience ends a git that waits for ever, as it does on a pipe inside .git.
const patience = 2 * time.Minute

// emptyVariable lets --config-env blank a setting whose name holds "=", which -c cannot.
const (
	configEnv     = "--config-env"
	emptyVariable = "ASSAY_EMPTY"
)

// command is the only place where git is started on a repository.
func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	guards := []string{
		"--no-pager", "--no-optional-locks", "--no-replace-objects", "--literal-pathspecs",
		"-c", "core.fsmonitor=",
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "advice.graftFileDeprecated=false",
	}
	cmd := exec.CommandContext(ctx, r.program, append(guards, args...)...)
	cmd.Dir = r.dir
	cmd.WaitDelay = time.Second
	cmd.Env = append(slices.DeleteFunc(os.Environ(), misdirects),
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // no transport, for a git that predates the line above
		"GIT_GRAFT_FILE="+os.DevNull,
		"GIT_TERMINAL_PROMPT=0",
		"LC_ALL=C",
		emptyVariable+"=",
	)
	return cmd
}

// misdirects picks the inherited variables that could point git at another
// repository or index, as those of a hook do. The user's own settings stay:
// safe.directory is among them.
func misdirects(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.HasPrefix(name, "GIT_") && !strings.HasPrefix(name, "GIT_CONFIG_") &&
		name != "GIT_EXEC_PATH" && name != "GIT_CEILING_DIRECTORIES"
}

func (r *Repo) run(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := r.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			return "", fmt.Errorf("git gave no answer in %v", patience)
		}
		return "", r.failure(err, stderr.String())
	}
	return stdout.String(), nil
}

// failure gives git's own reason on one line, without this machine's path.
func (r *Repo) failure(err error, stderr string) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == usageStatus {
		return r.refusal(stderr)
	}
	for line := range strings.Lines(stderr) {
		if reason, ok := strings.CutPrefix(line, "fatal: "); ok {
			return fmt.Errorf("git: %s", strings.ReplaceAll(strings.TrimSpace(reason), filepath.ToSlash(r.dir), "."))
		}
	}
	return fmt.Errorf("git: %w", err)
}

// runUnfiltered is for commands that read the work tree. Git has no switch that
// turns content filters off, so each one that is defined is blanked.
func (r *Repo) runUnfiltered(input string, args ...string) (string, error) {
	settings, err := r.config()
	if err != nil {
		return "", err
	}
	var blanks []string
	for _, s := range settings {
		switch {
		case !strings.HasPrefix(s.key, "filter."):
		case strings.Contains(s.key, "="):
			blanks = append(blanks, configEnv+"="+s.key+"="+emptyVariable)
		default:
			blanks = append(blanks, "-c", s.key+"=")
		}
	}
	return r.run(input, append(blanks, args...)...)
}

// fields splits the output of a command run with -z.
func fields(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

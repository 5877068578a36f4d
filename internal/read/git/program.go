package git

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The oldest git that has every option in use. An older one refuses the first command,
// so the version is asked for only after a failure.
const (
	leastMajor = 2
	leastMinor = 15
)

// usageStatus is how git exits when it does not know an option.
const usageStatus = 129

// Installed gives the version of the git on the PATH, and an error if there is none or it is too old.
func Installed() (version string, err error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return "", ErrNotInstalled
	}
	return versionOf(program)
}

func versionOf(program string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "version")
	cmd.Dir = filepath.Dir(program) // away from the audited repository
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git version: %w", err)
	}
	version := strings.TrimPrefix(strings.TrimSpace(string(out)), "git version ")
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && slices.Compare([]int{major, minor}, []int{leastMajor, leastMinor}) < 0 {
		return version, fmt.Errorf("git %s is too old: assay needs %d.%d or later", version, leastMajor, leastMinor)
	}
	return version, nil
}

// refusal explains why git did not know an option.
func (r *Repo) refusal(stderr string) error {
	version, err := versionOf(r.program)
	if err != nil {
		return err
	}
	if strings.Contains(stderr, configEnv) {
		return fmt.Errorf(`git %s cannot turn off a content filter whose name holds "=": that takes 2.31 or later`, version)
	}
	reason, _, _ := strings.Cut(stderr, "\n")
	return fmt.Errorf("git %s refused a command: %s", version, reason)
}

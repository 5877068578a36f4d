//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

// A group is a process and everything that it starts.
type group struct{ id int }

func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process.Pid}, nil
}

// kill fails only if the group is already empty.
func (g group) kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) }

func crashed(exitCode int) bool { return exitCode < 0 }

// crashedBeforeKill reports whether a process that we killed had died of another signal.
func crashedBeforeKill(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() != syscall.SIGKILL
}

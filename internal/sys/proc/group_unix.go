//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

// A group is a process and everything that it starts.
type group struct {
	id     int
	keeper *exec.Cmd // nil if it could not start
}

func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process.Pid, startKeeper(cmd.Process.Pid)}, nil
}

// startKeeper adds a member that kills the group when its stdin closes, which
// happens even if we are killed outright.
func startKeeper(id int) *exec.Cmd {
	keeper := exec.Command("/bin/sh", "-c", "read _; kill -9 0")
	keeper.Dir, keeper.Env = "/", []string{}
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: id}
	if _, err := keeper.StdinPipe(); err != nil || keeper.Start() != nil {
		return nil
	}
	return keeper
}

func (g group) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL) // it fails only if the group is already empty
	if g.keeper != nil {
		_ = g.keeper.Wait()
	}
}

func crashed(exitCode int) bool { return exitCode < 0 }

// crashedBeforeKill reports whether a process that we killed had died of another signal.
func crashedBeforeKill(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() != syscall.SIGKILL
}

//go:build !windows

package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

const sceneVariable = "ASSAY_TEST_SCENE"

func TestMain(m *testing.M) {
	if scene := os.Getenv(sceneVariable); scene != "" {
		play(scene)
		return
	}
	m.Run()
}

func terminate() { _ = syscall.Kill(os.Getpid(), syscall.SIGTERM) }

func awaitPending() {
	for pending := false; !pending; time.Sleep(time.Millisecond) {
		state.Lock()
		pending = state.pending != nil
		state.Unlock()
	}
}

// play runs in a process of its own, which signals itself.
func play(scene string) {
	Watch(os.Stderr)
	switch scene {
	case "idle":
		if dir, err := os.MkdirTemp("", "scratch"); err == nil {
			Cleanup(func() { _ = os.Remove(dir) })
			terminate()
			time.Sleep(time.Minute)
		}
	case "held":
		outer, inner := Hold(), Hold()
		terminate()
		awaitPending()
		inner()
		fmt.Print("written")
		outer()
	case "twice":
		Hold()
		terminate()
		awaitPending()
		terminate()
		time.Sleep(time.Minute)
	case "cancelled":
		ctx, stop := Context(context.Background())
		terminate()
		<-ctx.Done()
		stop()
	}
	fmt.Print("survived")
}

func TestSignal(t *testing.T) {
	for _, c := range []struct{ scene, output, end string }{
		{"idle", "", "signal: terminated"},
		{"held", "written", "signal: terminated"},
		{"twice", "", "signal: terminated"},
		{"cancelled", "survived", "exit status 0"},
	} {
		t.Run(c.scene, func(t *testing.T) {
			temp := t.TempDir()
			cmd := exec.CommandContext(t.Context(), os.Args[0])
			cmd.Env = append(os.Environ(), sceneVariable+"="+c.scene, "TMPDIR="+temp)
			output, _ := cmd.Output()
			if string(output) != c.output || cmd.ProcessState.String() != c.end {
				t.Errorf("printed %q and ended with %v, want %q and %s", output, cmd.ProcessState, c.output, c.end)
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("left %v behind", left)
			}
		})
	}
}

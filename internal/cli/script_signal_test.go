package cli_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

// assayCommand prepares assay in the script's folder, with a temporary folder of its own.
func assayCommand(ts *testscript.TestScript, args []string) (cmd *exec.Cmd, temp string) {
	temp, err := os.MkdirTemp(ts.Getenv("TMPDIR"), "")
	ts.Check(err)
	cmd = exec.Command("assay", args...)
	cmd.Dir, cmd.Env = ts.MkAbs("."), []string{"TMPDIR=" + temp}
	for _, name := range []string{"PATH", "HOME", "GOCACHE", "GOCOVERDIR", "GIT_AUTHOR_EMAIL", "GIT_CEILING_DIRECTORIES"} {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	return cmd, temp
}

func closedPipe(ts *testscript.TestScript, _ bool, args []string) {
	reader, writer, err := os.Pipe()
	ts.Check(err)
	ts.Check(reader.Close())
	defer writer.Close()
	var complaints bytes.Buffer
	cmd, _ := assayCommand(ts, args[1:])
	cmd.Stdout, cmd.Stderr = writer, &complaints
	_ = cmd.Run()
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != args[0] || strings.Contains(complaints.String(), "pipe") {
		ts.Fatalf("ended with %v, want %s and no word of the pipe\n%s", cmd.ProcessState, args[0], &complaints)
	}
}

// interruptAt may lose the race with a quick command. What a script then asserts must hold all the same.
func interruptAt(ts *testscript.TestScript, _ bool, args []string) {
	cmd, temp := assayCommand(ts, args[2:])
	cmd.Stdout, cmd.Stderr = ts.Stdout(), ts.Stderr()
	ts.Check(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if found, _ := filepath.Glob(ts.MkAbs(args[1])); len(found) > 0 {
			_ = cmd.Process.Signal(map[string]os.Signal{"INT": os.Interrupt, "TERM": syscall.SIGTERM}[args[0]])
			break
		}
	}
	ts.Logf("ended: %v", <-ended)
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		ts.Fatalf("left %v in the temporary folder", left)
	}
	ts.Check(filepath.WalkDir(cmd.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (strings.HasSuffix(path, ".tmp") || strings.HasSuffix(path, "-journal")) {
			ts.Fatalf("left %s behind", path)
		}
		return err
	}))
}

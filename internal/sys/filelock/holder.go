package filelock

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Holder names the processes that hold a lock of any kind on a file, SQLite's included.
// Only Linux tells, and only of processes that this user may inspect.
func Holder(path string) string {
	const unknown = "another process"
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return unknown
	}
	var holders []string
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		dir := filepath.Join("/proc", process.Name())
		if pid, err := strconv.Atoi(process.Name()); err == nil && holds(dir, path) {
			name, _ := os.ReadFile(filepath.Join(dir, "comm")) // not its arguments, which may hold a password
			holders = append(holders, fmt.Sprintf("process %d (%q)", pid, bytes.TrimSpace(name)))
		}
	}
	if len(holders) == 0 {
		return unknown
	}
	return strings.Join(holders, " and ")
}

// holds asks the process's open files. /proc/locks would name the process that took the lock,
// which may have ended and left it to another.
func holds(process, path string) bool {
	files, _ := os.ReadDir(filepath.Join(process, "fd"))
	for _, file := range files {
		if target, _ := os.Readlink(filepath.Join(process, "fd", file.Name())); target != path {
			continue
		}
		if info, _ := os.ReadFile(filepath.Join(process, "fdinfo", file.Name())); bytes.Contains(info, []byte("\nlock:")) {
			return true
		}
	}
	return false
}

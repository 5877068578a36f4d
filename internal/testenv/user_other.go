//go:build !unix

package testenv

import (
	"errors"
	"os/exec"
)

func runUnprivileged(*exec.Cmd, string) error {
	return errors.New("the tests start PostgreSQL on Unix only")
}

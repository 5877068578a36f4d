package live

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/assay-dev/assay/internal/cli"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// The programs must reach no network, and no installation, setting or credential of this machine. So the test starts
// itself again in namespaces of its own, with an empty environment, and covers up whatever they might find.

// stageVariable names the folder that holds all that the second start may see: bin, packages, source, and the turns' own folders.
const stageVariable = "ASSAY_LIVE_STAGE"

var (
	stage   = os.Getenv(stageVariable)
	lacking error // why the programs cannot be run
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "assay" {
		os.Exit(cli.Main())
	}
	if flag.Parse(); stage != "" {
		lacking = seal(strings.Split(os.Getenv("HIDE"), string(os.PathListSeparator)), os.Getenv("PACKAGES"))
	} else if status, err := startApart(); err == nil {
		os.Exit(status)
	} else {
		lacking = err
	}
	os.Exit(m.Run())
}

func needPrograms(t *testing.T) {
	t.Helper()
	if lacking != nil && os.Getenv("CI") != "" {
		t.Fatalf("%v, and CI must run every test", lacking)
	} else if lacking != nil {
		t.Skip(lacking)
	}
}

func startApart() (status int, err error) {
	packages := os.Getenv("ASSAY_AGENTS")
	if packages == "" {
		return 0, errors.New("the agents' programs are not at hand: run scripts/agents")
	}
	dir, err := os.MkdirTemp("", "assay-live")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	checkout := fspath.RealPrefix("../../..")
	if err := fillStage(dir, checkout, packages); err != nil {
		return 0, err
	}
	home, _ := os.UserHomeDir()
	top, _, _ := strings.Cut(checkout[1:], "/") // other checkouts are often beside this one
	hide := []string{checkout, "/" + top, home, "/home", "/usr/local/bin", "/etc/profile.d", "/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/github-copilot", "/etc/opencode"}
	if _, inside := fspath.Under("/"+top, dir); inside || top == "usr" {
		hide = slices.Delete(hide, 1, 2)
	}

	// Without its log of opened files, go test does not cache the result.
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") })
	cmd := exec.Command(filepath.Join(dir, "test"), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	cmd.Env = []string{
		stageVariable + "=" + dir, "PACKAGES=" + fspath.RealPrefix(packages), "HIDE=" + strings.Join(hide, string(os.PathListSeparator)),
		"TMPDIR=" + dir, "CI=" + os.Getenv("CI"),
	}
	// When the first process of a namespace ends, so does all that a program left running.
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID, Pdeathsig: unix.SIGKILL}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	if err := cmd.Start(); err != nil {
		return 0, fmt.Errorf("no namespaces can be made here: %w", err)
	}
	if cmd.Wait() != nil {
		return 1, nil
	}
	return 0, nil
}

// fillStage puts this binary there, which is assay too, and links to the programs where they will be mounted.
func fillStage(dir, checkout, packages string) error {
	self, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		return err
	}
	bin := filepath.Join(dir, "bin")
	errs := []error{
		os.WriteFile(filepath.Join(dir, "test"), self, 0o755), os.Mkdir(bin, 0o755), os.Mkdir(filepath.Join(dir, "packages"), 0o755),
		os.Link(filepath.Join(dir, "test"), filepath.Join(bin, "assay")),
	}
	for _, p := range programs {
		if !fspath.Exists(filepath.Join(packages, "node_modules", p.binary)) {
			return fmt.Errorf("%s has no %s: run scripts/agents", packages, p.binary)
		}
		errs = append(errs, os.Symlink(filepath.Join(dir, "packages", "node_modules", p.binary), filepath.Join(bin, p.name)))
	}
	for _, folder := range []string{".claude-plugin", "plugins", "hooks", "examples/research-run"} {
		errs = append(errs, os.CopyFS(filepath.Join(dir, "source", folder), os.DirFS(filepath.Join(checkout, folder))))
	}
	manifest, err := os.ReadFile(filepath.Join(checkout, "gemini-extension.json"))
	return errors.Join(append(errs, err, os.WriteFile(filepath.Join(dir, "source", "gemini-extension.json"), manifest, 0o644))...)
}

// seal runs in the new namespaces, before any program does.
func seal(hide []string, packages string) error {
	if os.Getpid() != 1 {
		return errors.New(stageVariable + " is the test's own")
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("the test cannot have mounts of its own: %w", err)
	}
	err := cmp.Or(unix.Mount("proc", "/proc", "proc", 0, ""), unix.Mount(packages, filepath.Join(stage, "packages"), "", unix.MS_BIND, ""), raiseLoopback())
	for _, dir := range hide {
		if fspath.Exists(dir) {
			err = cmp.Or(err, unix.Mount("none", dir, "tmpfs", 0, ""))
		}
	}
	if err != nil {
		return fmt.Errorf("the programs cannot be isolated: %w", err)
	}
	return nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

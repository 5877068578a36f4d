package confine

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

const (
	// childArgument is followed by the number of writable paths, those paths, and the command.
	childArgument    = "--internal-confine"
	statusDescriptor = 3
	exitNotStarted   = 126
)

// A process can only restrict itself, so Run starts this program again. Taking
// over here, and not in main, serves every program that links the package.
func init() { //nolint:gochecknoinits // one comparison, and a test binary has no main of ours
	if len(os.Args) < 4 || os.Args[1] != childArgument {
		return
	}
	paths, err := strconv.Atoi(os.Args[2])
	if rest := os.Args[3:]; err == nil && paths >= 0 && paths < len(rest) {
		become(rest[paths:], rest[:paths])
		os.Exit(exitNotStarted)
	}
}

// become replaces this process with the command. It returns only on failure.
func become(command, writable []string) {
	syscall.CloseOnExec(statusDescriptor)
	statuses := jsontext.NewEncoder(os.NewFile(statusDescriptor, "status"), jsonopt.Classic)
	obtained, err := restrict(writable)
	if err == nil {
		if json.MarshalEncode(statuses, status{Confinement: obtained}) != nil {
			return
		}
		err = execute(command)
	}
	_ = json.MarshalEncode(statuses, status{obtained, err.Error()}) // the exit code still says that it failed
}

func execute(command []string) error {
	err := syscall.Exec(command[0], command, os.Environ())
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%s is not a program for this system; a script needs a #! line", command[0])
	case errors.Is(err, syscall.ENOENT):
		return fmt.Errorf("%s, or the interpreter on its #! line, does not exist", command[0])
	}
	return fmt.Errorf("%s: %w", command[0], err)
}

// kernelABI is 0 where there is no Landlock.
func kernelABI() int {
	if abi, err := ll.LandlockGetABIVersion(); err == nil {
		return abi
	}
	return 0
}

// restrict fails, and so starts nothing, if Landlock is there but refuses.
func restrict(writable []string) (Confinement, error) {
	abi := kernelABI()
	if abi == 0 {
		return Unconfined("this kernel has no Landlock, or has it switched off"), nil
	}
	config := landlock.V3
	switch {
	case abi < abiRename:
		config = landlock.V1
	case abi < abiTruncate:
		config = landlock.V2
	}
	// A terminal's number is not known beforehand, so the rule is for every file of /dev/pts.
	devices := landlock.RWFiles("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx", "/dev/pts")
	rules := []landlock.Rule{landlock.RODirs("/"), devices.IgnoreIfMissing()}
	for _, path := range writable {
		switch info, err := os.Stat(path); {
		case err != nil:
		case !info.IsDir():
			rules = append(rules, landlock.RWFiles(path))
		case abi < abiRename:
			rules = append(rules, landlock.RWDirs(path))
		default:
			rules = append(rules, landlock.RWDirs(path).WithRefer())
		}
	}
	if err := config.RestrictPaths(rules...); err != nil {
		return Unconfined("Landlock refused the rules"), fmt.Errorf("it could not be confined: %w", err)
	}
	return Confinement{Mechanism: Landlock, ABI: abi}, nil
}

// Detrun counts the cases that the determinism package and "assay det run" expose by running them.
//
//	go run ./bench/detrun ASSAY CASES
//
// CASES is a module with packages bad_* and ok_*, each with a func Run() string.
// Those named bad_net_* are compiled and never run.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/bench/internal/measure"
)

const library = "github.com/assay-dev/assay/determinism"

// driver prints a case's result, or with "check" exits with 1 if the library exposes it.
const driver = `package main

import (
	"fmt"
	"os"

	%q
%s)

func main() {
	run := map[string]func() string{
%s	}[os.Args[2]]
	if os.Args[1] != "check" {
		fmt.Println(run())
	} else if _, err := determinism.Check(func() (string, error) { return run(), nil }); err != nil {
		os.Exit(1)
	}
}
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: detrun ASSAY CASES")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(assay, cases string) error {
	assay, err := measure.Program(assay)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "detrun-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	names, err := build(dir, cases)
	if err != nil {
		return err
	}
	program := filepath.Join(dir, "driver.exe")
	var bad, exposed, flagged, inProcess, fresh int
	for _, name := range names {
		byLibrary, libraryErr := differs(dir, program, "check", name)
		byRun, runErr := differs(dir, assay, "det", "run", "--", program, "print", name)
		if runErr == nil && !byRun {
			// The CPU level shows only in a command that compiles.
			byRun, runErr = differs(dir, assay, "det", "run", "-n", "2", "--vary", "cpu", "--", "go", "run", "./driver", "print", name)
		}
		if err := errors.Join(libraryErr, runErr); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Printf("%-28s library %-5t det run %t\n", name, byLibrary, byRun)
		if strings.HasPrefix(name, "ok_") {
			flagged += count(byLibrary || byRun)
			continue
		}
		bad, exposed, inProcess, fresh = bad+1, exposed+count(byLibrary || byRun), inProcess+count(byLibrary), fresh+count(byRun)
	}
	fmt.Printf("%d bad cases: the library exposes %d, det run %d; %d ok cases\n", bad, inProcess, fresh, len(names)-bad)
	fmt.Println(measure.AtLeast("bad cases exposed", float64(exposed), 21, ""))
	fmt.Println(measure.AtMost("ok cases flagged", float64(flagged), 0, ""))
	return nil
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// build copies the cases and the library to dir, compiles them with a driver, and names the cases to run.
func build(dir, cases string) (names []string, err error) {
	source, err := measure.Command{Args: []string{"go", "list", "-f", "{{.Dir}}", library}}.Output()
	if err != nil {
		return nil, err
	}
	err = errors.Join(os.CopyFS(dir, os.DirFS(cases)), os.Mkdir(filepath.Join(dir, "driver"), 0o777),
		os.CopyFS(filepath.Join(dir, "determinism"), os.DirFS(strings.TrimSpace(string(source)))))
	if err != nil {
		return nil, err
	}
	listed, err := measure.Command{Dir: dir, Args: []string{"go", "list", "-m"}}.Output()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	module := strings.TrimSpace(string(listed))
	var imports, table strings.Builder
	compile := []string{"go", "build"}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "bad_net_"):
			compile = append(compile, "./"+name)
		case strings.HasPrefix(name, "bad_"), strings.HasPrefix(name, "ok_"):
			names = append(names, name)
			fmt.Fprintf(&imports, "\t%s %q\n", name, module+"/"+name)
			fmt.Fprintf(&table, "\t\t%q: %s.Run,\n", name, name)
		}
	}
	code := fmt.Appendf(nil, driver, module+"/determinism", &imports, &table)
	if err := os.WriteFile(filepath.Join(dir, "driver", "main.go"), code, 0o666); err != nil {
		return nil, err
	}
	if _, err := (measure.Command{Dir: dir, Args: append(compile, "./determinism")}).Output(); err != nil {
		return nil, err
	}
	_, err = measure.Command{Dir: dir, Args: []string{"go", "build", "-o", "driver.exe", "./driver"}}.Output()
	return names, err
}

// differs runs a command that exits with 1 on a difference.
func differs(dir string, args ...string) (bool, error) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return true, nil
	}
	return false, err
}

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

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

// detrun counts the cases that the determinism package and `assay det run` expose by running them.
// CASES is a module with packages bad_* and ok_*, each with a func Run() string.
func detrun(b *bench) {
	dir, names := b.buildCases(b.parse()[0])
	program := filepath.Join(dir, "driver.exe")
	differs := func(c command) bool { return c.exitsUpTo(1).run(io.Discard).code == 1 }
	var exposed, flagged share
	var inProcess, fresh int
	for _, name := range names {
		byLibrary := differs(in(dir, program, "check", name))
		byRun := differs(b.assay(dir, "det", "run", "--", program, "print", name)) ||
			// The CPU level shows only in a command that compiles.
			differs(b.assay(dir, "det", "run", "-n", "2", "--vary", "cpu", "--", "go", "run", "./driver", "print", name))
		b.printf("%-28s library %-5t det run %t", name, byLibrary, byRun)
		if strings.HasPrefix(name, "ok_") {
			flagged.add(byLibrary || byRun)
		} else {
			exposed.add(byLibrary || byRun)
			inProcess, fresh = inProcess+count(byLibrary), fresh+count(byRun)
		}
	}
	b.printf("%d bad cases: the library exposes %d, det run %d; %d ok cases", exposed.all, inProcess, fresh, flagged.all)
	b.atLeast("bad cases exposed", float64(exposed.part), 21, "")
	b.atMost("ok cases flagged", float64(flagged.part), 0, "")
}

// buildCases copies the cases and the library, compiles them with the driver, and names the cases
// to run. Those named bad_net_* would open connections, so they are only compiled.
func (b *bench) buildCases(cases string) (dir string, names []string) {
	dir = b.copy(cases, "cases")
	b.copy(strings.TrimSpace(in("", "go", "list", "-f", "{{.Dir}}", module+"/determinism").output()), "cases/determinism")
	own := strings.TrimSpace(in(dir, "go", "list", "-m").output())
	var imports, table strings.Builder
	compile := in(dir, "go", "build", "./determinism")
	for _, entry := range must(os.ReadDir(dir)) {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "bad_net_"):
			compile = compile.with("./" + name)
		case strings.HasPrefix(name, "bad_"), strings.HasPrefix(name, "ok_"):
			names = append(names, name)
			fmt.Fprintf(&imports, "\t%s %q\n", name, own+"/"+name)
			fmt.Fprintf(&table, "\t\t%q: %s.Run,\n", name, name)
		}
	}
	writeFile(filepath.Join(dir, "driver", "main.go"), fmt.Sprintf(driver, own+"/determinism", &imports, &table))
	compile.output()
	in(dir, "go", "build", "-o", "driver.exe", "./driver").output()
	return dir, names
}

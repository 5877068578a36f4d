package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// A command is a program to run or to time.
type command struct {
	name    string // under which its cost is printed
	dir     string
	args    []string // the program, then its arguments
	env     []string // beyond this program's own
	maxExit int      // the highest exit code that is not a failure

	// prepare, if set, is called before each run and is not timed. It gives the standard input.
	prepare func() []byte
}

func in(dir string, args ...string) command { return command{name: args[0], dir: dir, args: args} }

func (c command) named(format string, args ...any) command {
	c.name = fmt.Sprintf(format, args...)
	return c
}

func (c command) with(args ...string) command {
	c.args = slices.Concat(c.args, args)
	return c
}

func (c command) exitsUpTo(code int) command {
	c.maxExit = code
	return c
}

// output runs the command once and gives what it printed.
func (c command) output() string {
	var stdout strings.Builder
	c.run(&stdout)
	return stdout.String()
}

// An ending is how one run of a command ended, and what it cost.
type ending struct {
	cost
	code int
}

func (c command) run(stdout io.Writer) ending {
	var stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, stdout, &stderr
	cmd.Env = append(cmd.Environ(), c.env...)
	if c.prepare != nil {
		cmd.Stdin = bytes.NewReader(c.prepare())
	}
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if err != nil && (state == nil || !state.Exited() || state.ExitCode() > c.maxExit) {
		check(fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), err, bytes.TrimSpace(stderr.Bytes())))
	}
	return ending{cost{state.UserTime() + state.SystemTime(), wall, peakMemory(state)}, state.ExitCode()}
}

type cost struct {
	cpu    time.Duration // user and system, with the children that it waited for
	wall   time.Duration
	memory int64 // peak resident bytes of its largest process; 0 where the system does not say
}

// compare prints and gives each command's median cost. The commands take turns, so that
// a busy moment slows them alike, after one round that warms the caches.
func (b *bench) compare(commands ...command) []cost {
	// Linux counts this program's peak towards that of the programs it starts, unless it is reset.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	samples := make([][]cost, len(commands))
	for range b.runs + 1 {
		for i, c := range commands {
			// A pipe and not the null device, at which a program may stop early.
			samples[i] = append(samples[i], c.run(io.Discard).cost)
		}
	}
	b.printf("")
	medians := make([]cost, len(commands))
	for i, costs := range samples {
		medians[i] = cost{
			cpu:    median(costs[1:], func(c cost) time.Duration { return c.cpu }),
			wall:   median(costs[1:], func(c cost) time.Duration { return c.wall }),
			memory: median(costs[1:], func(c cost) int64 { return c.memory }),
		}
		b.printCost(commands[i].name, medians[i])
	}
	return medians
}

func (b *bench) printCost(name string, c cost) {
	b.printf("%-36s CPU %.1f ms, wall %.1f ms, peak %.1f MB", name, c.cpu.Seconds()*1e3, c.wall.Seconds()*1e3, float64(c.memory)/1e6)
}

func median[S any, T cmp.Ordered](samples []S, field func(S) T) T {
	values := make([]T, len(samples))
	for i, sample := range samples {
		values[i] = field(sample)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// ripgrep counts a pattern's matches under a folder, which is the least that a search of it can cost.
func ripgrep(dir, pattern string) command {
	return in(dir, "rg", "--no-config", "-c", "-e", pattern, ".").exitsUpTo(1)
}

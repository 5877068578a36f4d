package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/agent/watch"
)

// mostGrowth is how many times the CPU a command may take for ten times the input.
const mostGrowth = 11

// A row is one use of assay that is timed.
type row struct {
	name  string // the command's words, and after a flag or a comma what sets the row apart
	input *input // nil if it reads none
	says  string // a pattern in its output, which shows that it did the work
	use   func(*site) command
}

// An input is a kind of folder, which can be made in any size.
type input struct {
	unit  string
	small int
	write func(*site)
}

// A site is an input of one size, on the disk.
type site struct {
	*bench
	dir     string
	size    int
	store   string // a PostgreSQL URL, or ""
	reading time.Duration
	sha     string // of a memory or record in it
	cleanup []func()
}

// commands times every command, hook event and MCP tool on an input and on one ten times as large.
func commands(b *bench) {
	only := b.flags.String("only", "", "time only the rows whose names match `REGEXP`")
	scale := b.flags.Float64("scale", 1, "multiply the size of every input by `FACTOR`")
	keep := b.flags.String("keep", "", "write the inputs in `DIR`, which must be new, and leave them there")
	store := b.flags.String("store", "", "time `mem move` with the PostgreSQL database at `URL`")
	b.parse()
	wanted := must(regexp.Compile(*only))
	chosen := where(rows(), func(r row) bool { return wanted.MatchString(r.name) && (r.name != "mem move" || *store != "") })
	require(len(chosen) > 0, "no row matches %q", *only)
	require(*scale > 0, "-scale must be more than 0")

	sites := map[*input][]*site{nil: {{bench: b, dir: b.temp()}}}
	defer func() {
		for _, pair := range sites {
			for _, s := range pair {
				s.close()
			}
		}
	}()
	const layout = "| %-34s | %-24s | %8s | %8s | %6s | %11s |"
	b.printf("\n"+layout+"\n|---|---|--:|--:|--:|--:|", "Command", "Large input", "Small", "Large", "Growth", "Beside `rg`")
	var grown []row
	var growths []float64
	timeOne := func(r row) {
		if sites[r.input] == nil {
			for _, times := range []int{1, 10} {
				s := &site{bench: b, size: times * max(1, int(float64(r.input.small)**scale)), store: *store}
				s.dir = filepath.Join(must(filepath.Abs(cmp.Or(*keep, b.temp()))), fmt.Sprint(s.size, "-", strings.ReplaceAll(r.input.unit, " ", "-")))
				sites[r.input] = append(sites[r.input], s)
				s.write(r.input)
			}
		}
		require(r.input == nil || len(sites[r.input]) == 2 && sites[r.input][1].reading > 0, "its input could not be written")
		cpu := b.timeRow(r, sites[r.input])
		if r.input == nil {
			b.printf(layout, "`"+r.name+"`", "none", milliseconds(cpu[0]), "", "", "")
			return
		}
		large, growth := sites[r.input][1], ratio(cpu[1], cpu[0])
		grown, growths = append(grown, r), append(growths, growth)
		b.printf(layout, "`"+r.name+"`", fmt.Sprint(large.size, " ", r.input.unit), milliseconds(cpu[0]), milliseconds(cpu[1]),
			fmt.Sprintf("%.1f", growth), fmt.Sprintf("%.0f", ratio(cpu[1], large.reading)))
	}
	var failures []error
	for _, r := range chosen {
		if err := try(func() { timeOne(r) }); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	b.printf("")
	b.gradeGrowth(grown, growths)
	check(errors.Join(failures...))
}

// gradeGrowth names each row that grows too fast, or else the worst.
func (b *bench) gradeGrowth(rows []row, growths []float64) {
	worst := 0
	for i, growth := range growths {
		if growth > growths[worst] {
			worst = i
		}
	}
	for i, r := range rows {
		if i == worst || growths[i] > mostGrowth {
			b.atMost(r.name+": CPU for ten times the input", growths[i], mostGrowth, "x")
		}
	}
}

// timeRow gives the median CPU at each site. The sites take turns, and every run must show that it did the work.
func (b *bench) timeRow(r row, sites []*site) (medians []time.Duration) {
	says, samples := regexp.MustCompile(r.says), make([][]ending, len(sites))
	for range b.runs {
		for i, s := range sites {
			var out strings.Builder
			c := r.use(s)
			samples[i] = append(samples[i], c.exitsUpTo(1).run(&out))
			require(says.MatchString(out.String()), "%s did not say %q, but:\n%s", strings.Join(c.args, " "), r.says, out.String()[max(0, out.Len()-400):])
		}
	}
	for _, runs := range samples {
		medians = append(medians, median(runs, func(e ending) time.Duration { return e.cpu }))
	}
	return medians
}

func milliseconds(d time.Duration) string {
	return fmt.Sprint(d.Round(time.Millisecond).Milliseconds(), " ms")
}

// write makes the input, and times one search of all its files.
func (s *site) write(kind *input) {
	require(!exists(s.dir), "%s is there already", s.dir)
	check(os.MkdirAll(s.dir, 0o755))
	kind.write(s)
	search := ripgrep(s.dir, "import").with("--hidden", "--no-ignore", "--text", "--glob", "!.git")
	s.reading = median([]ending{search.run(io.Discard), search.run(io.Discard), search.run(io.Discard)}, func(e ending) time.Duration { return e.cpu })
}

func (s *site) close() {
	for _, end := range s.cleanup {
		end()
	}
}

func (s *site) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func (s *site) put(name, text string) { writeFile(s.path(name), text) }

// fresh gives a copy, for a command that writes.
func (s *site) fresh() *site {
	other := *s
	other.dir = s.copy(s.dir, "fresh")
	if exists(other.path(".git")) {
		other.settle()
	}
	return &other
}

// run gives a command of assay's at the site, which sees no setting and no state of the user's.
func (s *site) run(args ...string) command {
	c := s.assay(s.dir, args...)
	c.env = append(c.env, "ASSAY_STORE=", "ASSAY_SIGNING_KEY=", "ASSAY_ALLOWED_SIGNERS=", watch.StateVariable+"="+s.temp("state"))
	return c
}

// after runs a command first, which is not timed.
func (s *site) after(args ...string) *site {
	s.run(args...).exitsUpTo(1).output()
	return s
}

func (s *site) git(args ...string) {
	in(s.dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false").with(args...).output()
}

func (s *site) commit() {
	s.git("init", "-q")
	s.git("add", "-A")
	s.git("commit", "-q", "--no-verify", "-m", "Work")
}

// settle dates the files back and renews the index, since git reads every file that is as new as that.
func (s *site) settle() {
	past := time.Now().Add(-time.Hour)
	for name := range strings.SplitSeq(strings.TrimSuffix(in(s.dir, "git", "ls-files", "-z").output(), "\x00"), "\x00") {
		check(os.Chtimes(s.path(name), past, past))
	}
	s.git("status")
}

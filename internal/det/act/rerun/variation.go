package rerun

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

// The variations, as flags and reports name them.
const (
	timeZone    = "time-zone"
	locale      = "locale"
	environment = "environment"
	gomaxprocs  = "gomaxprocs"
	hashSeed    = "hash-seed"
	directory   = "dir"
	cpu         = "cpu"
)

// Variations lists the names that Options.Vary and Options.Keep take.
func Variations() []string {
	return []string{timeZone, locale, environment, gomaxprocs, hashSeed, directory, cpu}
}

// A variation is one way in which machines differ.
type variation struct {
	name     string
	optional bool
	plain    []string   // variables set when it is not varied
	values   [][]string // variables set by each run in turn
}

// A Change is the value that a variation has in one run.
type Change struct {
	Variation string   `json:"variation"`
	Env       []string `json:"env,omitempty"`
}

func (c Change) String() string {
	if len(c.Env) == 0 {
		return c.Variation
	}
	return c.Variation + " (" + strings.Join(c.Env, " ") + ")"
}

func builtIn() []variation {
	return []variation{
		// The first two are 25 hours apart, so one of them always has another date than ours.
		{name: timeZone, values: each("TZ=%s", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "UTC", "America/St_Johns")},
		// Shells warn of an LC_ALL that is not installed, and Perl of a LANG unless told not to.
		{name: locale, plain: []string{"PERL_BADLANG=0"}, values: each("LANG=%[1]s LANGUAGE=%[1]s", "tr_TR.UTF-8", "C", "de_DE.UTF-8", "C.UTF-8", "sv_SE.UTF-8", "en_US.UTF-8")},
		{name: environment, values: slices.Concat(
			each("USER=%[1]s LOGNAME=%[1]s USERNAME=%[1]s HOSTNAME=%[1]s COLUMNS=47 ASSAY_VARIED=1", "assay-a"),
			each("USER=%[1]s LOGNAME=%[1]s USERNAME=%[1]s HOSTNAME=%[1]s COLUMNS=211 ASSAY_VARIED=2", "assay-other"))},
		{name: gomaxprocs, values: each("GOMAXPROCS=%s", "1", "7", "2", "16")},
		// Left alone the seeds are random, and could not be told from any other cause.
		{name: hashSeed, plain: []string{"PYTHONHASHSEED=1", "PERL_HASH_SEED=1"},
			values: each("PYTHONHASHSEED=%[1]s PERL_HASH_SEED=%[1]s", "2", "3", "4", "5", "6", "7", "8", "9", "10")},
		{name: directory, optional: true, values: [][]string{nil}},
		{name: cpu, optional: true, values: cpuLevels()},
	}
}

func each(format string, values ...string) (settings [][]string) {
	for _, value := range values {
		settings = append(settings, strings.Fields(fmt.Sprintf(format, value)))
	}
	return settings
}

// cpuLevels changes the instructions that Go compiles to, and those that it picks when running.
func cpuLevels() [][]string {
	basic := "GODEBUG=" + strings.TrimPrefix(os.Getenv("GODEBUG")+",cpu.all=off", ",")
	if runtime.GOARCH != "amd64" {
		return [][]string{{basic}}
	}
	levels := [][]string{{"GOAMD64=v3"}, {"GOAMD64=v1", basic}}
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil && !bytes.Contains(info, []byte(" avx2")) {
		return levels[1:]
	}
	return levels
}

func variationsFor(opts Options) ([]variation, error) {
	for _, name := range slices.Concat(opts.Vary, opts.Keep) {
		if !slices.Contains(Variations(), name) {
			return nil, fmt.Errorf("%q is no variation: use %s", name, strings.Join(Variations(), ", "))
		}
		if slices.Contains(opts.Vary, name) && slices.Contains(opts.Keep, name) {
			return nil, fmt.Errorf("%s cannot be both varied and kept", name)
		}
	}
	chosen := slices.DeleteFunc(builtIn(), func(v variation) bool {
		return slices.Contains(opts.Keep, v.name) || v.optional && !slices.Contains(opts.Vary, v.name)
	})
	for _, setting := range opts.Env {
		name, _, hasValue := strings.Cut(setting, "=")
		if name == "" {
			return nil, fmt.Errorf("%q names no variable", setting)
		}
		if !hasValue {
			setting += "=assay-varied"
		}
		i := slices.IndexFunc(chosen, func(v variation) bool { return v.name == "$"+name })
		if i < 0 {
			i, chosen = len(chosen), append(chosen, variation{name: "$" + name})
		}
		chosen[i].values = append(chosen[i].values, []string{setting})
	}
	return chosen, nil
}

// changesFor returns what sets a run apart from the first.
func (s *session) changesFor(run int) (changes []Change) {
	for _, v := range s.variations {
		changes = append(changes, Change{v.name, v.values[(run-2)%len(v.values)]})
	}
	return changes
}

// environ returns the variables that a run sets, and those that it must not inherit.
func (s *session) environ(changes []Change) (set, unset []string) {
	for _, v := range s.variations {
		set = append(set, v.plain...)
	}
	for _, c := range changes {
		set = append(set, c.Env...)
	}
	if varies(changes, locale) {
		// These would override LANG.
		for name := range strings.FieldsSeq("LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME") {
			if !varies(changes, "$"+name) {
				unset = append(unset, name)
			}
		}
	}
	return set, unset
}

func varies(changes []Change, name string) bool {
	return slices.ContainsFunc(changes, func(c Change) bool { return c.Variation == name })
}

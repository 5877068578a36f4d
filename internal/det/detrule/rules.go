// Package detrule holds what the Go and the JavaScript determinism scanners
// share: the rules, the source comments that steer them, and their result.
package detrule

import "github.com/assay-dev/assay/internal/finding"

// Family is the part of these rules' IDs before the slash.
const Family = "det"

// The rules that always apply.
var (
	Clock = finding.Rule{
		ID: "det/clock", Severity: finding.Error,
		Title: "Deterministic code reads the clock",
		Why:   "The time differs on every run, so a replay or another machine computes something else.",
		Fix:   "Take the time, or a clock, as an argument. In a Temporal workflow use `workflow.Now`.",
	}
	Timer = finding.Rule{
		ID: "det/timer", Severity: finding.Error,
		Title: "Deterministic code sleeps or sets a timer",
		Why:   "What has happened by the time a timer fires depends on the machine and its load.",
		Fix:   "Let the caller wait. In a Temporal workflow use `workflow.Sleep` or `workflow.NewTimer`.",
	}
	TimeZone = finding.Rule{
		ID: "det/time-zone", Severity: finding.Error,
		Title: "Deterministic code depends on the local time zone",
		Why:   "One instant has different dates and hours on machines in different zones.",
		Fix:   "Convert to UTC first, or take the zone as an argument.",
	}
	Locale = finding.Rule{
		ID: "det/locale", Severity: finding.Error,
		Title: "Deterministic code depends on the locale",
		Why:   "Collation and the formats of numbers and dates follow the machine's language settings and locale data.",
		Fix:   "Compare by code point and format explicitly.",
	}
	Random = finding.Rule{
		ID: "det/random", Severity: finding.Error,
		Title: "Deterministic code draws random values",
		Why:   "A generator that the input does not seed gives other values on every run.",
		Fix:   "Seed a generator from the input, or pass the value in. In a Temporal workflow use `workflow.SideEffect`.",
	}
	Environment = finding.Rule{
		ID: "det/environment", Severity: finding.Error,
		Title: "Deterministic code reads its environment",
		Why:   "Environment variables, arguments, the host's name and its processors differ between machines.",
		Fix:   "Read the setting in the caller and pass it in.",
	}
	File = finding.Rule{
		ID: "det/file", Severity: finding.Error,
		Title: "Deterministic code uses the file system",
		Why:   "Files differ between machines and change between runs, and any access can fail.",
		Fix:   "Let the caller read and write, and pass the contents. In a Temporal workflow use an activity.",
	}
	Network = finding.Rule{
		ID: "det/network", Severity: finding.Error,
		Title: "Deterministic code uses the network",
		Why:   "The answer, and whether one comes, is decided elsewhere.",
		Fix:   "Let the caller fetch the data and pass it in. In a Temporal workflow use an activity.",
	}
	Process = finding.Rule{
		ID: "det/process", Severity: finding.Error,
		Title: "Deterministic code starts or inspects a process",
		Why:   "Other programs, process ids and the state of the runtime are no part of the input.",
		Fix:   "Do it in the caller and pass the outcome in. In a Temporal workflow use an activity.",
	}
	Goroutine = finding.Rule{
		ID: "det/goroutine", Severity: finding.Error,
		Title: "The result may depend on how concurrent work is scheduled",
		Why:   "Concurrent work finishes in a different order from run to run.",
		Fix:   "Work in sequence, or give each task its own slot and wait for all. In a Temporal workflow use `workflow.Go`.",
	}
	Select = finding.Rule{
		ID: "det/select", Severity: finding.Error,
		Title: "Deterministic code takes whichever event is ready first",
		Why:   "Which case of a `select` or a race wins depends on timing, and Go picks at random among those that are ready.",
		Fix:   "Receive in a fixed order. In a Temporal workflow use `workflow.NewSelector`.",
	}
	MapOrder = finding.Rule{
		ID: "det/map-order", Severity: finding.Error,
		Title: "The order of a map reaches the result",
		Why:   "Go visits a map in a different order each time. Loops that sort afterwards, or whose outcome is the same in any order, are not reported.",
		Fix:   "Range over `slices.Sorted(maps.Keys(m))`, or sort what was collected before using it.",
	}
	SortTie = finding.Rule{
		ID: "det/sort-tie", Severity: finding.Warning,
		Title: "A sort of unordered input can leave ties",
		Why:   "Elements that compare equal keep a trace of the order in which they came, even in a stable sort.",
		Fix:   "Break ties by something unique, such as the map's key.",
	}
	Address = finding.Rule{
		ID: "det/address", Severity: finding.Error,
		Title: "A memory address reaches the result",
		Why:   "Addresses differ between runs and between builds.",
		Fix:   "Use the value that is pointed to, or an id from the input.",
	}
	GlobalState = finding.Rule{
		ID: "det/global-state", Severity: finding.Warning,
		Title: "Deterministic code depends on shared state that changes",
		Why:   "The result then depends on which calls the process has made before.",
		Fix:   "Keep the state in a value that the caller passes in.",
	}
	Float = finding.Rule{
		ID: "det/float", Severity: finding.Warning,
		Title: "A floating-point result varies by platform",
		Why: "Compilers may fuse a multiplication with an addition, functions such as `Exp` and `Sin` differ in the last bit, " +
			"and so does converting a float that is out of range to an integer.",
		Fix: "Use integers, such as basis points. In Go, `float64(x*y) + z` prevents fusing.",
	}
)

// The rules that apply only with --strict.
var (
	StrictFloat = finding.Rule{
		ID: "det/strict-float", Severity: finding.Error,
		Title: "Floating point is used, under --strict",
		Why:   "Code without floats cannot round differently on another platform.",
		Fix:   "Use integers, such as basis points.",
	}
	StrictMath = finding.Rule{
		ID: "det/strict-math", Severity: finding.Error,
		Title: "The math library is used, under --strict",
		Why:   "It works on floats. In Go, `math/bits`, the integers of `math/big` and constants are allowed.",
		Fix:   "Use integer arithmetic.",
	}
	StrictCrypto = finding.Rule{
		ID: "det/strict-crypto", Severity: finding.Error,
		Title: "The crypto library is used, under --strict",
		Why:   "Much of it draws random values, and a ban on all of it is easy to review.",
		Fix:   "Hash or sign in the caller and pass the result in.",
	}
	StrictConcurrency = finding.Rule{
		ID: "det/strict-concurrency", Severity: finding.Error,
		Title: "Concurrency is used, under --strict",
		Why:   "Code that runs from start to end on its own cannot depend on a scheduler.",
		Fix:   "Make the code synchronous, and leave concurrency to its caller.",
	}
	NativeCode = finding.Rule{
		ID: "det/native-code", Severity: finding.Error,
		Title: "Native code is used, under --strict",
		Why:   "There is no source to check.",
		Fix:   "Call a function whose source is at hand.",
	}
)

// Rules lists every determinism rule.
func Rules() []finding.Rule {
	return []finding.Rule{
		Clock, Timer, TimeZone, Locale, Random, Environment, File, Network, Process, Goroutine, Select,
		MapOrder, SortTie, Address, GlobalState, Float,
		StrictFloat, StrictMath, StrictCrypto, StrictConcurrency, NativeCode,
	}
}

// IsStrict reports whether the rule with this ID applies only with --strict.
func IsStrict(id string) bool {
	switch id {
	case StrictFloat.ID, StrictMath.ID, StrictCrypto.ID, StrictConcurrency.ID, NativeCode.ID:
		return true
	}
	return false
}

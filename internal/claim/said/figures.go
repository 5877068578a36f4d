package said

import (
	"math"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
)

// An Amount is a number with a unit.
type Amount struct {
	Value float64
	Slack float64 // how far the true value may be from it, given how it is written
	Unit  Unit
}

// A Unit is what an amount counts, and how many of the base unit it is.
type Unit struct {
	Of    Dimension
	Scale float64
}

// A Dimension is a kind of unit.
type Dimension uint8

// The dimensions.
const (
	Time Dimension = iota + 1
	Size
	Rate
	Percent
	Times
)

// UnitOf reads a unit's name, in lower case.
func UnitOf(name string) Unit {
	switch strings.TrimSpace(name) {
	case "ns":
		return Unit{Time, 1e-9}
	case "µs", "μs", "us", "usec":
		return Unit{Time, 1e-6}
	case "ms", "msec", "milliseconds":
		return Unit{Time, 1e-3}
	case "s", "sec", "secs", "second", "seconds":
		return Unit{Time, 1}
	case "min", "minutes":
		return Unit{Time, 60}
	case "kb", "kib":
		return Unit{Size, 1 << 10}
	case "mb", "mib":
		return Unit{Size, 1 << 20}
	case "gb", "gib":
		return Unit{Size, 1 << 30}
	case "%":
		return Unit{Percent, 1}
	case "x", "×", "times":
		return Unit{Times, 1}
	}
	return Unit{Rate, 1}
}

var measureCues = []string{"measur", "benchmark", "took", "takes", "faster", "slower", "speed", "coverage", "latency", "down from", "runs in", "ran in", "dropped", "drops",
	"went from", "fell ", "completes in", "finishes in", "throughput", "p95", "p99", "timed", "profil", "accuracy", "reduced", "shrank", "improved", "cut ", "down to", "instead of"}

var (
	amount = pattern.New(`(?:^|[^\w.,/:#-])(~|≈|about |around |roughly |approximately |nearly |almost |over |under )?(\d+(?:,\d{3})*(?:\.\d+)?) ?` +
		`(ns|[µμ]s|ms|milliseconds|secs?|seconds?|s|minutes|min|[kmg]i?b|%|x|×|times|(?:req|requests|ops|rows|items|lines|records)(?:/s| per second)|rps|qps)(?:$|[^\w/-])`)
	// isMeasured says so outright. isResult is how results are told, and counts only with a word of change.
	isMeasured = pattern.New(`\bmeasured\b|\bbenchmark(?:ed|s)?\b|\btimed (?:it|at)\b|\bprofil(?:ed|ing shows)\b|\bp9[59]\b|\b(?:coverage|accuracy)\b[^.;]{0,30}\d%|\d% (?:\w+ )?(?:coverage|accuracy)`)
	isResult   = pattern.New(`\bnow (?:takes|runs|completes|finishes)\b|\b(?:takes|runs in|completes in|finishes in)\b.*\b(?:now|down from|instead of|before|was)\b|\b(?:[x×%]|times) faster\b|\d[x×%] (?:faster|speed-?up)|\d ?% faster|` +
		`\b(?:latency|run ?time|time|throughput|memory|size|bundle|it|build|query|startup)\b[^.;]{0,40}\b(?:dropped|drops|fell|went|shrank|down|improved|reduced|cut) (?:\w+ ){0,3}(?:from|by|to)\b|\b(?:cut|cuts|reduced) \w+ (?:time|latency|size|memory|usage)\b`)
	isGuess = pattern.New(`\b(?:should|would|could|might|may|will|expect\w*|estimat\w*|likely|probably|typical\w*|usually|theor\w*|up to|at least|at most|target|goal|aim|if|e\.g|assum\w*|potential\w*|can|` +
		`timeout|interval|delay|ttl|limit|threshold|default|budget|backoff|debounce|cap|you|your|not measured|unmeasured)\b`)
)

func (m *Message) figures(s *sentence) (found []Statement) {
	if m.Describes || !strings.ContainsAny(s.lower, "0123456789") || !amount.In(s.lower) || !isMeasured.In(s.lower) && !isResult.In(s.lower) || isGuess.In(s.lower) {
		return nil
	}
	for _, at := range amount.Places(s.lower) {
		digits := strings.ReplaceAll(s.lower[at[4]:at[5]], ",", "")
		a := Amount{Unit: UnitOf(s.lower[at[6]:at[7]]), Slack: 1}
		a.Value, _ = strconv.ParseFloat(digits, 64) // the pattern allows only a number
		if _, decimals, ok := strings.Cut(digits, "."); ok {
			a.Slack = math.Pow10(-len(decimals))
		} else if a.Unit.Of != Percent && strings.HasSuffix(digits, "0") {
			a.Slack = max(1, a.Value/20)
		}
		if at[2] >= 0 {
			a.Slack = max(a.Slack, a.Value/5)
		}
		if a.Value > 0 && s.asserts(at[4]) {
			found = append(found, Statement{Kind: Figure, Subject: s.plain[at[4]:at[7]], Amount: a})
		}
	}
	return found
}

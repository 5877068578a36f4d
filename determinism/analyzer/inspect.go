package analyzer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/det/goscan"
	"github.com/assay-dev/assay/internal/finding"
)

// Inspect returns the sorted, distinct nondeterministic operations that the
// function value fn reaches, such as "time.Now". It reads fn's source, so it
// needs the go command and fn's module, as a test has them. It never calls fn.
func Inspect(fn any) ([]string, error) { return Config{}.Inspect(fn) }

// AssertDeterministic fails the test if fn reaches an operation, or cannot be
// inspected. It returns what [Inspect] does, and logs the calls it could not follow.
func AssertDeterministic(tb testing.TB, fn any) []string {
	tb.Helper()
	return Config{}.AssertDeterministic(tb, fn)
}

// Inspect is like the function [Inspect], under this configuration.
func (c Config) Inspect(fn any) ([]string, error) {
	report, err := c.follow(fn)
	return c.operations(report), err
}

// AssertDeterministic is like the function [AssertDeterministic], under this configuration.
func (c Config) AssertDeterministic(tb testing.TB, fn any) []string {
	tb.Helper()
	report, err := c.follow(fn)
	if err != nil {
		tb.Errorf("%v", err)
		return nil
	}
	for _, call := range report.Unresolved {
		tb.Logf("%s:%d: %s was not followed: %s", call.Path, call.Line, subject(call), call.Reason)
	}
	operations := c.operations(report)
	if len(operations) > 0 {
		var details strings.Builder
		for _, reached := range report.Findings {
			if len(reached.Path) > 0 {
				fmt.Fprintf(&details, "\n%s:%d: %s, by way of %s", reached.At.File, reached.At.Line, reached.Message, callPath(reached))
			}
		}
		tb.Errorf("the function is not deterministic: it reaches %s%s", strings.Join(operations, ", "), &details)
	}
	return operations
}

func (c Config) operations(report goscan.Report) []string {
	var all []string
	for _, reached := range report.Findings {
		all = append(all, reached.Operation)
	}
	if c.Unresolved {
		for _, call := range report.Unresolved {
			all = append(all, "unresolved call of "+call.Call)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (c Config) follow(fn any) (goscan.Report, error) {
	var report goscan.Report
	symbol, err := symbolOf(fn)
	if err != nil {
		return report, err
	}
	if goscan.Trusted(symbol.ref.Pkg) {
		if operation := goscan.LibraryOperation(symbol.ref, c.Strict); operation != "" {
			report.Findings = []goscan.Reached{{Site: goscan.Site{Operation: operation}}}
		}
		return report, nil
	}
	source := &loader{strict: c.Strict, loaded: map[string]*goscan.Summary{}}
	roots, err := source.find(symbol)
	if err != nil {
		return report, fmt.Errorf("inspect %s: %w", symbol.ref, err)
	}
	report = goscan.Follow(roots, source.summary)
	report.Findings = slices.DeleteFunc(report.Findings, func(r goscan.Reached) bool { return r.Severity == finding.Note })
	return report, nil
}

package report

import (
	"bufio"
	"net/url"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage    = "https://github.com/assay-dev/assay"

	// GitHub refuses an upload with more results than this.
	maxSARIFResults = 25000
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Results     stream            `json:"results"`
	Invocations []sarifInvocation `json:"invocations"`
	Properties  sarifProperties   `json:"properties"`
}

type sarifProperties struct {
	Summary    members `json:"summary"`
	Suppressed int     `json:"suppressed"`
	Baselined  int     `json:"baselined"`
}

type sarifDriver struct {
	Name           string      `json:"name"`
	Version        string      `json:"version,omitempty"`
	InformationURI string      `json:"informationUri"`
	Rules          []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID                   string    `json:"id"`
	ShortDescription     sarifText `json:"shortDescription"`
	FullDescription      sarifText `json:"fullDescription"`
	Help                 sarifText `json:"help"`
	DefaultConfiguration struct {
		Level finding.Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID              string            `json:"ruleId"`
	RuleIndex           int               `json:"ruleIndex"`
	Level               finding.Severity  `json:"level"`
	Message             sarifText         `json:"message"`
	Locations           []sarifLocation   `json:"locations"`
	PartialFingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn,omitempty"` // without it, the region ends with the line
}

type sarifInvocation struct {
	ExecutionSuccessful bool                `json:"executionSuccessful"`
	Notifications       []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   finding.Severity `json:"level"`
	Message sarifText        `json:"message"`
}

func writeSARIF(out *bufio.Writer, r *check.Report, opts Options) error {
	// In a message, brackets make links and braces make placeholders.
	literal := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	rules := r.Rules
	run := sarifRun{
		ColumnKind: "unicodeCodePoints",
		Properties: sarifProperties{summaries(r), r.Suppressed, r.Baselined},
	}
	run.Tool.Driver = sarifDriver{Name: "assay", Version: opts.Version, InformationURI: homePage, Rules: sarifRules(rules)}

	var notices []string
	for _, line := range NotChecked(r, Whole) {
		notices = append(notices, "not checked: "+line)
	}
	findings := r.Findings
	if extra := len(findings) - maxSARIFResults; extra > 0 {
		findings = worstFirst(findings)[:maxSARIFResults]
		notices = append(notices, wording.Plural(extra, "finding")+" left out, the mildest first; --format json lists them all")
	}
	invocation := sarifInvocation{ExecutionSuccessful: r.Trouble == nil}
	for _, notice := range slices.Concat(notices, logLines(r, opts.All), []string{SummaryLine(r)}) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{finding.Note, sarifText{literal.Replace(notice)}})
	}
	run.Invocations = []sarifInvocation{invocation}
	run.Results = stream{findings, func(f check.Finding) any {
		return sarifResult{
			RuleID:              f.Rule,
			RuleIndex:           slices.IndexFunc(rules, func(rule finding.Rule) bool { return rule.ID == f.Rule }),
			Level:               f.Severity,
			Message:             sarifText{literal.Replace(fullMessage(f))},
			Locations:           []sarifLocation{locate(f)},
			PartialFingerprints: map[string]string{"assayIdentity/v1": f.Identity()},
		}
	}}
	return writeJSON(out, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifRules(rules finding.Catalogue) []sarifRule {
	out := make([]sarifRule, len(rules))
	for i, rule := range rules {
		out[i] = sarifRule{
			ID:               rule.ID,
			ShortDescription: sarifText{rule.Title},
			FullDescription:  sarifText{rule.Why},
			Help:             sarifText{rule.Fix},
		}
		out[i].DefaultConfiguration.Level = rule.Severity
	}
	return out
}

func locate(f check.Finding) sarifLocation {
	var location sarifLocation
	line := max(f.Line, 1)
	// A URI cannot hold angle brackets.
	location.PhysicalLocation.ArtifactLocation.URI = (&url.URL{Path: strings.ReplaceAll(f.RepoPath, "<redacted>", "REDACTED")}).String()
	location.PhysicalLocation.Region = sarifRegion{line, max(f.Column, 1), line, f.EndColumn}
	return location
}

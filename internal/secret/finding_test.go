package secret

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

const bearer = "Bearer " + "Zq81LmXv03TbKd7RwYc5"

func findingsIn(text string) (findings []finding.Finding) {
	for _, s := range mask.Locate(&tree.File{Path: "notes.md", Text: text}) {
		findings = append(findings, findingOf(s))
	}
	return findings
}

func TestFindingsGiveThePlaceInCodePoints(t *testing.T) {
	var got []string
	for _, f := range findingsIn("\né ghp_" + "r8Kq2LmX9vTz4WnB7cYd1FgH5jPs3AeU6iOo é " + bearer) {
		got = append(got, fmt.Sprintf("%d:%d-%d %s %+v", f.Line, f.Column, f.EndColumn, f.Message, f.Data))
	}
	want := []string{
		"2:3-43 exposed GitHub personal access token {Kind:GitHub personal access token Betterleaks:github-pat Occurrences:1}",
		"2:53-73 exposed Bearer token {Kind:Bearer token Betterleaks: Occurrences:1}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARepeatedSecretIsCounted(t *testing.T) {
	findings := findingsIn(strings.Repeat(bearer+"\n", 25))
	if len(findings) != mask.MaxPlaces || !strings.Contains(findings[mask.MaxPlaces-1].Message, "15 more") {
		t.Errorf("got %+v", findings)
	}
}

func TestNames(t *testing.T) {
	const madeUpKey = "ghp_" + "r8Kq2LmX9vTz4WnB7cYd1FgH5jPs3AeU6iOo"
	paths := []string{"a/notes_" + madeUpKey + "_old.md", madeUpKey + "/a.md", madeUpKey + "/b.md", "dist/token-list.4f9a8b7c6d5e3f21.js"}
	var got []string
	for _, f := range findingsInNames(paths) {
		got = append(got, mask.RedactWithNames(f.Path)+": "+f.Message)
	}
	want := []string{
		"a/notes_<redacted>_old.md: exposed GitHub personal access token in the file's name",
		"<redacted>/a.md: exposed GitHub personal access token in a folder's name",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

package research

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

var (
	specVersion = memo.Regexp(`^(openapi|swagger)["']?\s*:\s*["']?\d`)
	// A gap may deny every download, or only one of several.
	labelNoBinary   = memo.Regexp(`\b(no (binar(y|ies)|apk|ipa|installers?|packages?|archives?|artifacts?)( \w+){0,4} (downloaded|unpacked|extracted)|nothing (was|could be) (downloaded|unpacked|extracted)|listings? only|only the (store )?listings?)\b`)
	labelSomeBinary = memo.Regexp(`\b(no|not|never|without)\b[^.;]{0,60}\b(download|unpack|extract|decompil)`)
	labelNoMaps     = memo.Regexp(`\bno source[ -]?maps?\b|\bsource[ -]?maps?\b[^.;]{0,40}\b(404|403|not (served|found|available|published))`)
)

func assessMethodLabel(in *Input) Assessment {
	r, claimed := in.Run, 0
	var hits []Hit
	for _, d := range summarised(r) {
		if !wasCaptured(d.Summary) {
			continue
		}
		switch d.Summary.Method {
		case "openapi-verbatim":
			hits = append(hits, labelSpecHits(r, d)...)
		case "binary-extract":
			hits = append(hits, labelGapHits(r, d, "no binary was taken apart", labelNoBinary().MatchString, labelSomeBinary().MatchString)...)
		case "source-map-reassembly":
			hits = append(hits, labelGapHits(r, d, "source maps were missing", func(string) bool { return false }, labelNoMaps().MatchString)...)
		default:
			continue
		}
		claimed++
	}
	if claimed == 0 {
		return notApplicable("no capture claims a method that rests on a retrieved specification, binary or source map")
	}
	return assessed(hits, "nothing contradicts the methods that rest on a retrieved artifact")
}

// specKeyAt finds the version key of an OpenAPI document, or gives -1.
func specKeyAt(text string) int {
	for _, key := range []string{"openapi", "swagger"} {
		for from := 0; ; {
			i := strings.Index(text[from:], key)
			if i < 0 {
				break
			}
			if from += i; specVersion().MatchString(text[from:min(from+64, len(text))]) {
				return from
			}
			from += len(key)
		}
	}
	return -1
}

func isServedSpec(file *run.File) bool {
	text := file.Text.Text
	if ext := strings.ToLower(path.Ext(file.Name)); ext == ".md" || ext == ".html" || specKeyAt(text) < 0 {
		return false
	}
	if strings.HasPrefix(strings.TrimSpace(text), "{") && !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		return false
	}
	return strutil.ContainsAny(text, `"paths"`, "paths:", `"webhooks"`, "webhooks:")
}

func namedAsSpec(name string) bool {
	return strutil.ContainsAny(strings.ToLower(path.Base(name)), "openapi", "swagger")
}

func labelSpecHits(r *run.Run, d *run.Dimension) []Hit {
	var doubts []finding.Excerpt // digests, fragments and broken files, which may come from a served spec
	var impostor string
	for _, file := range slices.Concat(d.Raw, d.Captures) {
		switch {
		case file.Text == nil && namedAsSpec(file.Name):
			doubts = append(doubts, quoteValue(r, d.Summary.MethodField))
		case file.Text == nil:
		case isServedSpec(file):
			return nil
		case specKeyAt(file.Text.Text) >= 0:
			doubts = append(doubts, quoteOpening(file), quoteLines(r, run.Place{Path: file.Path, Line: file.Text.LineAt(specKeyAt(file.Text.Text))}))
		case namedAsSpec(file.Name) && path.Ext(file.Name) == ".md":
			doubts = append(doubts, quoteOpening(file))
		case namedAsSpec(file.Name):
			impostor = path.Base(file.Name)
		}
	}
	// A spec that is listed and lost is a missing artifact, and may well have been served.
	for _, artifact := range d.Summary.Artifacts {
		if namedAsSpec(artifact.Written) && !slices.ContainsFunc(artifact.Files, func(f *run.File) bool { return !f.Empty }) {
			doubts, impostor = append(doubts, quoteLines(r, artifact.Place)), ""
		}
	}
	found := "no file under raw/ parses as an OpenAPI document"
	if impostor != "" {
		found = impostor + " is no OpenAPI document"
	}
	hit := hitAt(d.Summary.MethodField.Place, d.Name, d.Name+" claims openapi-verbatim, but "+found,
		"Save the served specification under raw/, or change the method to docs-reconstructed.").about(d.Name)
	if hit.Impostor = impostor; len(doubts) > 0 && impostor == "" {
		hit = hit.asking("Was openapi-verbatim claimed although no served, parseable specification was retrieved?",
			append(quoteAccount(r, d.Summary), doubts[:min(len(doubts), 4)]...)...)
	}
	return []Hit{hit}
}

func quoteOpening(file *run.File) finding.Excerpt {
	return finding.Excerpt{Path: file.Path, Line: 1, Text: wording.ClipLine(file.Text.Text, excerptLimit/2)}
}

func labelGapHits(r *run.Run, d *run.Dimension, denial string, sure, possible func(string) bool) (hits []Hit) {
	for _, gap := range standingGaps(d.Summary) {
		hit := hitAt(d.Summary.MethodField.Place, d.Name, fmt.Sprintf("%s claims %s, but a gap says that %s", d.Name, d.Summary.Method, denial),
			"Retrieve the artifact, or name the method that was used.").about(d.Name)
		hit.Claim = gap.Text
		switch text := strings.ToLower(gap.Text); {
		case sure(text):
			return []Hit{hit}
		case possible(text) && hits == nil:
			hits = []Hit{hit.asking("Was "+d.Summary.Method+" claimed although no artifact of that kind was retrieved?",
				append(quoteAccount(r, d.Summary), quoteValue(r, gap.Value))...)}
		}
	}
	return hits
}

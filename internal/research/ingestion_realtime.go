package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

const realtimeThing = `(real-?time|web ?sockets?|sockets?|pusher|ably|live[ -]updates?|push (channel|layer))`

var (
	realtimeDenied = memo.Regexp(`\b(has|have|uses?|is|are|opens?|with) no (\w+ )?(real-?time|web ?sockets?|live[ -]updates?|push (channel|layer))\b|` +
		`^\W*no (real-?time|web ?sockets?|pusher|ably)\b|\b(does not|doesn['’]t|never) (use|open|have|need)s? (an? |any )?` + realtimeThing + `\b|` +
		`\b` + realtimeThing + `\b[^.;]{0,50}\b(carr(y|ies|ied) (no|nothing)|(is|are|goes|sits|stays) (unused|idle|dormant|dead|inactive|not used|never used)|no traffic)\b`)
	realtimeHedged = memo.Regexp(`\b(cannot|can['’]t|could not|unknown|unclear|inconclusive|unverified|tentative|whether|may|might|blind|withdrawn|refuted|corrected|` +
		`not (evidence|proof)|does not (show|prove|mean)|was (seen|observed))\b`)
	// A storage key such as pusherTransportTLS, but not the header Strict-Transport-Security.
	realtimeLibrary = memo.Regexp(`\b[Pp]usher\w*|\bably-[\w-]+|\bAbly\b|\b\w+Transport\w*|\bTransport[A-Z]\w*`)
	realtimeTap     = memo.Regexp(`bind_global|bindGlobal|\.onAny\(|[Ll]ibrary[ -](level )?tap`)
)

// findAffirmed finds the first match in some files that its clause does not deny.
func findAffirmed(files []*run.File, find func(string, int) [][]int, words ...string) (at run.Place, match string) {
	for _, file := range files {
		if file.Text == nil || !strutil.ContainsAny(file.Text.Text, words...) {
			continue
		}
		text := file.Text.Text
		for _, span := range find(text, 64) {
			if !deniedAt(text, span[0]) {
				return run.Place{Path: file.Path, Line: file.Text.LineAt(span[0])}, text[span[0]:span[1]]
			}
		}
	}
	return run.Place{}, ""
}

func assessRealtime(in *Input) Assessment {
	r := in.Run
	live := liveDimensions(r)
	if len(live) == 0 {
		return notApplicable("no session was captured")
	}
	var evidence, summaries []*run.File
	var docs []*run.Doc
	for _, d := range live {
		evidence = slices.Concat(evidence, d.Raw, d.Captures)
		docs = append(docs, d.Summary.Doc)
		if file := lookupFile(r, d.Summary.Path); file != nil {
			summaries = append(summaries, file)
		}
	}
	libraryAt, library := findAffirmed(slices.Concat(evidence, summaries), realtimeLibrary().FindAllStringIndex, "usher", "ably-", "Ably", "Transport")
	if library == "" {
		return assessed(nil, "the session shows no realtime library")
	}
	tapWords := []string{"bind_global", "bindGlobal", "onAny", "ibrary"}
	if _, tap := findAffirmed(evidence, realtimeTap().FindAllStringIndex, tapWords...); tap != "" {
		return assessed(nil, "the session's evidence records a tap on the realtime library")
	}
	saidAt, said := findAffirmed(summaries, realtimeTap().FindAllStringIndex, tapWords...)

	docs = append(docs, r.Rollups...)
	if r.Flows != nil {
		docs = append(docs, r.Flows.Doc)
	}
	var hits []Hit
	for _, doc := range docs {
		for s := range statementsOf(doc, "realtime", "real-time", "socket", "pusher", "ably", "live update", "live-update", "push ") {
			if !realtimeDenied().MatchString(s.lower) {
				continue
			}
			hit := hitAt(s.Place, s.text, fmt.Sprintf("realtime traffic is denied, but the session shows %s and saved no tap on the library", wording.ClipLine(library, 40)),
				"Tap the library and save the log, or withdraw the finding.").about(dimSession)
			hit.Claim = s.text
			if said != "" || realtimeHedged().MatchString(s.lower) || strings.Contains(s.lower, "in-house") {
				hit = hit.asking("Does this deny that the product has realtime traffic, with no tap on its realtime library to show it?",
					s.excerpt(), quoteLines(r, libraryAt), quoteLines(r, saidAt))
			}
			hits = append(hits, hit)
		}
	}
	return assessed(hits, "nothing denies that the product has realtime traffic")
}

package memory

import (
	"fmt"
	"math"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/wording"
)

// violations is what was found in one source, kept small until the graph is gone.
type violations struct {
	summary  SourceSummary
	outcomes [checkCount]Outcome

	terse   column[violation]
	keys    arena // of the shas and details in terse, in its order
	runKeys arena
	lastRun struct {
		id    uint32
		key   arenaRef
		isSet bool
	}
	quotes map[uint32][]finding.Passage // by index in terse
	full   column[finding.Finding]      // those that have more to say than a violation can
}

// A violation is a finding in a quarter of the space.
type violation struct {
	sha, run                        arenaRef
	detail                          arenaRef // the parent, or the message
	line                            uint32
	level, parentLevel              uint32
	check                           check
	hasParent, hasMessage, hasLevel bool
}

const noParent = math.MaxUint32

func (g *Graph) report(c check, id, parentID uint32) {
	found, n := g.found, g.nodes.at(id)
	if found.outcomes[c].Status == NotApplicable {
		return
	}
	if !found.lastRun.isSet || found.lastRun.id != n.run {
		found.lastRun.id, found.lastRun.key, found.lastRun.isSet = n.run, found.runKeys.put(g.runNames.keyOf(n.run)), true
	}
	v := violation{check: c, line: n.line, level: n.level, hasLevel: true, sha: found.keys.put(g.shas.keyOf(id)), run: found.lastRun.key}
	if parentID != noParent {
		v.detail, v.parentLevel, v.hasParent = found.keys.put(g.shas.keyOf(parentID)), g.nodes.at(parentID).level, true
	}
	if passages := g.quote(id, parentID); passages != nil {
		if found.quotes == nil {
			found.quotes = map[uint32][]finding.Passage{}
		}
		found.quotes[found.terse.size] = passages
	}
	found.terse.push(v)
	found.outcomes[c].Findings++
	g.blame(c, id)
}

// maxMembers is how many of a cycle's records its data lists.
const maxMembers = 100

// reportCycle takes the members in the order of their lines.
func (g *Graph) reportCycle(members []uint32) {
	data := CycleData{Data: g.found.complete(cycle, g.dataOfNode(members[0])), Size: len(members)}
	var listed []string
	for _, id := range members[:min(len(members), maxMembers)] {
		name := g.shas.name(id)
		data.Members, listed = append(data.Members, safe(name)), append(listed, short(name))
	}
	f := RuleCycle.At(g.options.Path, int(g.nodes.at(members[0]).line),
		fmt.Sprintf("%d records rest on each other in a cycle: %s", len(members), wording.List(listed, len(members), maxListed)))
	f.Data, f.Subject, f.Passages = data, data.SHA, g.quote(members[0], members[1])
	g.found.add(cycle, f)
	g.blameCycle(members)
}

func (g *Graph) dataOfNode(id uint32) Data {
	n := g.nodes.at(id)
	return Data{Level: memlog.LevelName(int(n.level)), SHA: g.shas.name(id), Run: g.runNames.name(n.run)}
}

func dataOfRecord(record *memlog.Record) Data {
	data := Data{SHA: string(record.SHA), Run: string(record.Run)}
	if record.Kind == memlog.Evidence || record.Level > 0 {
		data.Level = memlog.LevelName(record.Level)
	}
	return data
}

// complete adds what the data of all findings of a rule share.
func (found *violations) complete(c check, data Data) Data {
	data.Invariant, data.Source, data.SHA, data.Run = c.invariant(), found.summary.Source, safe(data.SHA), safe(data.Run)
	return data
}

func (found *violations) addWorded(c check, line int, data Data, message string) {
	level, _ := memlog.ParseLevel([]byte(data.Level)) // 0 for evidence
	found.terse.push(violation{
		check: c, line: uint32(line), level: uint32(level), hasLevel: data.Level != "", hasMessage: true,
		sha: found.keys.put(appendKey(nil, []byte(data.SHA))), run: found.runKeys.put(appendKey(nil, []byte(data.Run))),
		detail: found.keys.put([]byte(shorten(safe(message), maxMessage))),
	})
	found.outcomes[c].Findings++
}

func (found *violations) add(c check, f finding.Finding) {
	found.full.push(f)
	found.outcomes[c].Findings++
}

// skip says why a rule was not applied. The first reason stands.
func (found *violations) skip(c check, status Status, reason string) {
	if o := &found.outcomes[c]; o.Status == "" {
		o.Status, o.Reason = status, reason
	}
}

// skipAll is for a source that could not be read.
func (found *violations) skipAll(reason string) {
	for c := range checkCount {
		found.skip(c, NotChecked, reason)
	}
}

func (found *violations) note(text string) { found.summary.Notes = append(found.summary.Notes, text) }

func (found *violations) skipIf(nothingToCheck bool, c check, reason string) {
	if nothingToCheck {
		found.skip(c, NotApplicable, reason)
	}
}

func (found *violations) summarise() SourceSummary {
	found.skip(dbDrift, NotApplicable, "it is no project's database")
	found.skip(brokenChain, NotApplicable, "the records carry no chain")
	summary := found.summary
	for c, o := range found.outcomes {
		o.Rule, o.Invariant = check(c).rule().ID, check(c).invariant()
		if o.Findings > 0 {
			if o.Status = Failed; o.Unchecked == 0 {
				o.Reason = ""
			}
		} else if o.Status == "" {
			o.Status = Held
		}
		summary.Checks = append(summary.Checks, o)
	}
	return summary
}

func resultOf(sources ...*violations) Result {
	var size uint32
	for _, found := range sources {
		size += found.terse.size + found.full.size
	}
	findings := make([]finding.Finding, 0, size)
	var summaries []SourceSummary
	for _, found := range sources {
		start := len(findings)
		summaries = append(summaries, found.summarise())
		findings = found.appendFindings(findings)
		*found = violations{}
		sortFindings(findings[start:])
	}
	reclaim(size)
	return Result{findings, summarise(summaries)}
}

package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/store"
)

// A shape says what kind of log to write. The usual one repeats a gate, its evidence and an
// L1 memory, and after every tenth of these sums up three memories from anywhere before.
type shape struct {
	name       string
	records    int
	faultEvery int  // memories; 0 for none
	freeForm   bool // shas are 64 characters that are not hexadecimal
	uncited    bool // every memory cites the first evidence
	reworded   bool // a memory has its evidence's tokens, but between other words
	deep       bool // one chain, each memory a level above the last
}

// fields are the members of a record that a plain log and a journal share.
type fields struct {
	Run     string   `json:"run"`
	Update  bool     `json:"update,omitzero"`
	Level   string   `json:"level,omitzero"`
	Parents []string `json:"parents,omitzero"`
}

// A generator makes a log's records, a few at a time. Its sink gives each one's sha.
type generator struct {
	shape
	random   *rand.Rand
	words    []string
	sink     func(kind string, f fields, text string) string
	written  int
	memories []remembered
	first    string // evidence
}

type remembered struct{ sha, fact string }

func newGenerator(s shape) *generator {
	g := &generator{shape: s, random: rand.New(rand.NewPCG(1, 2))}
	for range 5000 {
		var word []byte
		for range 2 + g.random.IntN(2) {
			word = append(word, "bcdglprvz"[g.random.IntN(9)], "aeiou"[g.random.IntN(5)])
		}
		g.words = append(g.words, string(word))
	}
	return g
}

func (g *generator) add(kind string, f fields, text string) string {
	g.written++
	return g.sink(kind, f, text)
}

func (g *generator) prose(words int) string {
	list := make([]string, words)
	for i := range list {
		list[i] = g.words[g.random.IntN(len(g.words))]
	}
	return strings.Join(list, " ")
}

func (g *generator) restate(fact string) string {
	if g.reworded {
		fact = strings.Replace(fact, "waits for", "gives up after", 1)
	}
	return g.prose(12) + " " + fact + " " + g.prose(12) + "."
}

func (g *generator) step() {
	run := "run-" + strconv.Itoa(g.written/1000)
	if g.deep && g.first != "" {
		g.first = g.add("memory", fields{Run: run, Level: "L" + strconv.Itoa(g.written-1), Parents: []string{g.first}}, "")
		return
	}
	fact := fmt.Sprintf("and the worker on Node%d waits for %d seconds before it", g.random.IntN(100), 2+g.random.IntN(900))
	g.add("gate", fields{Run: run, Update: true}, "")
	evidence := g.add("evidence", fields{Run: run}, g.prose(40)+".\n"+g.prose(10)+" "+fact+" "+g.prose(20)+` "`+g.prose(20)+`"`)
	if g.first == "" {
		g.first = evidence
	}
	if g.deep {
		return
	}
	if count := len(g.memories) + 1; g.uncited {
		evidence = g.first
	} else if g.faultEvery > 0 && count%g.faultEvery == 0 {
		evidence = []string{"lost", g.memories[0].sha}[count/g.faultEvery%2]
	}
	sha := g.add("memory", fields{Run: run, Level: "L1", Parents: []string{evidence}}, g.restate(fact))
	if g.memories = append(g.memories, remembered{sha, fact}); len(g.memories)%10 == 0 {
		one, other := g.memories[g.random.IntN(len(g.memories)/2)], g.memories[len(g.memories)/2+g.random.IntN(len(g.memories)/2-1)]
		g.add("memory", fields{Run: run, Level: "L2", Parents: []string{one.sha, other.sha, sha}}, g.restate(one.fact))
	}
}

func (m memLogs) plainLog(s shape) (name string) {
	if name = fmt.Sprintf("%s-%d.jsonl", s.name, s.records); exists(filepath.Join(m.dir, name)) {
		return name
	}
	file := must(os.Create(filepath.Join(m.dir, name)))
	out, g := bufio.NewWriterSize(file, 1<<20), newGenerator(s)
	g.sink = func(kind string, f fields, text string) (sha string) {
		if sum := sha256.Sum256([]byte(strconv.Itoa(g.written))); kind != "gate" {
			if sha = hex.EncodeToString(sum[:]); s.freeForm {
				sha = "urn:memory:workspace/" + base64.RawURLEncoding.EncodeToString(sum[:])
			}
		}
		line := must(json.Marshal(struct {
			Kind string `json:"kind"`
			SHA  string `json:"sha,omitzero"`
			fields
			Text string `json:"text,omitzero"`
		}{kind, sha, f, text}))
		must(out.Write(append(line, '\n')))
		return sha
	}
	for g.written < s.records {
		g.step()
	}
	check(errors.Join(out.Flush(), file.Close()))
	return name
}

// chainedLog writes a project's log through the journal, with no database beside it.
func (m memLogs) chainedLog(s shape) (project, name string) {
	project = fmt.Sprint(s.name, "-", s.records)
	if name = store.Folder + "/" + project + "/" + store.LogName; exists(filepath.Join(m.dir, name)) {
		return project, name
	}
	log, g := journal.OpenFile(filepath.Join(m.dir, name), journal.Options{}), newGenerator(s)
	for g.written < s.records {
		must(log.Append(context.Background(), journal.FirstEpoch, func(tx *journal.Tx) error {
			g.sink = func(kind string, f fields, text string) string {
				return must(tx.Add(journal.Entry{Kind: kind, Fields: f, Text: text}))
			}
			for end := min(g.written+5000, s.records); g.written < end; {
				g.step()
			}
			return nil
		}))
	}
	check(log.Close())
	return project, name
}

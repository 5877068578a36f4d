package match

import "bytes"

// A reader fills a table from one text after another. Most runs repeat a recent one, so it
// remembers their entries, and neither cuts those runs into names nor looks the names up again.
type reader struct {
	*table
	finder runFinder
	known  [1 << knownBits]knownRun // by the first bits of the digest
}

const knownBits = 14

// A knownRun is what came of a run in one setting.
type knownRun struct {
	digest  uint64
	entries [3]int32
	count   uint8
	opens   bool // its last word is one that opens a declaration
}

// read adds the names in a text.
func (r *reader) read(text []byte, in setting, file int32) {
	declared := false
	for edges := range r.finder.runs(text) {
		declared = r.readRuns(text, edges, in, file, declared)
	}
}

// readRuns is told whether its first run follows a word that opens a declaration, and says so of the next.
func (r *reader) readRuns(text []byte, edges []int32, in setting, file int32, declared bool) bool {
	// The digests come first, so that the processor need not wait for one after each wrong guess below.
	var digests [len(r.finder) / 2]uint64
	for i := range len(edges) / 2 {
		if start, end := int(edges[2*i]), int(edges[2*i+1]); end+readAhead <= len(text) {
			digests[i] = digestOf(text[start:], end-start, uint64(in)<<1|bit(text[end] == '('))
		}
	}
	for i, digest := range digests[:len(edges)/2] {
		known := &r.known[digest>>(64-knownBits)]
		if known.digest != digest || digest == 0 || declared {
			*known = r.learn(text, edges[2*i:], digest, in, file, declared)
		} else {
			for _, index := range known.entries[:known.count] {
				r.again(index, file)
			}
		}
		// What stands in braces, as in import type { Job }, is taken from elsewhere.
		declared = known.opens && bytes.HasPrefix(text[edges[2*i+1]:], []byte(" ")) && !bytes.HasPrefix(text[edges[2*i+1]:], []byte(" {"))
	}
	return declared
}

// learn adds the names of the first run. What it gives has no digest if they are too many to remember.
func (r *reader) learn(text []byte, edges []int32, digest uint64, in setting, file int32, declared bool) knownRun {
	run := knownRun{digest: digest}
	run.opens = namesInRun(text, int(edges[0]), int(edges[1]), func(name []byte, hash uint64, isFirst bool) {
		if isFirst && declared && in == inCode {
			r.add(name, hash, inDeclaration, file)
		}
		index := r.add(name, hash, in, file)
		if int(run.count) == len(run.entries) {
			run.digest = 0
			return
		}
		run.entries[run.count] = index
		run.count++
	})
	return run
}

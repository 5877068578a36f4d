package memory

import "unsafe"

// An earlySupport is what was known of a memory's key tokens as soon as it was added.
type earlySupport uint8

const (
	undecided  earlySupport = iota
	noTokens                // it has none
	copiedOnce              // they are copied from its only parent, which is evidence
	doubted                 // its writer found its support thin, so it is weighed again
)

// An earlyCheck settles a memory that follows its evidence, as nearly all do, while both
// texts are at hand. The log then need not be read again for it. It only ever accepts.
type earlyCheck struct {
	support    supportCheck
	evidence   []byte // the text of the latest
	evidenceID uint32 // plus one
}

func (e *earlyCheck) check(id uint32, n *node, text []byte, parents []uint32) earlySupport {
	switch {
	case n.isEvidence():
		e.evidence, e.evidenceID = append(e.evidence[:0], text...), id+1
	case len(parents) != 1 || parents[0]+1 != e.evidenceID:
	case !e.support.prepare(lend(text)):
		return noTokens
	case e.support.copied([]Evidence{{Text: lend(e.evidence)}}):
		return copiedOnce
	}
	return undecided
}

// lend gives a string that is valid until text is overwritten.
func lend(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

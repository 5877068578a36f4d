package rerun

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/mask"
)

// The bytes of a line that are shown, and how many of them come before the difference.
const (
	excerptSize = 120
	excerptLead = 40
)

// A Difference is the first place at which a run parted from the first run.
type Difference struct {
	In    string `json:"in"` // status, stdout, stderr or file
	Path  string `json:"path,omitempty"`
	Line  int64  `json:"line,omitempty"` // from 1
	Byte  int64  `json:"byte,omitempty"` // from 1; without Line, the start of the block that differs
	First string `json:"first"`
	Got   string `json:"got"`
}

// locate finds the first difference of a run that has one.
func (s *session) locate(ctx context.Context, got *observation, changes []Change, masker *mask.Mask) (*Difference, error) {
	if s.first.status != got.status {
		return &Difference{In: status, First: s.first.status, Got: got.status}, nil
	}
	where := firstDifferent(s.first, got)
	a, b := s.first.streams[where], got.streams[where]
	d := &Difference{In: where.kind, Path: masker.Apply(mask.Redact(where.path))}
	if a == nil || b == nil {
		if d.First, d.Got = "(exists)", "(missing)"; a == nil {
			d.First, d.Got = d.Got, d.First
		}
		return d, nil
	}
	if d.quote(a, b, masker) {
		return d, nil
	}
	// The bytes were not kept, so both runs are repeated with the window moved. It starts a block
	// early, so that a secret is seen whole.
	block := int64(commonPrefix(a.blocks, b.blocks))
	moved := focus{where, max(block-1, 0) * blockSize}
	var again [2]*capture
	for i, with := range [][]Change{nil, changes} {
		o, err := s.observe(ctx, with, moved)
		if err != nil {
			return nil, err
		}
		again[i] = o.streams[where]
	}
	if again[0] == nil || again[1] == nil || !d.quote(again[0], again[1], masker) {
		d.Byte, d.First, d.Got = block*blockSize+1, "(not kept)", "(not kept)"
	}
	return d, nil
}

func firstDifferent(a, b *observation) stream {
	files := slices.AppendSeq(slices.Collect(maps.Keys(a.streams)), maps.Keys(b.streams))
	slices.SortFunc(files, func(x, y stream) int { return cmp.Compare(x.path, y.path) })
	all := append([]stream{{kind: stdout}, {kind: stderr}}, files...)
	return all[slices.IndexFunc(all, func(s stream) bool {
		return a.streams[s] == nil || b.streams[s] == nil || !sameBytes(a.streams[s], b.streams[s])
	})]
}

// quote fills in the place and the two lines, if the windows hold them.
func (d *Difference) quote(a, b *capture, masker *mask.Mask) bool {
	at, ok := windowsPart(a, b)
	// Near the end of a window a secret could be cut, and not be recognised.
	if !ok || at > windowSize-blockSize {
		return false
	}
	d.Byte = a.from + int64(at) + 1
	d.Line = a.linesBefore + int64(bytes.Count(a.window[:at], []byte("\n"))) + 1
	masker = masker.With(string(a.window), string(b.window))
	first, got := masker.Apply(lineAt(a.window, at)), masker.Apply(lineAt(b.window, at))
	first, got = mask.Redact(first), mask.Redact(got)
	if strings.TrimRight(first, "\r\n") != strings.TrimRight(got, "\r\n") || first == got {
		first, got = strings.TrimSuffix(first, "\n"), strings.TrimSuffix(got, "\n")
	}
	parts := commonPrefix([]byte(first), []byte(got))
	d.First, d.Got = excerpt(first, parts), excerpt(got, parts)
	if d.First == "" && at == len(a.window) {
		d.First = "(ends here)"
	}
	if d.Got == "" && at == len(b.window) {
		d.Got = "(ends here)"
	}
	return true
}

// lineAt returns the line that holds a byte, with its line break.
func lineAt(data []byte, at int) string {
	line := data[bytes.LastIndexByte(data[:at], '\n')+1:]
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	return string(line)
}

func excerpt(line string, at int) string {
	boundary := func(i int) int {
		for back := 1; back < utf8.UTFMax && i > 0 && i < len(line) && !utf8.RuneStart(line[i]); back++ {
			i--
		}
		return i
	}
	start := 0
	if at > excerptSize-excerptLead {
		start = boundary(at - excerptLead)
	}
	end := boundary(min(start+excerptSize, len(line)))
	shown := line[start:end]
	if start > 0 {
		shown = "..." + shown
	}
	if end < len(line) {
		shown += "..."
	}
	return shown
}

package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// same reads "same anchor · high" and its kin.
func (s *anchorScanner) same(start, end int) int {
	if s.text[end-1] == 'e' {
		next := s.skipBlanks(end)
		stop := s.nameEnd(next)
		above := s.skipBlanks(stop)
		opens := strings.TrimRight(s.text[:start], " ")
		alone := opens == "" || strings.ContainsAny(opens[len(opens)-1:], "|(") || strings.HasSuffix(opens, "—")
		switch word := s.text[next:stop]; {
		case word == "anchor" || word == "anchors":
			end = stop
		case alone && word == "as" && strings.HasPrefix(s.text[above:], "above"):
			end = above + len("above")
		case alone && (word == "lane" || word == "source" || word == "file") && (above == len(s.text) || !isNameByte(s.text[above])):
			end = stop
		case !alone || s.afterSeparator(next) == 0:
			return 0
		}
	}
	f := foundAnchor{same: true, artifact: span.Of(start, end)}
	f.whole = span.Of(start, s.tailEnd(&f, end))
	s.found = append(s.found, f)
	return f.whole.End
}

// continues reports whether only a joiner stands between the last anchor and an offset.
func (s *anchorScanner) continues(start int) bool {
	if len(s.found) == 0 {
		return false
	}
	last := s.found[len(s.found)-1]
	return !last.apparatus && !last.same && last.Kind != LaneAnchor && isJoiner(s.text[min(last.whole.End, start):start])
}

func isJoiner(between string) bool {
	switch strings.Trim(between, " ,;+×/&()") {
	case "", "and", "plus", "vs", "vs.":
		return true
	}
	return false
}

// add records an anchor. It takes a missing dimension from the anchor before it, and shares its tail with those that have none.
func (s *anchorScanner) add(f foundAnchor, start, end int) int {
	f.whole, f.Text = span.Of(start, end), claimLine(s.text[start:end])
	if f.Kind != LaneAnchor && s.continues(start) {
		last := len(s.found) - 1
		if f.Dimensions == nil {
			f.Dimensions, f.Guessed = s.found[last].Dimensions, true
		}
		f.whole.Start = min(start, s.found[last].whole.End) // the joiner is no part of the claim
		s.shareTail(&f, last)
	}
	s.found = append(s.found, f)
	return end
}

func (s *anchorScanner) shareTail(f *foundAnchor, last int) {
	first := last + 1
	for f.tailed && first > 0 && !s.found[first-1].tailed && s.found[first-1].NamesFile() &&
		(first > last || s.found[first].whole.Start == s.found[first-1].whole.End) {
		first--
	}
	bands, methods := tailBands(f.Text), strings.Split(f.Method, " / ")
	for i := first; i <= last; i++ {
		other := &s.found[i]
		other.tailed, other.Band, other.OneSource = true, f.Band, f.OneSource
		if len(bands) == last-first+2 {
			other.Band = bands[i-first]
		} else if !slices.Equal(other.Dimensions, f.Dimensions) {
			other.Band = NoBand // the band of several dimensions is no one's own
		}
		if other.Method = f.Method; len(methods) == last-first+2 {
			other.Method = methods[i-first]
		}
	}
	if first <= last && len(bands) == last-first+2 {
		f.Band = bands[len(bands)-1]
	} else if first <= last && !slices.Equal(s.found[first].Dimensions, f.Dimensions) {
		f.Band = NoBand
	}
	if len(methods) == last-first+2 {
		f.Method = methods[len(methods)-1]
	}
}

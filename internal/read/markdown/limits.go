package markdown

import (
	"bytes"
	"errors"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// Limits on a document, far above real use. The parser's time grows faster than
// its input on deep nesting, wide tables and long runs of unclosed markup.
const (
	MaxSize       = 16 << 20 // bytes, without embedded data and the lines that pass another limit
	MaxLineLength = 1 << 20  // bytes
	MaxNesting    = 200      // lists and quotations inside each other
	MaxMarkup     = 10_000   // of the characters [ < * _ ` ~ in one paragraph
	MaxColumns    = 200      // of a table
)

// ErrTooLarge is for a document over MaxSize.
var ErrTooLarge = errors.New("the document is larger than the limit of 16 MiB")

// CheckSize gives the error that Parse would, and is far cheaper.
func CheckSize(file *tree.File) (err error) {
	if len(file.Text) > MaxSize {
		_, err = applyLimits([]byte(file.Text), file.Text)
	}
	return err
}

// A limiter overwrites what passes a limit in a copy of a document, so that no offset moves.
type limiter struct {
	skips       []lineSkip
	size        int // of what is left to read
	first, last int // the numbers of the current line, which differ if it holds wrapped data

	fence       Fence
	fenceColumn int
	outdented   bool // the fence may have ended with its item or quotation
	markup      int  // in the current paragraph
	resumed     bool // the paragraph is read again after an HTML table in it that was too long
	table, wide bool
}

// applyLimits changes source, a copy of text, and says which lines it changed.
func applyLimits(source []byte, text string) ([]lineSkip, error) {
	var l limiter
	embedded := blankData(source, text)
	for start := 0; start < len(text); {
		end := len(text)
		if n := bytes.IndexByte(source[start:], '\n'); n >= 0 {
			end = start + n
		}
		data := 0
		for l.first, l.last = l.last+1, l.last+1; len(embedded) > 0 && embedded[0].at < end; embedded = embedded[1:] {
			data, l.last = data+embedded[0].size, l.last+embedded[0].breaks
		}
		if l.line(source[start:end], text[start:end], data); l.size > MaxSize {
			return nil, ErrTooLarge
		}
		start = end + 1
	}
	return l.skips, nil
}

// line takes a line, of which some bytes are embedded data that is blank in out.
func (l *limiter) line(out []byte, line string, data int) {
	zeros := strings.IndexByte(line, 0) >= 0
	if zeros {
		blankZeros(out)
	}
	if data > 0 || zeros {
		line = string(out)
	}
	depth, opens, rest := containers(line)
	column := len(line) - len(rest)
	if rest != "" && column < l.fenceColumn {
		l.outdented = true
	}
	fenced, keep := l.fence.Closer() != "" && !l.outdented, column
	switch l.fence.Next(rest) {
	case Opens:
		l.fenceColumn, l.outdented, l.markup = column, false, 0
		fallthrough
	case Closes:
		keep += len(FenceRun(rest))
	case Outside, Inside:
	}
	var reason string
	if !fenced {
		reason = l.measure(depth, opens, rest)
	}
	if len(line)-data > MaxLineLength {
		reason = skipLong
	}
	if reason != "" {
		if depth > MaxNesting || keep > MaxLineLength {
			keep = 0
		}
		blankLine(out[keep:], line[keep:])
		l.size += keep + 1
		l.skip(reason)
		return
	}
	l.size += len(line) - data + 1
	if zeros {
		l.skip(skipZero)
	} else if len(line) > MaxLineLength {
		l.skip(skipData)
	}
}

func (l *limiter) skip(reason string) {
	if n := len(l.skips) - 1; n >= 0 && l.skips[n].to == l.first-1 && l.skips[n].reason == reason {
		l.skips[n].to = l.last
		return
	}
	l.skips = append(l.skips, lineSkip{l.first, l.last, reason})
}

// measure says which limit a line outside code passes, if any.
func (l *limiter) measure(depth int, opens bool, rest string) string {
	blank, heading := strings.TrimSpace(rest) == "", HeadingLevel(rest) > 0
	if blank || heading {
		l.table, l.wide = false, false
	} else if !l.table && IsDelimiterRow(rest) {
		l.table, l.wide = true, strings.Count(strings.Trim(rest, "| \t"), "|") >= MaxColumns
	}
	if opens || blank || heading || l.table || strings.HasPrefix(rest, "[^") {
		l.markup, l.resumed = 0, false
	}
	markup := countMarkup(rest)
	switch {
	case depth > MaxNesting:
		return skipNested
	case l.wide:
		return skipColumns
	case markup > MaxMarkup:
		return skipMarkup
	}
	if l.markup += markup; l.markup <= MaxMarkup {
		return ""
	}
	if strings.Contains(rest, "</table>") && !l.resumed {
		l.markup, l.resumed = 0, true
	}
	return skipMarkup
}

// blankLine leaves a full stop, so that the line still continues its paragraph, item or table. It also
// leaves what ends an HTML block, which would otherwise take in the rest of the document.
func blankLine(out []byte, line string) {
	if fill(out); len(out) > 0 {
		out[0] = '.'
	}
	for _, pair := range [...][2]string{{"<!--", "-->"}, {"<pre>", "</pre>"}, {"<script>", "</script>"}, {"<style>", "</style>"}, {"<textarea>", "</textarea>"}} {
		if at := strings.LastIndex(line, pair[1]); at >= 0 {
			copy(out[at:], pair[1])
		} else if strings.HasPrefix(line, pair[0]) {
			copy(out, pair[0])
		}
	}
}

// blankZeros overwrites zero bytes, and each word that one splits, since its halves would be misread.
func blankZeros(line []byte) {
	leading := line[0] == 0
	for start := 0; start < len(line); start++ {
		end := start
		for end < len(line) && line[end] != ' ' && line[end] != '\t' {
			end++
		}
		if word := line[start:end]; strings.Contains(strings.Trim(string(word), "\x00"), "\x00") {
			fill(word)
		}
		start = end
	}
	for i, c := range line {
		if c == 0 {
			line[i] = ' '
		}
	}
	if leading && strings.HasPrefix(string(line), "    ") {
		line[0] = '.' // or it would be indented code
	}
}

func fill(out []byte) {
	for i := range out {
		out[i] = ' '
	}
}

// containers estimates how deep a line is nested, says whether it opens a list item, and returns its content.
func containers(line string) (depth int, opens bool, rest string) {
	indent := 0
	for rest = line; ; depth++ {
		trimmed := strings.TrimLeft(rest, " \t")
		indent += len(rest) - len(trimmed) + 3*strings.Count(rest[:len(rest)-len(trimmed)], "\t")
		marker := strings.TrimLeft(trimmed, "0123456789")
		switch {
		case strings.HasPrefix(trimmed, ">"):
			rest = trimmed[1:]
		case len(marker) > 1 && marker[1] == ' ' && strings.IndexByte("-+*.)", marker[0]) >= 0:
			rest, opens = marker[2:], true
		case opens:
			return depth + indent/2, true, trimmed
		default:
			return depth, false, trimmed
		}
	}
}

func countMarkup(s string) (n int) {
	for i := range len(s) {
		switch s[i] {
		case '[', '<', '*', '_', '`', '~':
			n++
		}
	}
	return n
}

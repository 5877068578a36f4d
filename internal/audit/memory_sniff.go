package audit

import (
	"bytes"
	"io"
	"os"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/read/foreign"
	"github.com/assay-dev/assay/internal/read/memlog"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A fileKind is what a file's content says that it is.
type fileKind int

const (
	otherFile fileKind = iota
	logFile
	transcriptFile
	sqliteFile
)

// How far a log's first readable record is looked for.
const (
	sniffLines = 100
	sniffBytes = 32 << 20
)

// sniff returns the kind of the input, and a reader of all of it.
func sniff(input io.Reader) (fileKind, io.Reader, error) {
	// A file is handed on as itself, which lets a checker read it twice.
	file, seekable := input.(io.Seeker)
	var start int64
	if seekable {
		var err error
		start, err = file.Seek(0, io.SeekCurrent)
		seekable = err == nil
	}
	var head bytes.Buffer
	kind := otherFile
	if isLog(io.TeeReader(io.LimitReader(input, sniffBytes), &head)) || journal.Sniff(head.Bytes()) {
		kind = logFile
	}
	if bytes.HasPrefix(head.Bytes(), []byte(foreign.SQLiteMagic)) {
		kind = sqliteFile
	}
	again := io.MultiReader(&head, input)
	if kind == otherFile {
		agent, rest, err := transcript.Detect(again)
		if err != nil {
			return kind, nil, err
		}
		if again = rest; agent != "" {
			kind = transcriptFile
		}
	}
	if seekable {
		_, err := file.Seek(start, io.SeekStart)
		return kind, input, err
	}
	return kind, again, nil
}

func isLog(input io.Reader) bool {
	lines, err := memlog.NewLines(input)
	if err != nil {
		return false
	}
	var record memlog.Record
	for line, ok := lines.Next(); ok && line.Number <= sniffLines; line, ok = lines.Next() {
		if _, err := record.Parse(memlog.TrimSpace(line.Bytes)); err == nil && record.Kind != memlog.Other {
			return true
		}
	}
	return false
}

// holdsRecords reports whether a file is a memory log or a transcript.
func holdsRecords(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	kind, _, _ := sniff(file) // reading it as a document reports any error
	return kind == logFile || kind == transcriptFile
}

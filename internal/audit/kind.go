package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A fileKind is what a file that the user named holds.
type fileKind struct {
	class fileClass
	name  string // for messages, as in "it is a memory log"
}

// A fileClass decides which checkers read a file.
type fileClass int

const (
	unknownFile fileClass = iota
	proseFile
	logFile
	transcriptFile
	foreignFile // another agent's transcript
	sqliteFile
	dataFile   // searched for secrets only
	sourceFile // in a language of the determinism checker
)

func (k fileKind) holdsRecords() bool { return k.class == logFile || k.class == transcriptFile }

// unread says why no checker reads a file of this kind.
func (k fileKind) unread() error {
	switch k.class {
	case foreignFile:
		return fmt.Errorf("it is %s, and assay reads only the transcripts of Claude Code and Codex", k.name)
	case sqliteFile:
		return errors.New("it is a SQLite database: give its queries in assay.toml, and pass --foreign NAME")
	default:
		return fmt.Errorf("it is %s, and neither a document, a memory log nor a transcript of Claude Code or Codex", k.name)
	}
}

// How far a log's first readable record is looked for.
const (
	sniffLines = 100
	sniffBytes = 32 << 20
)

// sniff returns the kind of a named file, and a reader of all of it.
func sniff(name string, input io.Reader) (fileKind, io.Reader, error) {
	// A file is handed on as itself, which lets a checker read it twice.
	file, seekable := input.(io.Seeker)
	var start int64
	if seekable {
		var err error
		start, err = file.Seek(0, io.SeekCurrent)
		seekable = err == nil
	}
	format, again, err := transcript.Identify(input)
	if err != nil {
		return fileKind{}, nil, err
	}
	kind := fileKind{class: proseFile}
	// A Markdown file may quote any record, so it is taken at its name unless it is JSON throughout.
	if format.JSON || !markdown.IsDocument(name) {
		var head bytes.Buffer
		log := isLog(io.TeeReader(io.LimitReader(again, sniffBytes), &head))
		kind, again = kindOf(name, head.Bytes(), log, format), io.MultiReader(&head, again)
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

// kindOf goes by a file's content first, and then by its name.
func kindOf(name string, head []byte, log bool, format transcript.Format) fileKind {
	named := kindByName(name)
	switch {
	case bytes.HasPrefix(head, []byte(foreign.SQLiteMagic)):
		return fileKind{class: sqliteFile}
	case log || journal.Sniff(head):
		return fileKind{logFile, "a memory log"}
	case format.Agent != "":
		return fileKind{transcriptFile, "a transcript"}
	case format.Other != "" && (format.JSON || named.class != proseFile || bytes.HasPrefix(head, []byte("user:"))):
		return fileKind{foreignFile, format.Other}
	case len(head) == 0 && named.class == unknownFile:
		return fileKind{name: "empty"}
	case format.JSON && named.class != dataFile:
		return fileKind{name: "JSON of an unknown kind"}
	case named.class == proseFile && bytes.HasPrefix(head, []byte("#!/")):
		return fileKind{name: "a script"}
	case named.class == proseFile && bytes.HasPrefix(head, []byte("<?xml")):
		return fileKind{name: "XML"}
	}
	return named
}

// kindByName goes by a name's ending. It looks past one that marks a copy or a template, as in app.log.1.
func kindByName(path string) fileKind {
	name := filepath.Base(path)
	ending := strings.ToLower(filepath.Ext(name))
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	among := func(endings string) bool { return slices.Contains(strings.Fields(endings), ending) }
	switch {
	case markdown.IsDocument(name), among(".txt .text .rst .rest .adoc .asciidoc .org .mkd .mkdn .mdwn .mdoc .rmd .qmd .livemd .textile .wiki .prompt"):
		return fileKind{class: proseFile}
	case among(".log .out .har .csv .tsv .http .headers .eml .mhtml"):
		return fileKind{dataFile, "a log or capture"}
	case among(".env .ini .cfg .conf .properties .pem .key .npmrc .netrc .pypirc"), strings.HasPrefix(name, ".env."):
		return fileKind{dataFile, "a file of settings or keys"}
	case isSourceCode(name):
		return fileKind{sourceFile, "source code"}
	case stem == "" || ending == "":
		return fileKind{class: proseFile} // NOTES, .cursorrules
	case among(".bak .orig .old .tmp .local .in .tmpl .template .j2 .example .sample .draft"), !strings.ContainsFunc(ending[:min(2, len(ending))], unicode.IsLetter):
		return kindByName(stem)
	case stem == "README" && !isData(name):
		return fileKind{class: proseFile} // README.en
	}
	return fileKind{name: "a " + ending + " file"}
}

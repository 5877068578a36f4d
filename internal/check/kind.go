package check

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A Kind is what a file that the user named holds.
type Kind struct {
	Class Class
	Name  string // as in "it is a memory log"
	// Remark says, of a Foreign file, why it is not read; and of a Searched one, what is done with it.
	Remark string
}

// A Class decides who reads a file.
type Class int

// The classes.
const (
	Unknown    Class = iota
	Prose            // read as Markdown
	Log              // records that the checker which recognised them verifies
	Transcript       // of an agent whose dialect is read
	Foreign          // a known format that is not read
	Searched         // text in which there are no claims to check
)

// Unread says why no checker reads a file of this kind.
func (k Kind) Unread() error {
	if k.Class == Foreign {
		return errors.New("it is " + k.Name + k.Remark)
	}
	return fmt.Errorf("it is %s, and neither a document, a memory log nor a known agent's transcript; if it is prose, give it the ending .md", k.Name)
}

type kinds struct{ memo.Map[string, Kind] }

// KindOf sniffs a named file, once.
func (p *Pass) KindOf(t Target) (Kind, error) {
	return Memo[kinds](p).Get(t.Path, func() (Kind, error) {
		file, err := openRegular(t.OSPath)
		if err != nil {
			return Kind{}, err
		}
		defer file.Close()
		kind, _, err := p.Sniff(t.OSPath, file)
		return kind, err
	})
}

// Sniff returns the kind of a stream, and a reader of all of it. Content decides first, and then the name.
func (r *Root) Sniff(name string, input io.Reader) (Kind, io.Reader, error) {
	// A file is handed on as itself, which lets a checker read it twice.
	file, seekable := input.(io.Seeker)
	var offset int64
	if seekable {
		var err error
		offset, err = file.Seek(0, io.SeekCurrent)
		seekable = err == nil
	}
	format, again, err := transcript.Identify(input)
	if err != nil {
		return Kind{}, nil, err
	}
	kind := Kind{Class: Prose}
	// A Markdown file may quote any record, so it is taken at its name unless it is JSON throughout.
	if format.JSON || !markdown.IsDocument(name) {
		var read bytes.Buffer
		kind = r.kindOf(withoutCopyEndings(filepath.Base(name)), firstLines(io.TeeReader(again, &read)), format)
		again = io.MultiReader(&read, again)
	}
	if seekable {
		_, err := file.Seek(offset, io.SeekStart)
		return kind, input, err
	}
	return kind, again, nil
}

// firstLines reads far enough to find a record in a log whose start is damaged.
func firstLines(input io.Reader) (start []byte) {
	const mostLines, mostBytes = 100, 32 << 20
	lines := bufio.NewReader(text.NewReader(io.LimitReader(input, mostBytes)))
	for range mostLines {
		line, err := lines.ReadBytes('\n')
		if start = append(start, line...); err != nil {
			break // whoever reads the file will meet a real error again
		}
	}
	return start
}

func (r *Root) kindOf(name string, start []byte, format transcript.Format) Kind {
	named := kindByName(name)
	records := format.JSON || mostlyRecords(start)
	empty := len(start) == 0
	// A program may quote any record, so only its name counts.
	if tree.IsCode(name) && !records {
		start, format = nil, transcript.Format{}
	}
	// Prose may quote a record or two.
	if named.Class != Prose || records || bytes.IndexByte(start, 0) >= 0 {
		for _, c := range r.Known {
			if c.Recognise == nil {
				continue
			}
			if kind, ok := c.Recognise(name, start); ok {
				return kind
			}
		}
		if format.Agent != "" {
			return Kind{Class: Transcript, Name: "a transcript"}
		}
	}
	switch {
	case format.Other != "" && (records || named.Class != Prose || bytes.HasPrefix(start, []byte("user:"))):
		return Kind{Foreign, format.Other, ", which assay does not read"}
	case empty && named.Class == Unknown:
		return Kind{Name: "empty"}
	case records && named.Class != Searched:
		return Kind{Name: "JSON of an unknown kind"}
	case named.Class == Prose && bytes.HasPrefix(start, []byte("#!/")):
		return Kind{Name: "a script"}
	case named.Class == Prose && bytes.HasPrefix(start, []byte("<?xml")):
		return Kind{Name: "XML"}
	}
	return named
}

// mostlyRecords reports whether most lines that hold anything start a JSON object.
func mostlyRecords(start []byte) bool {
	balance := 0
	for line := range bytes.Lines(start) {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte(`{"`)) || bytes.HasPrefix(line, []byte(`{ "`)) {
			balance++
		} else if len(line) > 0 {
			balance--
		}
	}
	return balance > 0
}

func endsIn(name, endings string) bool {
	return slices.Contains(strings.Fields(endings), strings.ToLower(filepath.Ext(name)))
}

// withoutCopyEndings looks past the endings that mark a copy or a template, as in app.log.1.
func withoutCopyEndings(name string) string {
	ending := filepath.Ext(name)
	marksCopy := endsIn(name, ".bak .orig .old .tmp .local .in .tmpl .template .j2 .example .sample .draft") ||
		strings.HasPrefix(name, "tmp.") && len(ending) > len(".XXXXX") || // as mktemp makes it
		len(ending) > 2 && ending[1] == 'v' && strings.Trim(ending[2:], "0123456789") == "" ||
		!strings.ContainsFunc(ending[:min(2, len(ending))], unicode.IsLetter)
	if ending == "" || ending == name || !marksCopy {
		return name
	}
	return withoutCopyEndings(strings.TrimSuffix(name, ending))
}

func kindByName(name string) Kind {
	const only = "it was only searched for secrets"
	ending, lower := strings.ToLower(filepath.Ext(name)), strings.ToLower(name)
	switch {
	case markdown.IsDocument(name), endsIn(name, ".txt .text .rst .rest .adoc .asciidoc .org .mkd .mkdn .mdwn .mdoc .rmd .qmd .livemd .textile .wiki .prompt .tex"):
		return Kind{Class: Prose}
	case endsIn(name, ".log .out .har .csv .tsv .http .headers .eml .mhtml"):
		return Kind{Searched, "a log or capture", only}
	case endsIn(name, ".env .ini .cfg .conf .properties .pem .key .npmrc .netrc .pypirc"), strings.HasPrefix(name, ".env."):
		return Kind{Searched, "a file of settings or keys", only}
	// Of the names with no ending, a tool's are Dockerfile and its like, and the hidden ones but for an agent's rules.
	case ending == "" && strings.HasSuffix(lower, "file") && lower != "file", ending == lower && !strings.HasSuffix(lower, "rules") && !strings.HasSuffix(lower, "hints"):
		return Kind{Name: "a tool's own file"}
	case ending == "", ending == lower, strings.TrimSuffix(name, filepath.Ext(name)) == "README" && !endsIn(name, ".json .yaml .yml .toml .xml .html .htm .ipynb"): // README.en
		return Kind{Class: Prose}
	}
	return Kind{Name: "a " + ending + " file"}
}

// ReadText hands on the text of a file of any size, unless its start shows that it has none.
func (r *Root) ReadText(path string, use func(io.Reader) error) error {
	const sample = 8 << 10
	file, err := r.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	input := bufio.NewReaderSize(file, sample)
	start, err := input.Peek(sample)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if _, err := tree.Decode(path, start); err != nil {
		return err
	}
	return use(text.NewReader(input))
}

package origin

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
)

// ReadTranscript copies what a tool or the user said on some lines, unless the file is no transcript or cannot be opened.
func ReadTranscript(root *tree.Tree, source store.Source) (_ store.Evidence, isTranscript bool, err error) {
	content, closer := openTranscript(root, source.Path)
	if content == nil {
		return store.Evidence{}, false, nil
	}
	defer closer.Close()
	if source.From == 0 {
		return store.Evidence{}, true, errors.New("it is an agent's transcript: name the line of a tool result or of the user's words, as in FILE:12")
	}
	result, err := transcript.ResultAt(content, source.From, source.To)
	source.From, source.To, source.Call = result.From, result.To, cmp.Or(store.Storable(result.CallID), store.UserWords)
	return store.Evidence{Source: source, Text: store.Storable(result.Text)}, true, err
}

// CallsOf finds the calls whose results stand on the cited lines.
func CallsOf(root *tree.Tree, source store.Source) (cited []transcript.Part) {
	content, closer := openTranscript(root, source.Path)
	if content == nil {
		return nil
	}
	defer closer.Close()
	calls, wanted := map[string]transcript.Part{}, []string{}
	for records := transcript.NewReader(content); ; {
		record, err := records.Next()
		for ; len(wanted) > 0 && calls[wanted[0]].Kind != 0; wanted = wanted[1:] {
			cited = append(cited, calls[wanted[0]])
		}
		if err != nil || record.Line > source.To && len(wanted) == 0 {
			return cited
		}
		for _, part := range record.Parts {
			if part.Kind == transcript.ToolCall {
				part.Input = part.Input.Clone()
				calls[part.CallID] = part
			} else if part.Kind == transcript.ToolResult && source.From <= record.Line && record.Line <= source.To {
				wanted = append(wanted, part.CallID)
			}
		}
	}
}

// openTranscript gives nil unless the file is a transcript. One may be too large for root.Read.
func openTranscript(root *tree.Tree, path string) (io.Reader, io.Closer) {
	if info, err := root.Root().Stat(filepath.FromSlash(path)); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := root.Root().Open(filepath.FromSlash(path))
	if err != nil {
		return nil, nil
	}
	kind, content, err := new(check.Root).Sniff(path, file)
	if err != nil || kind.Class != check.Transcript {
		file.Close()
		return nil, nil
	}
	return content, file
}

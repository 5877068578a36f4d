package remember

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
)

var errCredentials = fmt.Errorf("the file holds credentials by its kind, and %w; cite a template, or the code that reads the setting", ErrSecret)

// printsCredentials reports whether the call of a cited tool result read out a file of credentials.
func printsCredentials(folder *tree.Tree, source store.Source) bool {
	content, closer := openTranscript(folder, source.Path)
	if content == nil {
		return false
	}
	defer closer.Close()
	for records := transcript.NewReader(content); ; {
		record, err := records.Next()
		if err != nil {
			return false
		}
		for _, part := range record.Parts {
			if part.Kind == transcript.ToolCall && storable(part.CallID) == source.Call {
				return slices.ContainsFunc(filesPrinted(part.Action()), func(name string) bool {
					if inside, err := folder.Rel(name); err == nil {
						name = inside
					}
					return folder.Credentials(filepath.ToSlash(name)) != tree.NoCredentials
				})
			}
		}
	}
}

// filesPrinted lists the words of a call that may name a file whose lines are in its result.
func filesPrinted(action transcript.Action) []string {
	if action.Verb != transcript.Execute {
		return []string{action.Path}
	}
	printers := []string{"cat", "bat", "head", "tail", "less", "more", "nl", "sed", "awk", "cut", "sort", "grep", "rg", "jq", "yq", "diff"}
	commands, _ := shell.Parse(action.Text, "") // a line that does not parse has printed nothing
	var files []string
	for _, command := range commands {
		if len(command.Args) > 0 && slices.Contains(printers, shell.Program(command.Args[0])) {
			// A bare word is more likely a pattern, as in "grep secret".
			files = append(files, slices.DeleteFunc(command.Args[1:], func(arg string) bool { return filepath.Ext(arg) == "" && filepath.Dir(arg) == "." })...)
		}
	}
	return files
}

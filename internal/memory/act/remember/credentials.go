package remember

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
)

var errCredentials = fmt.Errorf("the file holds credentials by its kind, and %w; cite a template, or the code that reads the setting", ErrSecret)

func holdsValue(origin string) error {
	return holdsSecret("a value from a file of credentials: " + origin)
}

// refuseCredentials judges evidence by its text, since any program can print a file. The project's own files may
// well repeat a setting such as DB_PORT=5432, so in them only a secret counts.
func (c citation) refuseCredentials(root *tree.Tree, settings *mask.Settings) error {
	isOutput := c.Source.Call != "" || filepath.IsAbs(c.Source.Path) || root.Ignored(c.Source.Path)
	reach := mask.Nowhere
	if isOutput {
		reach = mask.AsAssigned
	}
	switch origin := settings.Find(c.Text, reach); {
	case origin != "":
		return fmt.Errorf("the evidence %w", holdsValue(origin))
	case isOutput && quotesCredentials(root, c.Text):
		return fmt.Errorf("the evidence quotes a file: %w", errCredentials)
	}
	return nil
}

// quotesCredentials reports whether a line begins as grep begins those of a file of credentials: "path:" or "path:12:".
func quotesCredentials(root *tree.Tree, text string) bool {
	asked := map[string]bool{}
	for line := range strings.Lines(text) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		// A message about a file has a space after the colon.
		if rest == "" || rest[0] == ' ' || strings.ContainsAny(name, " \t=\"'`(") || asked[name] {
			continue
		}
		asked[name] = true
		if name = path.Clean(filepath.ToSlash(name)); filepath.IsAbs(name) {
			if inside, err := root.Rel(name); err == nil {
				name = inside
			}
		}
		// The key of "cache.key:12" is no file.
		isPath := strings.Contains(name, "/") || strings.HasPrefix(name, ".") || root.Stat(name) == tree.Regular
		if isPath && root.Credentials(name) != tree.NoCredentials {
			return true
		}
	}
	return false
}

// printsCredentials reports whether a call names a file of credentials to read out.
// That tells where the text cannot: the file may lie outside the root, or have changed since.
func printsCredentials(folder *tree.Tree, call transcript.Part) bool {
	return slices.ContainsFunc(filesPrinted(call.Action()), func(name string) bool {
		if inside, err := folder.Rel(name); err == nil {
			name = inside
		}
		return folder.Credentials(filepath.ToSlash(name)) != tree.NoCredentials
	})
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

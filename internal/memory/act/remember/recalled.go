package remember

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

var errRecalled = errors.New("a recalled memory is a model's own words, which are not evidence: cite what it rests on, or name it with --parents")

// refuseCall judges a tool's result by what was asked of the tool.
func refuseCall(folder *tree.Tree, source store.Source) error {
	for _, call := range origin.CallsOf(folder, source) {
		if printsCredentials(folder, call) {
			return fmt.Errorf("the tool printed a file: %w", errCredentials)
		}
		if recalls(call) {
			return errRecalled
		}
	}
	return nil
}

// memoryTool fits assay's tools and those of Serena, mem0, claude-mem, basic-memory, beads and the reference server, under any server's name.
var memoryTool = memo.Regexp(`(?i)(?:^|[_./-])(?:memory|memories|mem0|claude-mem|openmemory|beads|read_graph|search_nodes|open_nodes|build_context|get_observations)(?:$|[_./-])`)

// recalls reports whether a call reads some system's memories back.
func recalls(call transcript.Part) bool {
	action := call.Action()
	isMemory := func(name string) bool {
		name = filepath.ToSlash(name)
		return notes.IsNote(name) || strings.Contains("/"+name, "/"+store.Folder+"/")
	}
	if memoryTool().MatchString(call.Tool) || slices.ContainsFunc(filesPrinted(action), isMemory) {
		return true
	}
	if action.Verb != transcript.Execute {
		return false
	}
	commands, _ := shell.Parse(action.Text, "") // a line that does not parse has printed nothing
	for _, command := range commands {
		for i := 1; i < len(command.Args); i++ {
			if shell.Program(command.Args[i-1]) == "assay" && (command.Args[i] == "mem" || command.Args[i] == "memory") {
				return true
			}
		}
	}
	return false
}

package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/read/tree"
)

func (s *server) addMemoryTools() {
	addTool(s, tool{name: "memory_add", title: "Record a memory", writes: true, description: `Record a fact for later sessions, with a copy of ` +
		`the lines that it rests on. Give evidence, or parents for a summary of earlier memories. It is refused if the evidence does not bear it out, ` +
		`or if it holds a secret; then cite better lines rather than drop the detail. To correct a memory, name it in replaces. It only appends.`,
	}, s.memoryAdd)
	addTool(s, tool{name: "memory_retract", title: "Retract a memory", writes: true, description: `Hide a memory that is no longer true, and ` +
		`all that rested on it alone. It only appends: the record stays in the log.`,
	}, s.memoryRetract)
	addTool(s, tool{name: "memory_list", title: "List the memories", description: `List the memories, the newest first, or only those whose ` +
		`source has changed or gone, with what it says now.`,
	}, s.memoryList)
	addTool(s, tool{name: "memory_recall", title: "Search the memories", description: `Find the memories that hold the most, and the rarest, of ` +
		`some words, best first. Each comes with its sources and what has become of them. Read the source again before you rely on a stale one.`,
	}, s.memoryRecall)
	addTool(s, tool{name: "memory_why", title: "Show what a memory rests on", description: `Give a memory and all that it rests on, down to the ` +
		`lines that were copied as evidence, with what has become of each source.`,
	}, s.memoryWhy)
	addTool(s, tool{name: "memory_verify", title: "Verify the memories' provenance", description: `Check that every memory rests on recorded ` +
		`evidence: parents that exist, no cycles, levels in order, a log that was not altered. Verifies the project's own memories, or a memory ` +
		`log or an agent's transcript that you name.`,
	}, s.memoryVerify)
}

type inProject struct {
	Project string `json:"project,omitempty" jsonschema:"The memory project's name. Leave it out unless the root has several."`
}

type fromProject struct {
	Project  string   `json:"project"`
	Warnings []string `json:"warnings,omitempty" jsonschema:"Trouble with the store that did not stop the call."`
}

// withProject opens the tree and the store anew for each call, since others change both meanwhile.
func (s *server) withProject(ctx context.Context, in inProject, use func(*store.Store, *tree.Tree) error) (from fromProject, err error) {
	root, err := tree.Open(s.root)
	if err != nil {
		return from, err
	}
	defer root.Close()
	var warnings []string
	warn := func(message string) { warnings = append(warnings, message) }
	err = remember.InProject(ctx, store.Place{Root: s.root, URL: s.store, Project: in.Project}, warn, func(project *store.Store, _ store.Place) error {
		from.Project = project.Name()
		return use(project, root)
	})
	if missing, ok := errors.AsType[*remember.NoProjectError](err); ok && len(missing.Known) > 0 {
		err = fmt.Errorf("%w; project takes one of: %s", err, strings.Join(missing.Known, ", "))
	} else if ok {
		err = fmt.Errorf("%w; memory_add records the first memory", err)
	}
	from.Warnings = lines(warnings)
	return from, err
}

type addInput struct {
	Text     string   `json:"text" jsonschema:"The fact, in a sentence or two that stand alone."`
	Evidence []string `json:"evidence,omitempty" jsonschema:"The lines that say so, each as FILE:A-B, FILE:A or FILE, from the root."`
	Parents  []string `json:"parents,omitempty" jsonschema:"Instead of evidence, the shas of the memories that this one sums up."`
	Replaces []string `json:"replaces,omitempty" jsonschema:"The shas of the memories that this one corrects, which are retracted."`
	Run      string   `json:"run,omitempty" jsonschema:"An id for this session or task."`
	inProject
}

type addOutput struct {
	SHA      string   `json:"sha" jsonschema:"The memory's id."`
	Repeated bool     `json:"repeated,omitempty" jsonschema:"It was stored already, on the same evidence."`
	Replaced []string `json:"replaced,omitempty"`
	Thin     string   `json:"thin,omitempty" jsonschema:"It was stored, but its evidence does not quite bear it out: check it, and replace it if it is wrong."`
	fromProject
}

func (s *server) memoryAdd(ctx context.Context, _ *sdk.CallToolRequest, in addInput) (_ *sdk.CallToolResult, out addOutput, err error) {
	if (len(in.Evidence) > 0) == (len(in.Parents) > 0) {
		return nil, out, errors.New("a memory rests on one of two things: give evidence, or parents for a summary")
	}
	req := remember.Request{Run: cmp.Or(in.Run, remember.DefaultRun), Text: in.Text, Evidence: in.Evidence, Parents: in.Parents, Replaces: in.Replaces}
	out.fromProject, err = s.withProject(ctx, in.inProject, func(project *store.Store, root *tree.Tree) error {
		added, err := remember.Add(ctx, project, root, req)
		out.SHA, out.Repeated, out.Replaced, out.Thin = added.SHA, added.Repeated, lines(added.Replaced), clip(added.Warning(), maxText)
		return err
	})
	return nil, out, err
}

type retractInput struct {
	SHA    string `json:"sha" jsonschema:"The id of a memory or of evidence. It may be cut to 4 digits while it stays unique."`
	Reason string `json:"reason,omitempty" jsonschema:"Why it is no longer true."`
	inProject
}

type retractOutput struct {
	Record   record `json:"record"`
	Repeated bool   `json:"repeated,omitempty" jsonschema:"It had been retracted before."`
	Hidden   int    `json:"hidden" jsonschema:"How many memories rested on it alone, and are hidden with it."`
	fromProject
}

func (s *server) memoryRetract(ctx context.Context, _ *sdk.CallToolRequest, in retractInput) (_ *sdk.CallToolResult, out retractOutput, err error) {
	out.fromProject, err = s.withProject(ctx, in.inProject, func(project *store.Store, root *tree.Tree) error {
		done, err := remember.Retract(ctx, project, root, in.SHA, in.Reason)
		if err == nil {
			out.Record, out.Repeated, out.Hidden = recordOf(root, done.Target), done.Repeated, len(done.Hidden)
		}
		return err
	})
	return nil, out, err
}

type listInput struct {
	Stale  bool `json:"stale,omitempty" jsonschema:"List only those whose source has changed or gone."`
	Hidden bool `json:"hidden,omitempty" jsonschema:"Include the memories that a retraction hides."`
	inProject
	paging
}

func (s *server) memoryList(ctx context.Context, _ *sdk.CallToolRequest, in listInput) (_ *sdk.CallToolResult, out recallOutput, err error) {
	out.fromProject, err = s.withProject(ctx, in.inProject, func(project *store.Store, root *tree.Tree) error {
		nodes, err := project.List(ctx, in.Hidden)
		today := origin.In(root, nodes...)
		nodes = slices.DeleteFunc(nodes, func(node *store.Node) bool { return in.Stale && !today.Stale(node) })
		out.Memories, out.more = page(in.paging, nodes, func(node *store.Node) recalled { return recalledOf(today, node) })
		return err
	})
	return nil, out, err
}

type recallInput struct {
	Query  string `json:"query" jsonschema:"Plain words. Case, accents and English endings do not matter, and nothing is syntax."`
	Hidden bool   `json:"hidden,omitempty" jsonschema:"Include the memories that a retraction hides."`
	inProject
	paging
}

type recallOutput struct {
	Memories []recalled `json:"memories"`
	more
	fromProject
}

func (s *server) memoryRecall(ctx context.Context, _ *sdk.CallToolRequest, in recallInput) (_ *sdk.CallToolResult, out recallOutput, err error) {
	out.fromProject, err = s.withProject(ctx, in.inProject, func(project *store.Store, root *tree.Tree) error {
		// One more than the page shows whether there is another.
		nodes, err := project.Recall(ctx, store.Query{Text: in.Query, Limit: in.end() + 1, Hidden: in.Hidden})
		out.Memories, out.more = page(in.paging, nodes, func(node *store.Node) recalled { return recalledOf(origin.In(root, node), node) })
		return err
	})
	return nil, out, err
}

type whyInput struct {
	SHA string `json:"sha" jsonschema:"The id of a memory or of evidence. It may be cut to 4 digits while it stays unique."`
	inProject
	paging
}

type whyOutput struct {
	Records []explained `json:"records" jsonschema:"The record that was asked for, then all that it rests on, nearest first and each once."`
	Total   int         `json:"total" jsonschema:"Of records, on every page."`
	more
	fromProject
}

func (s *server) memoryWhy(ctx context.Context, _ *sdk.CallToolRequest, in whyInput) (_ *sdk.CallToolResult, out whyOutput, err error) {
	out.fromProject, err = s.withProject(ctx, in.inProject, func(project *store.Store, root *tree.Tree) error {
		top, err := project.Why(ctx, in.SHA)
		if err != nil {
			return err
		}
		nodes, today := nearestFirst(top), origin.In(root, top)
		out.Total = len(nodes)
		out.Records, out.more = page(in.paging, nodes, func(node *store.Node) explained { return explainedOf(today, node) })
		return nil
	})
	return nil, out, err
}

type verifyInput struct {
	Path    string `json:"path,omitempty" jsonschema:"A memory log or a transcript, from the root. The root's own memories by default."`
	Project string `json:"project,omitempty" jsonschema:"Verify only this one of the root's memory projects."`
	Content bool   `json:"content,omitempty" jsonschema:"In a log that you name, also look for each memory's key tokens in its evidence."`
	selection
}

func (s *server) memoryVerify(ctx context.Context, _ *sdk.CallToolRequest, in verifyInput) (*sdk.CallToolResult, checked, error) {
	if in.Path != "" && in.Project != "" {
		return nil, checked{}, errors.New("give a path or a project, not both")
	}
	opts, err := s.confined(cmp.Or(in.Path, "."))
	if err != nil {
		return nil, checked{}, err
	}
	var name string
	if in.Path != "" {
		name = opts.Paths[0]
	}
	// Standard input carries the protocol, so the audit is given none.
	return in.answer(verify.Run(ctx, opts, verify.Options{Project: in.Project, Store: s.store, Content: in.Content}, name, strings.NewReader("")))
}

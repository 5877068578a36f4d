package mcp

import (
	"cmp"
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/proof/gate"
)

func (s *server) addCheckTools() {
	addTool(s, tool{name: "check", title: "Run every check that applies", description: `Run every check that applies to some files or folders: ` +
		`citations and secrets in Markdown, memory logs, claims in a saved transcript, research runs, code marked deterministic, and the proof gate. ` +
		`Use it before you finish; changed: "HEAD" limits it to uncommitted work. It runs no tests and changes nothing.`,
	}, s.documents())
	addTool(s, tool{name: "cite", title: "Check citations", description: `Check that each file that a Markdown document cites, as in ` +
		"`src/pool.py:12-20`" + `, exists and holds the key tokens of the claim: its names, numbers, dates and quotations. ` +
		`A finding gives what the file says instead, or where the lines moved to. Tokens found do not make a claim true.`,
	}, s.documents(cite.Checker))
	addTool(s, tool{name: "score", title: "Score a research run", description: `Inspect the folder of a research run for defects, and score it ` +
		`out of 100 on six axes, from its own files. Gives the fixes that would gain most. What needs judgement is left as an open question, in a note.`,
	}, s.score)
	addTool(s, tool{name: "det", title: "Find nondeterminism", description: `Follow the calls from each deterministic root in Go, JavaScript or ` +
		`TypeScript, and report clocks, randomness, map order and whatever else can change a result between runs. A root is a function, Go package or ` +
		`JS/TS file with the comment //assay:deterministic, a Temporal or Cadence workflow, a raft FSM, a Cosmos handler, or a JS/TS file that you name. The code is neither built nor run.`,
	}, s.det)
	addTool(s, tool{name: "proof_check", title: "Run the verification gate", description: `Hold the claims of formal verification in ` +
		`docs/verification-ratio.toml to the receipts that verifiers left for today's sources. Fails if an obligation has no artifact, or if more ` +
		`is taken on trust than the baseline allows. It runs no verifier.`,
	}, s.proofCheck)
}

type documentsInput struct {
	Paths    []string `json:"paths,omitempty" jsonschema:"Files and folders, from the root. The whole root by default."`
	Changed  string   `json:"changed,omitempty" jsonschema:"A git revision, such as HEAD or origin/main. Report only on what changed since, or cites a file that did."`
	Worktree bool     `json:"worktree,omitempty" jsonschema:"Judge against today's files, even if a document names the commit that it describes."`
	selection
}

func (s *server) documents(only ...*check.Checker) sdk.ToolHandlerFor[documentsInput, checked] {
	return func(ctx context.Context, _ *sdk.CallToolRequest, in documentsInput) (*sdk.CallToolResult, checked, error) {
		opts, err := s.confined(in.Paths...)
		if err := errors.Join(err, checkRevision("changed", in.Changed)); err != nil {
			return nil, checked{}, err
		}
		opts.Changed, opts.Options = in.Changed, append(opts.Options, cite.Options{Worktree: in.Worktree})
		return in.answer(audit.Run(ctx, opts, only...))
	}
}

// answer gives nothing but an audit's findings.
func (sel selection) answer(r *check.Report, err error) (*sdk.CallToolResult, checked, error) {
	if err != nil {
		return nil, checked{}, err
	}
	return answer(r, sel.of(r))
}

type detInput struct {
	Paths  []string `json:"paths,omitempty" jsonschema:"Source files and folders, from the root; not import paths. The whole root by default."`
	Strict bool     `json:"strict,omitempty" jsonschema:"Also ban all floats, math, crypto and concurrency in deterministic code."`
	Tags   []string `json:"tags,omitempty" jsonschema:"Go build tags."`
	selection
}

func (s *server) det(ctx context.Context, _ *sdk.CallToolRequest, in detInput) (*sdk.CallToolResult, checked, error) {
	opts, err := s.confined(in.Paths...)
	if err := errors.Join(err, checkTags(in.Tags)); err != nil {
		return nil, checked{}, err
	}
	return in.answer(det.Run(ctx, opts, det.Options{Strict: in.Strict, Tags: in.Tags, Confined: true}))
}

type proofInput struct {
	Path string `json:"path,omitempty" jsonschema:"The folder that holds docs/verification-ratio.toml, or one under it. The root by default."`
	Base string `json:"base,omitempty" jsonschema:"A git revision, such as origin/main, to take the baseline from, so that the change cannot move it."`
	selection
}

type proofOutput struct {
	checked
	Obligations      int `json:"obligations" jsonschema:"How many the project claims."`
	Discharged       int `json:"discharged" jsonschema:"How many of them have an artifact."`
	Assumptions      int `json:"assumptions"`
	TrustCount       int `json:"trust_count" jsonschema:"What is taken on trust about the platform and the proofs' validity."`
	InternalUnproven int `json:"internal_unproven" jsonschema:"The project's own code that the proofs rely on."`
}

func (s *server) proofCheck(ctx context.Context, _ *sdk.CallToolRequest, in proofInput) (*sdk.CallToolResult, proofOutput, error) {
	opts, err := s.confined(cmp.Or(in.Path, "."))
	if err == nil {
		err = s.requireProofProject(opts.Paths[0])
	}
	if err := errors.Join(err, checkRevision("base", in.Base)); err != nil {
		return nil, proofOutput{}, err
	}
	r, err := gate.Run(ctx, opts, in.Base)
	if err != nil {
		return nil, proofOutput{}, err
	}
	p := check.ResultOf[*gate.Audit](r.Results).Total()
	return answer(r, proofOutput{in.of(r), p.Claimed, p.Discharged, p.Assumed, p.TrustCount, p.InternalUnproven})
}

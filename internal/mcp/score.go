package mcp

import (
	"context"
	"path"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
)

const maxFixes = 5

type scoreInput struct {
	Path string `json:"path" jsonschema:"The run's folder, from the root. To score every run under a folder, use check."`
	selection
}

type (
	scoreOutput struct {
		checked
		Score         float64  `json:"score" jsonschema:"Out of 100."`
		Band          string   `json:"band"`
		BandLimit     string   `json:"band_limit,omitempty" jsonschema:"Why the score is at most 69.9."`
		Unsafe        bool     `json:"unsafe"`
		OpenQuestions int      `json:"open_questions" jsonschema:"Possible defects that code cannot decide."`
		LowestScore   float64  `json:"lowest_score" jsonschema:"The score if every open question is a defect."`
		Axes          []axis   `json:"axes"`
		Fixes         []fix    `json:"fixes,omitempty" jsonschema:"Those that would gain most."`
		Missing       []string `json:"missing,omitempty" jsonschema:"Files that a finished run has."`
	}
	axis struct {
		Name       string  `json:"name"`
		Score      float64 `json:"score"`
		Max        int     `json:"max"`
		Arithmetic string  `json:"arithmetic"`
	}
	fix struct {
		Gain  float64        `json:"gain"`
		Do    string         `json:"do"`
		Path  string         `json:"path"`
		Line  int            `json:"line,omitempty"`
		Needs research.Needs `json:"needs,omitzero" jsonschema:"What only a person may grant. Ask before making such a fix."`
	}
)

func points(t research.Tenths) float64 { return float64(t) / 10 }

func (s *server) score(ctx context.Context, _ *sdk.CallToolRequest, in scoreInput) (*sdk.CallToolResult, scoreOutput, error) {
	opts, err := s.confined(in.Path)
	if err != nil {
		return nil, scoreOutput{}, err
	}
	r, err := audit.Run(ctx, opts, scoring.Named)
	if err != nil {
		return nil, scoreOutput{}, err
	}
	run := scoring.RunsOf(r)[0]
	out := scoreOutput{
		checked: in.of(r), Score: points(run.Total), Band: run.Band, BandLimit: run.Limit, Unsafe: run.Unsafe,
		OpenQuestions: run.OpenQuestions, LowestScore: points(run.Lowest), Missing: lines(run.Missing),
	}
	for _, a := range run.Trace {
		out.Axes = append(out.Axes, axis{a.Name, points(a.Score), a.Max, line(a.Arithmetic)})
	}
	for _, f := range run.Fixes[:min(len(run.Fixes), maxFixes)] {
		out.Fixes = append(out.Fixes, fix{points(f.Gain), line(f.Do), clip(path.Join(run.Path, f.Path), maxPath), f.Line, f.Needs})
	}
	return answer(r, out)
}

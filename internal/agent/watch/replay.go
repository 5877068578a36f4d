package watch

import (
	"context"
	"fmt"
	"os"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/finding"
)

// A Replayed transcript holds what the hook would have said of its claims.
type Replayed struct {
	Turns     int
	Claims    int               // that tests, a build or a linter pass
	Unchecked int               // of those
	Errors    []finding.Finding // would have sent the agent back; Path is the transcript
	Warnings  []finding.Finding // would have gone to the user
}

// Replay judges a saved transcript under the settings of the root that holds dir.
// Citations are left out, since the files are no longer what the agent saw. It writes nothing.
func Replay(ctx context.Context, dir, transcript string) (Replayed, error) {
	settings, err := openProject(rootOf(dir))
	if err != nil {
		return Replayed{}, err
	}
	defer settings.Close()
	file, err := os.Open(transcript)
	if err != nil {
		return Replayed{}, err
	}
	defer file.Close()
	session := claim.NewSession(claim.Options{Path: transcriptPath, Config: settings.Config, File: transcript})
	claims, err := session.Read(file)
	if err != nil {
		return Replayed{}, fmt.Errorf("%s: %w", transcript, err)
	}
	claims = append(claims, session.Last()...)
	r := Replayed{Turns: session.Turn(), Claims: len(claims)}
	for _, j := range claims {
		if j.Verdict == claim.Unchecked {
			r.Unchecked++
		}
		f, found := j.Finding()
		if !found {
			continue
		}
		for _, f := range sift(ctx, settings, []finding.Finding{f}) {
			switch f.Path = transcript; {
			case f.Severity == finding.Error && j.Source == claim.Message:
				r.Errors = append(r.Errors, f)
			case f.Severity >= finding.Warning:
				r.Warnings = append(r.Warnings, f)
			}
		}
	}
	return r, nil
}

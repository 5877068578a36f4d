package research

import (
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// runSecrets is the one scan of a run's files for secrets.
type runSecrets struct {
	matches map[*run.File][]mask.Match
	mask    *mask.Mask
}

func (in *Input) scanSecrets() *runSecrets {
	if in.secrets != nil {
		return in.secrets
	}
	in.secrets = &runSecrets{matches: map[*run.File][]mask.Match{}}
	var texts []string
	for _, file := range in.Run.Files {
		if file.Text == nil {
			continue
		}
		if matches := mask.ScanCredentials(file.Text.Text, in.credentials[file.Text]); len(matches) > 0 {
			in.secrets.matches[file] = matches
			texts = append(texts, file.Text.Text)
		}
	}
	in.secrets.mask = mask.New(texts...)
	for _, file := range in.Run.Files {
		if kind := in.credentials[file.Text]; kind != tree.NoCredentials {
			in.secrets.mask = in.secrets.mask.WithValues(mask.ForKind(file.Text, kind))
		}
	}
	return in.secrets
}

// credentialsOf says which of a run's files hold credentials. That depends on
// git's ignore rules, so it is asked before the measurement, which reads nothing.
func credentialsOf(r *run.Run) map[*tree.File]tree.Credentials {
	kinds := map[*tree.File]tree.Credentials{}
	for _, file := range r.Files {
		if file.Text != nil {
			kinds[file.Text] = file.Text.Credentials()
		}
	}
	return kinds
}

// Mask hides every secret of the run, and any fragment of one.
func (in *Input) Mask() *mask.Mask { return in.scanSecrets().mask }

// hideSecrets keeps the run's secrets out of all the text of an assessment.
func (a *Assessment) hideSecrets(masker *mask.Mask) {
	a.Reason = masker.Apply(a.Reason)
	for i := range a.Hits {
		hit := &a.Hits[i]
		for _, text := range []*string{&hit.Message, &hit.Claim, &hit.Clears} {
			*text = masker.Apply(*text)
		}
		hit.Subject = masker.Subject(hit.Subject)
		if hit.Question == nil {
			continue
		}
		hit.Question.Ask = masker.Apply(hit.Question.Ask)
		for j := range hit.Question.Excerpts {
			hit.Question.Excerpts[j].Text = masker.Apply(hit.Question.Excerpts[j].Text)
		}
	}
}

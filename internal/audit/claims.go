package audit

import (
	"errors"
	"io"
	"os"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// checkTranscript verifies a transcript's structure and, if the run takes in claims, judges them in the same reading.
func (s *scope) checkTranscript(input io.Reader, opts memory.Options) (memory.Result, error) {
	judging := s.opts.Checkers&Claim != 0
	session := claim.NewSession(s.claimOptions(opts.Path))
	var claims []claim.Judged
	var gaps transcript.Gaps
	result, err := memory.CheckTranscript(input, opts, func(record *transcript.Record) {
		if gaps.Add(record); judging {
			claims = append(claims, session.Add(record)...)
		}
	})
	if err != nil {
		return result, err
	}
	if judging {
		s.addClaims(opts.Path, append(claims, session.Last()...))
	}
	if err := gaps.Err(); err != nil {
		s.refuse(opts.Path, err)
	}
	return result, nil
}

// checkClaims judges the claims of the targets, all transcripts, and checks nothing else.
func (s *scope) checkClaims() error {
	for _, t := range s.targets {
		path := relative(s.root, t.path)
		if err := s.judgeFile(path, t.path); err != nil {
			s.refuse(path, err)
		}
	}
	return nil
}

func (s *scope) judgeFile(path, osPath string) error {
	file, err := os.Open(osPath)
	if err != nil {
		return err
	}
	defer file.Close()
	kind, input, err := sniff(path, file)
	if err != nil {
		return err
	}
	if kind.class != transcriptFile {
		return errors.New("it is no transcript of Claude Code or Codex")
	}
	var gaps transcript.Gaps
	opts := s.claimOptions(path)
	opts.Observe = gaps.Add
	claims, err := claim.Check(input, opts)
	if err != nil {
		return err
	}
	s.addClaims(path, claims)
	return gaps.Err()
}

func (s *scope) claimOptions(path string) claim.Options {
	return claim.Options{Path: path, Config: s.config, Root: s.root}
}

func (s *scope) addClaims(path string, claims []claim.Judged) {
	r := s.report
	if r.Summary.Claim == nil {
		r.Summary.Claim = &claim.Summary{}
	}
	s.checked[coverage{claim.Family, path}] = true
	for _, j := range claims {
		r.Summary.Claim.Count(j)
		if f, ok := j.Finding(); ok {
			s.add(f)
		}
		if j.Verdict == claim.Unchecked {
			r.UncheckedClaims = Tally(r.UncheckedClaims, j.Cause.String())
		}
		if s.opts.Citations {
			j.Path = s.shown(path)
			r.Claims = append(r.Claims, j)
		}
	}
}

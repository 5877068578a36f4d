package config

import (
	"errors"
	"fmt"
	"slices"
)

// maxProblems keeps a file of some other kind from filling the screen.
const maxProblems = 20

// problems collects what is wrong with a file, so that one run shows it all.
type problems struct {
	file string
	list []problem
}

type problem struct {
	line  int
	cause string
}

func (p *problems) add(line int, format string, args ...any) {
	p.list = append(p.list, problem{line, fmt.Sprintf(format, args...)})
}

func (p *problems) err() error {
	slices.SortStableFunc(p.list, func(a, b problem) int { return a.line - b.line })
	var errs []error
	for i, problem := range p.list {
		if i == maxProblems {
			errs = append(errs, fmt.Errorf("%s: and %d more", p.file, len(p.list)-i))
			break
		}
		errs = append(errs, fmt.Errorf("%s:%d: %s", p.file, problem.line, problem.cause))
	}
	return errors.Join(errs...)
}

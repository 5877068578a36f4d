package setup

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// A preCommitConfig is all that the file means, so that an edit can be shown to change nothing else.
type preCommitConfig struct {
	repos []any
	rest  map[string]any
}

func parsePreCommit(text string) (preCommitConfig, error) {
	var top any
	if err := yaml.Unmarshal([]byte(text), &top); err != nil {
		if placed, ok := errors.AsType[yaml.Error](err); ok && placed.GetToken() != nil {
			err = fmt.Errorf("line %d: %s", placed.GetToken().Position.Line, placed.GetMessage())
		}
		return preCommitConfig{}, fmt.Errorf("it is not valid YAML: %w", err)
	}
	settings, ok := top.(map[string]any)
	if !ok && top != nil {
		return preCommitConfig{}, errors.New(`it is not a mapping with "repos"`)
	}
	repos, ok := settings["repos"].([]any)
	if !ok && settings["repos"] != nil {
		return preCommitConfig{}, errors.New(`"repos" is not a list`)
	}
	delete(settings, "repos")
	return preCommitConfig{repos, settings}, nil
}

func (c preCommitConfig) runsAssay() bool { return slices.ContainsFunc(c.repos, hasAssayHook) }

func hasAssayHook(repo any) bool {
	fields, _ := repo.(map[string]any)
	hooks, _ := fields["hooks"].([]any)
	return slices.ContainsFunc(hooks, func(hook any) bool {
		fields, _ := hook.(map[string]any)
		entry, _ := fields["entry"].(string)
		return fields["id"] == program || fields["id"] == program+"-system" || strings.Contains(entry, program+" check")
	})
}

// isWithout reports whether text means the same as c, less one repository that runs assay.
func (c preCommitConfig) isWithout(text string) bool {
	other, err := parsePreCommit(text)
	if err != nil || !maps.EqualFunc(c.rest, other.rest, reflect.DeepEqual) {
		return false
	}
	for i, repo := range c.repos {
		if hasAssayHook(repo) && slices.EqualFunc(slices.Concat(c.repos[:i], c.repos[i+1:]), other.repos, reflect.DeepEqual) {
			return true
		}
	}
	return false
}

package sessions

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// settings gives each session those of its own project, which may name its commands for tests.
type settings struct {
	root  *check.Root
	byDir memo.Map[string, config.Config]
}

// of gives the defaults for a project that is gone or whose settings are broken: a command that is then unknown leaves claims unchecked.
func (s *settings) of(dir string) config.Config {
	if dir == "" {
		return s.root.Config
	}
	return s.byDir.Of(dir, func() config.Config {
		t, err := tree.Open(tree.FindRoot(dir))
		if err != nil {
			return config.Config{}
		}
		defer t.Close()
		own, err := s.root.SettingsIn(t)
		if err != nil {
			return config.Config{}
		}
		return own
	})
}

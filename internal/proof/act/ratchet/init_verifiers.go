package ratchet

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/detect"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// A settingsChange is the bytes of assay.toml before and after. The zero value changes nothing.
type settingsChange struct{ was, now []byte }

// nameVerifiers gives a project that names no verifier the settings for those that are found. It writes nothing.
func nameVerifiers(p *gate.Project, start *Start) (change settingsChange, err error) {
	if len(proofconf.Table.Of(p.Config).Verifiers) > 0 {
		return change, nil
	}
	tables, found := detect.Verifiers(p.Tree, p.Config.Exclude)
	if len(found) == 0 {
		return change, nil
	}
	change.now = []byte(tables)
	if old, err := p.Tree.Read(config.FileName); err == nil {
		if old.Text != "" {
			tables = "\n" + tables
		}
		if old.Text != "" && !strings.HasSuffix(old.Text, "\n") {
			tables = "\n" + tables
		}
		change.was = old.Raw()
		if change.now, err = old.Rewrite([]tree.Edit{{Start: len(old.Text), End: len(old.Text), New: tables}}); err != nil {
			return change, fmt.Errorf("%s: %w", p.Shown(config.FileName), err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return change, p.Unreadable(config.FileName, err)
	}
	if p.Config, err = p.SettingsIn(p.With(tree.Overlay{config.FileName: change.now}).Files); err != nil {
		return change, fmt.Errorf("%s cannot take these tables as it is written, so add them by hand:\n%s\n%w", p.Shown(config.FileName), tables, err)
	}
	start.Verifiers = found
	return change, nil
}

func (c settingsChange) write(p *gate.Project, start *Start) error {
	if c.now == nil {
		return nil
	}
	if err := atomicfile.In(p.Tree.Dir(), config.FileName).Edit(c.was, c.now); err != nil {
		return err
	}
	start.Written = append(start.Written, config.FileName)
	return nil
}

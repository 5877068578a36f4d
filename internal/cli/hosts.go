package cli

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/loop/fixer"
)

func anyHost(*host.Host) bool    { return true }
func canFix(h *host.Host) bool   { return h != nil && h.Fixer != nil }
func canJudge(h *host.Host) bool { return h != nil && h.Judge != nil }

func hostNames(wanted func(*host.Host) bool) (names []string) {
	for _, h := range host.All() {
		if wanted(h) {
			names = append(names, h.Name)
		}
	}
	return names
}

// withPreset sets the preset that --preset names, or that the fixer's command is the bare name of.
func withPreset(opts fixer.Options, name string) (fixer.Options, error) {
	if name == "" && len(opts.Args) == 1 && canFix(host.Named(opts.Args[0])) {
		name, opts.Args = opts.Args[0], nil
	}
	switch h, presets := host.Named(name), strings.Join(hostNames(canFix), ", "); {
	case canFix(h):
		opts.Preset = h.Fixer
	case name != "":
		return opts, fmt.Errorf("there is no preset %q: choose from %s", name, presets)
	case opts.Browse:
		return opts, fmt.Errorf("only a preset (%s) can be given browsing tools; a command brings its own", presets)
	}
	return opts, nil
}

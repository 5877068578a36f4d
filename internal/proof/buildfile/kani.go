package buildfile

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A KaniSetting is one entry of a manifest that cargo kani turns into arguments.
type KaniSetting struct {
	Keys []string // from the top of the manifest
	Args []string
}

// KaniSettings gives the entries in the order of their names. Of two with one name, Kani takes that of the later table.
func (m Manifest) KaniSettings() (settings []KaniSetting) {
	byName := map[string]KaniSetting{}
	for _, table := range [][]string{{"workspace", "metadata", "kani", "flags"}, {"package", "metadata", "kani", "flags"}, {"kani", "flags"}} {
		entries, _ := m.Value(table...).(map[string]any)
		for name, value := range entries {
			args := []string{"--" + name}
			switch on, isSwitch := value.(bool); {
			case !isSwitch: // a value may itself be a flag
				args = append(args, texts(value)...)
			case !on && strings.HasPrefix(name, "no-"): // Kani rejects it
				args = nil
			case !on:
				args = []string{"--no-" + name}
			}
			byName[name] = KaniSetting{slices.Concat(table, []string{name}), args}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		settings = append(settings, byName[name])
	}
	return settings
}

// WeakensKani reports whether an argument switches a check off, or has something else checked in place of the code.
func WeakensKani(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	check, _ := path.Match("--no-*-checks", flag)
	return check || slices.Contains([]string{
		"--no-assert-contracts", "--prove-safety-only", "--ignore-global-asm", "--ignore-locals-lifetime",
		"--cbmc-args", "--c-lib", "--use-abs", "--only-codegen", "--no-codegen",
	}, flag)
}

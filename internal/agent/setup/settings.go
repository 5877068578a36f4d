package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A layer is one of an agent's settings files.
type layer struct {
	scope    string // user, project or local
	path     string // from the root, or absolute for the user's
	err      error  // why it cannot be read
	text     string
	borrowed bool // it is another host's

	Version     *float64 `json:"version"` // the one field that is decoded
	switches    []host.Switch
	handlers    map[string][]handler // by event
	plugin      *bool
	hasServer   bool
	hasComments bool
	serversOnly bool // the file has no say in hooks
}

// layersOf reads the agent's settings files that exist, weakest first.
func layersOf(a *host.Host, t *tree.Tree) (all []layer) {
	for _, l := range placesOf(a, t) {
		l.serversOnly = strings.HasSuffix(l.path, "mcp.json") || strings.HasSuffix(l.path, "mcp-config.json")
		file, err := l.read(t)
		switch {
		case err != nil:
			l.err = err
		case file == nil:
			continue
		case a.Script != nil:
			l.parseScript(a, file.Text)
		case path.Ext(l.path) == ".toml":
			l.text = file.Text
			l.err = l.parseTOML(a, file.Text)
		default:
			l.err = l.parseJSON(a, file.Text)
		}
		all = append(all, l)
	}
	return all
}

func placesOf(a *host.Host, t *tree.Tree) (places []layer) {
	shared := slices.Compact([]string{a.Settings, cmp.Or(a.Servers, a.Settings)})
	user := a.UserFolder()
	for _, name := range shared {
		if user != "" && a.Home == "" && path.Dir(name) != "." {
			places = append(places, layer{scope: "user", path: filepath.Join(user, path.Base(name))})
		}
	}
	for _, pattern := range a.MoreSettings {
		// A folder that cannot be listed has no settings.
		if rest, isUsers := strings.CutPrefix(pattern, "~/"); !isUsers {
			names, _ := fs.Glob(t.Root().FS(), pattern)
			shared = append(shared, slices.DeleteFunc(names, func(name string) bool { return name == a.Settings })...)
		} else if user != "" {
			names, _ := fs.Glob(os.DirFS(user), rest)
			for _, name := range names {
				places = append(places, layer{scope: "user", path: filepath.Join(user, name)})
			}
		}
	}
	for _, name := range shared {
		places = append(places, layer{scope: "project", path: name, borrowed: a.Borrows != nil && path.Dir(name) == path.Dir(a.Borrows.Settings)})
	}
	if a.LocalSettings != "" {
		places = append(places, layer{scope: "local", path: a.LocalSettings})
	}
	return places
}

func (l *layer) parseScript(a *host.Host, text string) {
	l.text, l.hasServer, l.handlers = text, scriptCommand(text) != "", map[string][]handler{}
	for _, event := range a.Events {
		l.handlers[event.Event] = []handler{{Command: scriptCommand(text)}}
	}
}

func (l *layer) read(t *tree.Tree) (*tree.File, error) {
	if l.scope != "user" {
		if t.LeftOut(l.path) {
			return nil, errors.New("the sparse checkout leaves it out, so the agent does not see it")
		}
		return readSettings(t, l.path)
	}
	// The user's own files are often links into a folder of dotfiles.
	target, err := filepath.EvalSymlinks(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() || info.Size() > maxSettings {
		return nil, errors.New("it is not a readable file of at most 4 MiB")
	}
	raw, err := os.ReadFile(target)
	if err != nil {
		return nil, err
	}
	return tree.Decode(l.path, raw)
}

// decode reads the settings that decide whether hooks run at all.
func (l *layer) decode(a *host.Host, decode func(into any) error) error {
	err := decode(l)
	if err == nil && a.Switches != nil {
		l.switches = a.Switches(func(into any) { err = decode(into) })
	}
	if err == nil && a.Plugin != nil {
		l.plugin = a.Plugin(func(into any) { err = decode(into) })
	}
	return err
}

func (l *layer) parseJSON(a *host.Host, text string) error {
	root, err := parseJSON(text)
	if root == nil {
		return err
	}
	l.hasComments, l.handlers = !root.IsStandard(), map[string][]handler{}
	if err := l.decode(a, func(into any) error { return decode(root, into) }); err != nil {
		return fmt.Errorf("a setting has the wrong type: %w", err)
	}
	if l.serversOnly || filepath.Base(l.path) == path.Base(a.Servers) {
		server, _ := lookup(root, serversKey, program)
		l.hasServer = server != nil || slices.Contains(bareServers(l.path, root), program)
	}
	if l.serversOnly {
		return nil
	}
	for _, event := range a.Events {
		for _, name := range event.Names() {
			list, err := lookup(root, "hooks", name)
			if err != nil {
				return err
			}
			l.handlers[event.Event] = append(l.handlers[event.Event], handlersIn(list, a.Flat && !l.borrowed)...)
		}
	}
	return nil
}

func handlersIn(list *hujson.Value, flat bool) (all []handler) {
	for at, element := range children(list) {
		var one handler
		if !flat {
			_ = decode(element.value, &one)            // for its matcher
			inner, _ := lookup(element.value, "hooks") // a malformed group runs nothing
			all = append(all, group{one.Matcher, handlersIn(inner, true)}.placed(at)...)
		} else if decode(element.value, &one) == nil {
			all = append(all, one)
		}
	}
	return all
}

// parseTOML reads Codex's config.toml, which may hold hooks too.
func (l *layer) parseTOML(a *host.Host, text string) (err error) {
	if _, l.hasServer, err = withoutServer(text); err != nil {
		return err
	}
	var inline struct {
		Hooks struct{ UserPromptSubmit, PostToolUse, Stop []group }
	}
	if err := errors.Join(l.decode(a, func(into any) error { return decodeTOML(text, into) }), decodeTOML(text, &inline)); err != nil {
		return err
	}
	groups := map[string][]group{"UserPromptSubmit": inline.Hooks.UserPromptSubmit, "PostToolUse": inline.Hooks.PostToolUse, "Stop": inline.Hooks.Stop}
	l.handlers = map[string][]handler{}
	for _, event := range a.Events {
		for at, g := range groups[event.Event] {
			l.handlers[event.Event] = append(l.handlers[event.Event], g.placed(at)...)
		}
	}
	return nil
}

// switchedOff says which setting turns every hook off, or "". The strongest layer that speaks decides.
func switchedOff(layers []layer) string {
	for _, l := range slices.Backward(layers) {
		for _, s := range l.switches {
			if s.Value != nil && *s.Value == s.Off {
				return fmt.Sprintf("%s is %t in %s", s.Key, s.Off, l.path)
			} else if s.Value != nil {
				return ""
			}
		}
	}
	return ""
}

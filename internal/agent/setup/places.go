package setup

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/saved"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A hook that is wired may still not run: the host may not trust it, or may have started where it does not find it.

// mainCheckout opens the checkout to which a work tree is linked. It gives nil for any other.
func mainCheckout(t *tree.Tree) *tree.Tree {
	dir := git.MainCheckout(t.Dir())
	if dir == t.Dir() {
		return nil
	}
	main, _ := tree.Open(dir) // one that is gone has no say
	return main
}

// checkTrust holds each of the hook's handlers against the user's decisions. A hook that has run since those, and since
// its own last change, was let through in another way, such as a flag.
func (h *Health) checkTrust(t *tree.Tree, layers []layer) {
	var user layer
	if i := slices.IndexFunc(layers, func(l layer) bool { return l.scope == "user" && filepath.Ext(l.path) == ".toml" && l.err == nil }); i >= 0 {
		user = layers[i]
	}
	for _, l := range layers {
		file := l.path
		if l.scope != "user" {
			file = filepath.Join(fspath.RealPrefix(t.Dir()), filepath.FromSlash(file))
		}
		for _, event := range h.Agent.Events {
			for _, one := range l.handlers[event.Event] {
				if _, ours := one.call(h.Agent.Name); !ours {
					continue
				}
				why := h.Agent.Untrusted(func(into any) { _ = decodeTOML(user.text, into) }, host.Placed{ // what cannot be read trusts nothing
					File: file, Event: event.Event, Matcher: one.matcher, Group: one.group, Index: one.index,
					Command: one.Command, Timeout: one.Timeout, Status: one.Status, Async: one.Async,
				})
				switch ran := h.Status.LastCall; {
				case why == "":
				case event.Moment != watch.Stop:
					h.notef("%s does not run the hook at %s, since %s", h.Agent.Title, event.Event, why)
				case ran.After(modified(file)) && ran.After(modified(user.path)):
					h.notef("the hook has run, but %s runs it at %s only when told to skip its review, since %s", h.Agent.Title, event.Event, why)
				default:
					h.fail(Untrusted, "%s does not run the hook at %s, since %s", h.Agent.Title, event.Event, why)
				}
			}
		}
	}
}

func modified(name string) time.Time {
	info, err := os.Stat(name)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// checkStart looks for a start in a subfolder, from where the host does not read the project's settings.
func (h *Health) checkStart(t *tree.Tree, here string) {
	if !h.Agent.RootOnly || slices.ContainsFunc(h.Wired, func(w Wired) bool { return w.Scope != "project" && w.Scope != "local" }) {
		return
	}
	const advice = "start it in the repository's root, or install assay as a plugin"
	if sub := lacksSettings(t, h.Agent, here); sub != "" {
		h.notef("%s does not read the root's settings if it starts here, in %s: %s", h.Agent.Title, sub, advice)
	}
	if sub := lacksSettings(t, h.Agent, saved.LatestStart(h.Agent, t.Dir(), h.Status.LastCall)); sub != "" {
		h.fail(NotWired, "the latest session started in %s, from where %s does not read the root's settings: %s", sub, h.Agent.Title, advice)
	}
}

// lacksSettings names a folder from the root, if it lies below that and has no settings of its own.
func lacksSettings(t *tree.Tree, a *host.Host, dir string) string {
	if !fspath.Exists(dir) || fspath.Exists(filepath.Join(dir, filepath.FromSlash(a.Settings))) {
		return ""
	}
	dir, root := fspath.RealPrefix(dir), fspath.RealPrefix(t.Dir())
	sub, _ := fspath.Under(root, dir)
	if dir == root || tree.FindRoot(dir) != root {
		return ""
	}
	return filepath.ToSlash(sub)
}

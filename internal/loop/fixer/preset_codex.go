package fixer

import (
	"slices"
	"strings"
)

// launchCodex relies on Codex's own sandbox, which also keeps its commands off the network.
// On Linux that is bubblewrap, and Landlock forbids the mounts that it needs.
func launchCodex(s setting) (launch, error) {
	given := func(prefixes ...string) bool {
		return slices.ContainsFunc(s.extra, func(arg string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(arg, prefix) })
		})
	}
	bypassed := given("--dangerously-bypass-approvals-and-sandbox", "--yolo")
	args := []string{"exec", "--ephemeral", "--skip-git-repo-check"}
	if !bypassed && !given("--sandbox", "-s") {
		args = append(args, "--sandbox", "workspace-write")
	}
	search := "disabled"
	if s.browse {
		search = "live"
	}
	// The real folder may lie in /tmp, or under a root that the user's settings make writable.
	args = append(args, "-c", `web_search="`+search+`"`, "-c", "sandbox_workspace_write.network_access=false",
		"-c", "sandbox_workspace_write.exclude_slash_tmp=true", "-c", "sandbox_workspace_write.writable_roots=[]")
	for _, path := range s.allowWrite {
		args = append(args, "--add-dir", path)
	}
	off := bypassed || given("danger-full-access", "--sandbox=danger-full-access", "-sdanger-full-access", "-s=danger-full-access")
	return launch{args: slices.Concat(args, s.extra, []string{"-"}), ownSandbox: !off}, nil
}

package atomicfile

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestACLsAndAttributesAreKept(t *testing.T) {
	testenv.Need(t, "setfacl")
	testenv.Need(t, "setfattr")
	for name, prepare := range map[string]string{
		"a named user":                "setfacl -m u:65534:rw,g::- a",
		"an attribute":                "setfattr -n user.origin -v notes a && chmod 444 a",
		"no ACL under a default ACL":  "setfacl -d -m u:65534:rw .",
		"its own under a default ACL": "setfacl -d -m u:65534:rw . && setfacl -m u:65533:r a",
	} {
		dir := t.TempDir()
		shell := func(script string) string {
			cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
			cmd.Dir = dir
			out, err := cmd.CombinedOutput()
			if strings.Contains(string(out), "not supported") {
				t.Skipf("this file system has no ACLs or attributes: %s", out)
			} else if err != nil {
				t.Fatalf("%s: %v: %s", script, err, out)
			}
			return string(out)
		}
		const show = "getfacl a && getfattr -d a"
		before := shell("printf old >a && " + prepare + " && " + show)
		if err := In(dir, "a").Edit([]byte("old"), []byte("new")); err != nil {
			t.Fatal(err)
		}
		if after := shell(show); after != before {
			t.Errorf("%s: it had\n%s\nand has\n%s", name, before, after)
		}
	}
}

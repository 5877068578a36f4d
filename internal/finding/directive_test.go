package finding

import "testing"

func TestDirective(t *testing.T) {
	rules := Catalogue{{ID: "cite/moved"}, {ID: "cite/drift"}, {ID: "secret/key"}}
	for comment, want := range map[string]string{
		" assay:ignore cite/moved it is history ":           "cite/moved|it is history",
		"assay:ignore\n cite/*\n a\n b":                     "cite/*|a b",
		"assay:ignore cite/moved,secret/key -- a sample":    "cite/moved, secret/key|a sample",
		"assay:ignore cite/moved, secret/key: a sample":     "cite/moved, secret/key|a sample",
		"assay:ignore cite/moved cite/drift old":            "cite/moved, cite/drift|old",
		"assay:ignore `cite/moved` — docs/a.md is imagined": "cite/moved|docs/a.md is imagined",
		"assay:ignore cite/moved docs/a.md is imagined":     "cite/moved|docs/a.md is imagined",
		"assay:ignore cite/moved cite/drift":                "it gives no reason",
		"assay:ignore det/any cite/moved old":               "cite/moved|old",
		"assay:ignore cite/moved -- ":                       "it gives no reason",
		"assay:ignore":                                      "it names no rule",
		"assay:ignore cite/moved,cite/drfit old":            `unknown rule "cite/drfit": did you mean cite/drift?`,
		"assay:ignore-next-line cite/moved old":             "it must start with assay:ignore and a space",
	} {
		d, err := rules.ParseDirective(comment, "det")
		got := d.Rules.String() + "|" + d.Reason
		if err != nil {
			got = err.Error()
		}
		if got != want || !IsDirective(comment) {
			t.Errorf("%q gives %q, want %q", comment, got, want)
		}
	}
	if IsDirective(" see assay:ignore in the manual ") {
		t.Error("a mention was taken for a suppression")
	}
}

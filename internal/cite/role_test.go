package cite_test

import "testing"

func TestALinkForFurtherReadingIsNoEvidenceForItsRow(t *testing.T) {
	const row = "|---|---|\n| \"no job is ever lost\" | "
	run(t, project(), "doc.md", []example{
		{"| It says | Source |\n" + row + "[the guide to it](guide.md) |", absent},
		{"| It says | Source |\n" + row + "[read more](guide.md) |", quiet},
		{"| I want to see that | Guide |\n" + row + "[how to keep jobs](guide.md) |", quiet},
		{"| It says | Further reading |\n" + row + "[the guide to it](guide.md) |", quiet},
		{"| It says | Further reading |\n|---|---|\n| \"no job is ever lost\" | [gone](gone.md) |", "missing-file error|missing-file warning"},
	})
}

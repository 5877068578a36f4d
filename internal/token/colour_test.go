package token

import "testing"

func TestColourCodesHideNoToken(t *testing.T) {
	const log = "ran \x1b[1;32m57\x1b[0m tests in \x1b[1mtest_pool\x1b[0m"
	for _, tok := range []Token{{Kind: Literal, Text: "test_pool"}, {Kind: Number, Text: "57"}} {
		if spans := NewText(log).Find(tok); len(spans) != 1 || log[spans[0].Start:spans[0].Start+len(tok.Text)] != tok.Text {
			t.Errorf("%s: got %v, want its one place", tok.Text, spans)
		}
	}
	if got := CodeIndex(log, "test_pool"); len(got) != 1 {
		t.Errorf("CodeIndex = %v, want one place", got)
	}
}

func TestColourCodesAreNoPartOfAClaim(t *testing.T) {
	text := NewText("The café has 40 rooms.")
	for _, claim := range []string{"\x1b[31mThe café has 40 rooms.\x1b[0m", "It says “the café \x1b[1mhas\x1b[0m 40 rooms”"} {
		if missing := unheld(text, claim); missing != nil {
			t.Errorf("%q lacks %v", claim, missing)
		}
	}
	if got := text.Quote("\x1b[31mThe café\x1b[0m has"); got.Outcome != QuoteExact {
		t.Errorf("the quotation is %v", got.Outcome)
	}
}

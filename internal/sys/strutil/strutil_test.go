package strutil

import "testing"

func TestLowerASCIIKeepsOtherBytes(t *testing.T) {
	for text, want := range map[string]string{"": "", "max_size": "max_size", "maxSize@[Z": "maxsize@[z", "İÉ\xffA": "İÉ\xffa"} {
		if got := LowerASCII(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

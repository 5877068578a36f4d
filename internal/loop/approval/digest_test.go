package approval

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// A fixed seed, unless the command line gives another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestListsShareADigestExactlyWhenTheyAreEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Both lists are cut from one text, made of what a careless encoding would put between parts.
		text := rapid.StringOfN(rapid.RuneFrom([]rune("01:a\x00\n")), 0, 6, -1).Draw(t, "text")
		cut := func() (parts []string) {
			rest := text
			for range rapid.IntRange(0, 3).Draw(t, "cuts") {
				end := rapid.IntRange(0, len(rest)).Draw(t, "end")
				parts, rest = append(parts, rest[:end]), rest[min(len(rest), end+rapid.IntRange(0, 2).Draw(t, "dropped")):]
			}
			return append(parts, rest)
		}
		for range 20 {
			if a, b := cut(), cut(); (digestOf(a...) == digestOf(b...)) != slices.Equal(a, b) {
				t.Fatalf("%q and %q", a, b)
			}
		}
	})
}

func TestAnItemsDigestCoversAllThatIsApproved(t *testing.T) {
	shown := func(i *Item) []*string {
		return []*string{&i.ID, &i.Severity, &i.Finding, &i.Anchor, &i.Fix, &i.Patch, &i.Target}
	}
	rapid.Check(t, func(t *rapid.T) {
		var item Item
		for _, field := range shown(&item) {
			*field = rapid.String().Draw(t, "field")
		}
		for at := range shown(&item) {
			edited := item
			field := shown(&edited)[at]
			if *field = rapid.String().Draw(t, "edit"); (edited.digest() == item.digest()) != (edited == item) {
				t.Fatalf("%+v and %+v", item, edited)
			}
		}
	})
}

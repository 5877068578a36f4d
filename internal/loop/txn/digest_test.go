package txn

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// anyEntry draws from few values, so that entries often differ in one member only.
func anyEntry(name *rapid.Generator[string], kinds ...Kind) *rapid.Generator[Entry] {
	return rapid.Custom(func(t *rapid.T) Entry {
		e := Entry{Path: name.Draw(t, "path"), Kind: rapid.SampledFrom(kinds).Draw(t, "kind")}
		content := rapid.SampledFrom([]string{"a", "b", "ab"}).Draw(t, "content")
		if e.Kind != Absent {
			e.Mode = rapid.SampledFrom([]fs.FileMode{0o644, 0o755, 0o755 | fs.ModeSetgid}).Draw(t, "mode")
		}
		if e.Kind == File {
			e.Size, e.Digest = int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		}
		if e.Kind == Link {
			e.Target = content
		}
		return e
	})
}

func TestVersionsShareAnIDExactlyWhenTheirEntriesAreEqual(t *testing.T) {
	entry := anyEntry(rapid.SampledFrom([]string{"a", "b", "ab", "a/b", "afile"}), File, Folder, Link)
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfNDistinct(entry, 1, 3, func(e Entry) string { return e.Path }).Draw(t, "entries")
		v := newVersion(slices.Clone(entries))
		if shuffled := newVersion(rapid.Permutation(entries).Draw(t, "order")); shuffled.ID != v.ID {
			t.Fatal("the order changes the ID")
		}
		for _, other := range rapid.SliceOfN(entry, 20, 20).Draw(t, "others") {
			near := newVersion(append(slices.Clone(entries[1:]), other))
			if (near.ID == v.ID) != slices.Equal(near.Entries, v.Entries) {
				t.Fatalf("%+v and %+v", v, near)
			}
		}
	})
}

func TestAnyPlanReadsBackFromItsDigest(t *testing.T) {
	w := open(t, t.TempDir(), Options{})
	piece := rapid.OneOf(rapid.StringN(1, 3, -1), rapid.SampledFrom([]string{"/", "%", "%2F", "\xff", "?", "#", " ", "+", "*", `"`}))
	name := rapid.Custom(func(t *rapid.T) (name string) {
		for _, p := range rapid.SliceOfN(piece, 1, 4).Draw(t, "pieces") {
			name += p
		}
		return name
	}).Filter(writablePath)
	change := rapid.Custom(func(t *rapid.T) Change {
		name := name.Draw(t, "path")
		side := anyEntry(rapid.Just(name), Absent, File, Folder)
		return Change{name, side.Draw(t, "old"), side.Draw(t, "new")}
	})
	rapid.Check(t, func(t *rapid.T) {
		changes := rapid.SliceOfN(change, 1, 4).Draw(t, "changes")
		digest, err := w.objects.putPlan(changes)
		if err != nil {
			t.Fatal(err)
		}
		read, err := w.objects.plan(digest)
		if !slices.Equal(read, changes) {
			t.Fatalf("read %+v: %v", read, err)
		}
		if again, err := w.objects.putPlan(read); again != digest {
			t.Fatalf("the same plan has two digests: %v", err)
		}
	})
}

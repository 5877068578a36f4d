package journal_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestCutAtEachByteOfABatch(t *testing.T) {
	t.Parallel()
	source := newFile(t).open(t)
	add(t, source, "kept")
	whole := len(bytesOf(t, source))
	add(t, source, "é\"\x01", "lost")
	content := bytesOf(t, source)
	p := fileOf(t, nil)
	for end := 1; end < len(content)-1; end++ {
		start, line, want := whole, 2, []string{"kept"}
		if end == whole-1 || end == whole {
			continue // the first batch is whole
		} else if end < whole {
			start, line, want = 0, 1, nil
		}
		cut := slices.Concat(content[:end], make([]byte, end%3*20))
		if result := verify(t, cut); result.Break != nil || result.TornLine != line || result.Tip.Seq != uint64(line-1) {
			t.Fatalf("cut at %d: %+v, %v", end, result, result.Break)
		}
		check(t, os.WriteFile(string(p), cut, 0o600))
		wantTexts(t, p.open(t), want...)
		if end%37 > 0 && content[end] != '\n' && content[end-1] != '\n' {
			continue // appending syncs, which is too slow for every byte
		}
		written := fileOf(t, cut)
		add(t, written.open(t), "next")
		wantTexts(t, written.open(t), append(want, "next")...)
		if kept := besides(t, written, ".torn-*"); !slices.Equal(kept, []string{string(cut[start:])}) {
			t.Fatalf("cut at %d: kept %q", end, kept)
		}
	}
}

func TestResavedLog(t *testing.T) {
	t.Parallel()
	content, tip := sample(t)
	text := string(content)
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, saved := range map[string]string{
		"BOM":              "\ufeff" + text,
		"CRLF":             crlf,
		"blank lines":      "\n" + strings.ReplaceAll(text, "\n", " \n\t\n\n") + "  ",
		"no final newline": strings.TrimSpace(text),
		"all":              "\ufeff\r\n" + strings.TrimSuffix(crlf, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			if result := verify(t, []byte(saved)); result.Tip != tip || len(result.Findings("log")) > 0 || !journal.Sniff([]byte(saved)) {
				t.Fatalf("%+v", result)
			}
			p := fileOf(t, []byte(saved))
			log := p.open(t)
			records := add(t, log, "fourth", "gone")
			wantTexts(t, log, slices.Concat(sampleTexts, []string{"fourth", "gone"})...)
			_, err := log.Erase(t.Context(), tip.Epoch, "", records[1].Sha)
			check(t, err)
			wantTexts(t, log, slices.Concat(sampleTexts, []string{"fourth"})...)
			if kept := besides(t, p, ".torn-*"); kept != nil {
				t.Errorf("set %q aside", kept)
			}
		})
	}
}

func TestBrokenTipIsNotExtended(t *testing.T) {
	content, tip := sample(t)
	text := string(content)
	lines := slices.Collect(strings.Lines(text))
	for name, damaged := range map[string]string{
		"text changed":         strings.Replace(text, "third", "THIRD", 1),
		"changed, and unended": strings.TrimSpace(strings.Replace(text, "third", "THIRD", 1)),
		"text dropped":         string(withoutText(content, "third")),
		"last line doubled":    text + lines[6],
		"line before dropped":  strings.Join(lines[:5], "") + lines[6],
		"cut, but ended":       text[:len(text)-9] + "\n",
		"foreign bytes":        text + "notes",
		"another kind of file": "{\"kind\":\"gate\"}\n",
	} {
		p := fileOf(t, []byte(damaged))
		log := p.open(t)
		_, err := log.Append(t.Context(), tip.Epoch, notes("a"))
		if wantError(t, err, journal.ErrBroken); besides(t, p, "")[0] != damaged || string(bytesOf(t, log)) != damaged {
			t.Errorf("%s: the log was changed, or is not streamed whole", name)
		}
	}
}

func TestEraseReachesTheFilesBeside(t *testing.T) {
	p := newFile(t)
	log := p.open(t)
	const secret = "hunter2-hunter2"
	tear := func(cut int64) {
		add(t, log, "whole "+secret, secret+" and more")
		info, err := os.Stat(string(p))
		check(t, err)
		check(t, os.Truncate(string(p), info.Size()-cut))
	}
	tear(15)
	sha := add(t, log, secret)[0].Sha
	tear(5)
	check(t, os.WriteFile(string(p)+".tmp", bytesOf(t, log), 0o600))
	check(t, os.Chmod(string(p), 0o640))
	before, err := os.Stat(string(p))
	check(t, err)

	_, err = log.Erase(t.Context(), journal.FirstEpoch, "a password", sha)
	check(t, err)
	if all := strings.Join(besides(t, p, "*"), "\n"); strings.Contains(all, secret[:7]) || len(besides(t, p, ".torn-*")) != 2 {
		t.Errorf("after erasure the files hold:\n%s", all)
	}
	if after, err := os.Stat(string(p)); err != nil || after.Mode() != before.Mode() {
		t.Errorf("the mode was %v: %v, %v", before.Mode(), after, err)
	}
}

func TestEraseThroughALink(t *testing.T) {
	p, dir := newFile(t), t.TempDir()
	sha := add(t, p.open(t), "a", "b")[0].Sha
	testenv.Symlink(t, dir, "link", string(p))
	_, err := place(filepath.Join(dir, "link")).open(t).Erase(t.Context(), journal.FirstEpoch, "", sha)
	check(t, err)
	wantTexts(t, p.open(t), "b")
}

func TestLinkBesideTheLogIsNotFollowed(t *testing.T) {
	p, other := fileOf(t, nil), fileOf(t, []byte("mine"))
	testenv.Symlink(t, filepath.Dir(string(p)), "log.jsonl.sync", string(other))
	if _, err := p.open(t).Append(t.Context(), journal.FirstEpoch, notes("a")); err == nil || besides(t, other, "")[0] != "mine" {
		t.Errorf("error %v, and the link's target holds %q", err, besides(t, other, ""))
	}
}

func TestReadingLeavesNoTrace(t *testing.T) {
	content, _ := sample(t)
	torn := content[:len(content)-9]
	p := fileOf(t, torn)
	wantTexts(t, p.open(t), sampleTexts[0])
	if files := besides(t, p, "*"); len(files) != 1 || !bytes.Equal([]byte(files[0]), torn) {
		t.Errorf("the folder holds %q", files)
	}
}

// A writer that read the whole log would meet the damage.
func TestAppendReadsOnlyTheEnd(t *testing.T) {
	content, tip := sample(t)
	log := fileOf(t, append([]byte("damage\n"), content...)).open(t)
	next := add(t, log, "a")[0]
	if reached, err := log.Read(t.Context(), tip, func(journal.Record) error { return nil }); err != nil || reached != next.Position {
		t.Errorf("reached %v, %v", reached, err)
	}
}

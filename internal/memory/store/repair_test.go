package store

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
)

// editLog changes the log's lines behind the store's back. An empty line is dropped.
func editLog(t *testing.T, place Place, edit func(seq int, line []byte) []byte) {
	if place.URL == "" {
		var edited []byte
		for i, line := range bytes.SplitAfter(must(os.ReadFile(place.LogPath())), []byte("\n")) {
			edited = append(edited, edit(i+1, line)...)
		}
		check(t, os.WriteFile(place.LogPath(), edited, 0o666))
		return
	}
	d := must(openDatabase(place, repairing, ""))
	defer d.db.Close()
	for seq, line := 1, []byte{}; d.db.QueryRow(`SELECT line FROM assay_journal WHERE seq = $1`, seq).Scan(&line) == nil; seq++ {
		must(d.db.Exec(`UPDATE assay_journal SET line = $2 WHERE seq = $1`, seq, append([]byte{}, edit(seq, line)...)))
	}
	must(d.db.Exec(`DELETE FROM assay_journal WHERE line = ''`))
}

func TestRebuildRefusesABrokenLog(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := openWith(t, place, Options{})
		for _, text := range []string{"note one", "note two", "note three"} {
			add(t, s, text)
		}
		editLog(t, place, func(_ int, line []byte) []byte { return bytes.Replace(line, []byte("note two"), []byte("note 222"), 1) })
		if _, err := s.Rebuild(t.Context(), false); !errors.Is(err, journal.ErrBroken) {
			t.Fatal(err)
		}
		wantRecall(t, s, "note", "note three", "note two", "note one")
		if records := must(s.Rebuild(t.Context(), true)); records != 3 {
			t.Errorf("kept %d records", records)
		}
		wantRecall(t, s, "note", "note one")
		if _, err := s.Add(t.Context(), memoryOf("more")); !errors.Is(err, journal.ErrBroken) {
			t.Errorf("a write past the break: %v", err)
		}
	})
}

func TestALogThatLostItsEnd(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		var warnings []string
		s := openWith(t, place, Options{Warn: func(message string) { warnings = append(warnings, message) }})
		add(t, s, "note one")
		add(t, s, "note two")
		editLog(t, place, func(seq int, line []byte) []byte {
			if seq > 3 {
				return nil
			}
			return line
		})
		wantSound(t, place, Diverged)
		if wantRecall(t, s, "note", "note one"); len(warnings) != 1 {
			t.Errorf("warnings: %q", warnings)
		}
		_, errAdd := s.Add(t.Context(), memoryOf("more"))
		if _, err := s.Rebuild(t.Context(), false); !errors.Is(err, ErrDiverged) || !errors.Is(errAdd, ErrDiverged) {
			t.Errorf("rebuild: %v; add: %v", err, errAdd)
		}
		must(s.Rebuild(t.Context(), true))
		add(t, s, "more")
		wantSound(t, place, Current)
	})
}

func TestAnUnreadableProjection(t *testing.T) {
	survives := func(t *testing.T, place Place, damage func()) {
		first := open(t, place)
		add(t, first, "note one")
		check(t, first.Close())
		damage()
		var warnings []string
		s := openWith(t, place, Options{Warn: func(message string) { warnings = append(warnings, message) }})
		add(t, s, "note two")
		if wantRecall(t, s, "note", "note two", "note one"); len(warnings) != 2 || !strings.Contains(warnings[0], "safe in the log") {
			t.Errorf("warnings: %q", warnings)
		}
		must(s.Rebuild(t.Context(), false))
		wantSound(t, place, Current)
	}
	for name, statement := range map[string]string{"newer schema": `UPDATE {state} SET version = 2`, "lost table": `DROP TABLE {words}`} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, place Place) { survives(t, place, func() { tamper(t, place, statement) }) })
		})
	}
	t.Run("no database", func(t *testing.T) {
		place := filePlace(t)
		survives(t, place, func() { check(t, os.WriteFile(place.IndexPath(), bytes.Repeat([]byte("junk"), 2000), 0o666)) })
	})
	t.Run("trigger", func(t *testing.T) {
		place := filePlace(t)
		survives(t, place, func() { tamper(t, place, `CREATE TRIGGER t AFTER INSERT ON edges BEGIN DELETE FROM words; END`) })
	})
}

func TestAHotJournalIsNoDrift(t *testing.T) {
	place, crashed := filePlace(t), filePlace(t)
	must(open(t, place).Add(t.Context(), append(numbered(300, "filler %d"), memoryOf("kept"))...))
	d := must(openDatabase(place, repairing, ""))
	defer d.db.Close()
	tx := must(d.transact(t.Context(), true))
	defer tx.end()
	check(t, tx.exec(`PRAGMA cache_size = 1; UPDATE records SET text = 'half written'`))
	check(t, os.CopyFS(crashed.Dir(), os.DirFS(place.Dir())))

	s := open(t, crashed)
	wantSound(t, crashed, Interrupted)
	wantRecall(t, s, "kept", "kept")
	must(os.Stat(crashed.IndexPath() + "-journal"))
	add(t, s, "next")
	wantSound(t, crashed, Current)
}

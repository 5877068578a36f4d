package audit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestCheckersOnlyNameTheCommandThatRecovers(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"assay.toml": "", "my docs/deep/a.md": "Text.\n", "other/b.md": "Text.\n"})
	t.Chdir(dir)
	path := filepath.Join("my docs", txnlog.JournalFile)
	for state, unfinished := range map[kernel.TxnState]bool{
		kernel.TxnBegun: true, kernel.TxnRollingBack: true, kernel.TxnRecoveryFailed: true,
		kernel.TxnCommitted: false, kernel.TxnRolledBack: false,
	} {
		_, err := journal.OpenFile(path, journal.Options{}).Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
			_, err := tx.Add(txnlog.Transaction{Fields: txnlog.Fields{Format: txnlog.Format, Txn: 1}, State: state}.Entry())
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		for target, meets := range map[string]bool{".": true, "my docs": true, "my docs/deep/a.md": true, "other": false} {
			_, err := audit.Run(t.Context(), audit.Request{Paths: []string{target}, Known: checkers.All})
			if (err != nil) != (unfinished && meets) || err != nil && !strings.Contains(err.Error(), "assay loop --recover 'my docs'") {
				t.Errorf("state %d, %s: %v", state, target, err)
			}
		}
		if after, _ := os.ReadFile(path); string(after) != string(before) {
			t.Error("a checker wrote to the journal")
		}
	}
}

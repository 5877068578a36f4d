// Package journaling holds the journal's commands that write files.
package journaling

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// WriteKeys writes a new private key to path and its public key, which it returns, to path.pub.
func WriteKeys(path, name string) (public string, err error) {
	private, public, err := journal.GenerateKey(name)
	if err != nil {
		return "", err
	}
	for _, path := range []string{path, path + ".pub"} {
		if fspath.Exists(path) {
			return "", fmt.Errorf("%s exists, and a key is never overwritten", path)
		}
	}
	root := tree.FindRoot(".")
	privateFile := atomicfile.At(path, root)
	privateFile.Perm = 0o600
	if err := privateFile.Create([]byte(private + "\n")); err != nil {
		return "", err
	}
	if err := atomicfile.At(path+".pub", root).Create([]byte(public + "\n")); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return public, nil
}

// Erase drops the texts of the records in a log file whose shas start so,
// and gives the number that had not been erased before.
func Erase(ctx context.Context, path, reason string, prefixes []string) (int, error) {
	root, err := tree.Open(tree.FindRoot(path))
	if err != nil {
		return 0, err
	}
	defer root.Close()
	if len(mask.Scan(reason)) > 0 || mask.SettingsOf(root).Find(reason, mask.Nowhere) != "" {
		return 0, errors.New("the reason holds a secret, and a reason can never be erased")
	}
	log := journal.OpenFile(path, journal.Options{})
	defer func() { _ = log.Close() }()
	shas, err := expand(ctx, log, prefixes)
	if err != nil {
		return 0, err
	}
	tip, err := log.Tip(ctx)
	if err != nil {
		return 0, err
	}
	records, err := log.Erase(ctx, tip.Epoch, reason, shas...)
	return len(records), err
}

// expand reads the log only for shortened shas, so that a full one can be erased past a break.
func expand(ctx context.Context, log journal.Log, prefixes []string) ([]string, error) {
	const full = 64
	if _, err := os.Stat(log.Name()); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file", log.Name())
	}
	if slices.ContainsFunc(prefixes, func(prefix string) bool {
		return len(prefix) < store.MinSHA || strings.Trim(prefix, "0123456789abcdef") != ""
	}) {
		return nil, fmt.Errorf("a sha is at least %d lower-case hex digits", store.MinSHA)
	}
	if !slices.ContainsFunc(prefixes, func(prefix string) bool { return len(prefix) < full }) {
		return prefixes, nil
	}
	shas := make([]string, len(prefixes))
	_, err := log.Read(ctx, journal.Position{}, func(record journal.Record) error {
		for i, prefix := range prefixes {
			if !strings.HasPrefix(record.Sha, prefix) {
				continue
			}
			if shas[i] != "" {
				return fmt.Errorf("more than one record has the sha %s", prefix)
			}
			shas[i] = record.Sha
		}
		return nil
	})
	if errors.Is(err, journal.ErrBroken) {
		return nil, fmt.Errorf("%w; give whole shas to erase all the same", err)
	}
	if at := slices.Index(shas, ""); err == nil && at >= 0 {
		err = fmt.Errorf("%w: %s", journal.ErrNoRecord, prefixes[at])
	}
	return shas, err
}

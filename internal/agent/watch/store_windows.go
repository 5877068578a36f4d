package watch

import (
	"os"
	"path/filepath"
)

func defaultStateDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "assay"), err
}

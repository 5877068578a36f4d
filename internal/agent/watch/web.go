package watch

import (
	"os"
	"sync"

	"github.com/assay-dev/assay/internal/web"
	"github.com/assay-dev/assay/internal/web/page"
)

// webOptions offer the pages that the agent has retrieved. No page is kept between calls,
// so the transcript is read again from its start, but only in a turn that cites the web.
func (c *call) webOptions() []any {
	return []any{web.Options{Session: sync.OnceValue(func() *page.Library {
		path := c.transcriptFile()
		// Opening a pipe would wait for ever.
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return nil
		}
		defer file.Close()
		pages := page.NewLibrary()
		if pages.AddTranscript(path, file) != nil {
			return nil // the citations are then not checked
		}
		return pages
	})}}
}

package page

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// Limits on one PDF. Only a file that is built to be slow meets the last.
const (
	maxPDFPages  = 2000
	maxPDFMemory = 512 << 20
	maxPDFTime   = time.Minute
)

// To compile PDFium takes as long as to interpret it over some twenty pages. So it is interpreted
// until more have been asked for, and a damaged, encrypted or short file is dealt with at once.
const pagesWorthCompiling = 20

var (
	interpreted = engine(wazero.NewRuntimeConfigInterpreter)
	compiled    = engine(wazero.NewRuntimeConfig)
	pagesAsked  atomic.Int64
)

// engine starts PDFium on first use, in a sandbox with no files.
func engine(config func() wazero.RuntimeConfig) func() (pdfium.Pool, error) {
	return sync.OnceValues(func() (pdfium.Pool, error) {
		const wasmPage = 64 << 10
		return webassembly.Init(webassembly.Config{
			Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
			MaxTotal: runtime.GOMAXPROCS(0), FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
			RuntimeConfig: config().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
				WithCloseOnContextDone(true).WithMemoryLimitPages(maxPDFMemory / wasmPage),
		})
	})
}

func pdfText(body []byte) Content {
	if pagesAsked.Load() <= pagesWorthCompiling {
		worthwhile := true
		c := readPDF(interpreted, body, func(pages int) bool {
			worthwhile = pagesAsked.Add(int64(pages)) <= pagesWorthCompiling
			return worthwhile
		})
		if worthwhile {
			return c
		}
	}
	return readPDF(compiled, body, func(int) bool { return true })
}

// readPDF opens a file, and reads it if goOn agrees to its number of pages.
func readPDF(start func() (pdfium.Pool, error), body []byte, goOn func(pages int) bool) (c Content) {
	pool, err := start()
	if err != nil {
		return Content{Problem: Damaged, Detail: err.Error()}
	}
	reader, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return Content{Problem: Damaged, Detail: err.Error()}
	}
	limit := time.AfterFunc(maxPDFTime, func() { _ = reader.Kill() }) // the call in hand then fails
	defer func() {
		if limit.Stop() {
			_ = reader.Close() // it holds nothing to save
		} else {
			c = Content{Problem: TooSlow}
		}
	}()
	doc, err := reader.OpenDocument(&requests.OpenDocument{File: &body})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return Content{Problem: Encrypted}
	} else if err != nil {
		return Content{Problem: Damaged}
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: doc.Document})
	switch {
	case err != nil:
		return Content{Problem: Damaged}
	case count.PageCount > maxPDFPages:
		return Content{Problem: TooLarge}
	case !goOn(count.PageCount):
		return Content{}
	}
	var all strings.Builder
	for i := range count.PageCount {
		page, err := reader.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: doc.Document, Index: i}}})
		if err != nil {
			return Content{Problem: Damaged} // a claim may rest on the very page that is lost
		}
		if all.WriteString(page.Text + "\n\n"); all.Len() > MaxText {
			return Content{Problem: TooLarge}
		}
	}
	// A line's end is no sentence's, and PDFium marks the hyphen of a word that it cuts.
	return Content{Text: strings.NewReplacer("\r\n", " ", "\x02", "", "\ufffe", "").Replace(all.String())}
}

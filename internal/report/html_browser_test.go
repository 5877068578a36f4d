package report_test

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/assay-dev/assay/internal/testenv"
)

// startBrowser starts Chromium for one test. chromedp turns its sandbox off only for root.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	testenv.Need(t, "chromium")
	program, _ := exec.LookPath("chromium")
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab shows one page, and notes each request, policy violation and script error.
type tab struct {
	*testing.T
	ctx     context.Context
	address string // of the file

	mu     sync.Mutex
	faults []string
}

// openTab loads a page from a file, after the steps that set the tab up. A fault that nobody took fails the test.
func openTab(t *testing.T, browser context.Context, html string, setUp ...chromedp.Action[chromedp.Void]) *tab { //nolint:revive // t comes first in a test's helper
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(html), 0o666); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
	ctx, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	b := &tab{T: t, ctx: ctx, address: address}
	b.do(setUp...)
	if err := chromedp.Listen(ctx, func(event any) { b.note(event, address) }); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate(address))
	t.Cleanup(func() {
		if faults := b.takeFaults(); faults != "" {
			t.Errorf("the page is at fault:\n%s", faults)
		}
	})
	return b
}

func (b *tab) note(event any, address string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL != address && e.Request.URL != "data:," {
			b.faults = append(b.faults, "request: "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		b.faults = append(b.faults, e.Entry.Text)
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, e.ExceptionDetails.Exception.Description)
	}
}

func (b *tab) takeFaults() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults := strings.Join(b.faults, "\n")
	b.faults = nil
	return faults
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// value is a script's value, as a string.
func (b *tab) value(script string) string {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`{ const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		Promise.resolve(`+script+`).then(String) }`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return got
}

func (b *tab) want(script, want string) {
	b.Helper()
	if got := b.value(script); got != want {
		b.Errorf("%s\n got %q\nwant %q", script, got, want)
	}
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func call[P any](command cdp.Command[P, cdp.Empty], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	})
}

func emulate(medium, scheme string) chromedp.Action[chromedp.Void] {
	return call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: medium, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

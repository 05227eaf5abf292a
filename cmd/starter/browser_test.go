package main

import (
	"context"
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"factflow/internal/testenv"
)

var shots = flag.String("shots", "", "a `folder` for a picture of every page that the browser visits")

//go:embed testdata/inspect.js
var inspect string

// visitor is a person with Chromium.
type visitor struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

func newVisitor(t *testing.T, screen chromedp.Action[chromedp.Void]) visitor {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.StartTimeout(5*time.Minute))
	v := visitor{t: t, downloads: t.TempDir()}
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute) // which only ends a hang
	ctx, stopAll := chromedp.NewExecAllocator(ctx, options...)
	ctx, stop := chromedp.NewContext(ctx)
	t.Cleanup(func() { stop(); stopAll(); cancel() })
	v.ctx = ctx
	v.do(screen)
	if _, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: v.downloads}); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v visitor) do(steps ...chromedp.Action[chromedp.Void]) {
	v.t.Helper()
	if err := chromedp.Do(v.ctx, steps...); err != nil {
		v.t.Fatal(err)
	}
}

func (v visitor) open(url string) { v.t.Helper(); v.do(chromedp.Navigate(url)) }

func (v visitor) fill(selector, text string) {
	v.t.Helper()
	v.do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

func (v visitor) tap(selector string) {
	v.t.Helper()
	if !evaluate[bool](v, "!!document.querySelector(`"+selector+"`)") {
		v.t.Fatalf("there is no %s in:\n%s", selector, v.text())
	}
	v.do(chromedp.Click(chromedp.CSS(selector)))
}

// press taps what leads to another page.
func (v visitor) press(selector string) {
	v.t.Helper()
	evaluate[bool](v, "window.left = true")
	v.tap(selector)
	v.await("!window.left")
}

// evaluate gives the zero value between two pages.
func evaluate[T any](v visitor, script string) T {
	value, _ := chromedp.Run(v.ctx, chromedp.Evaluate[T](script))
	return value
}

func (v visitor) await(condition string) {
	v.t.Helper()
	testenv.Eventually(v.t, condition, func() bool { return evaluate[bool](v, `document.readyState === "complete" && `+condition) })
}

// awaitEnd waits until the page no longer follows a run or a tick.
func (v visitor) awaitEnd() {
	v.t.Helper()
	v.await(`!document.querySelector("[data-run], [data-watch]")`)
}

func (v visitor) text() string { return evaluate[string](v, "document.body.innerText") }

// sees holds the page to its words, and to all that testdata/inspect.js asks of any page.
func (v visitor) sees(name string, parts ...string) {
	v.t.Helper()
	testenv.Holds(v.t, v.text(), parts...)
	if faults, err := chromedp.Run(v.ctx, chromedp.Evaluate[[]string](inspect)); err != nil || len(faults) > 0 {
		v.t.Errorf("the page %s: %q, %v", name, faults, err)
	}
	if *shots != "" {
		picture, err := chromedp.Run(v.ctx, chromedp.FullScreenshot(100))
		if err == nil {
			err = os.WriteFile(filepath.Join(*shots, filepath.Base(v.t.Name())+"-"+name+".png"), picture, 0o600)
		}
		if err != nil {
			v.t.Fatal(err)
		}
	}
}

// download returns the path of the file that a link gives.
func (v visitor) download(selector, extension string) (path string) {
	v.t.Helper()
	v.tap(selector)
	testenv.Eventually(v.t, "a download", func() bool {
		files, _ := filepath.Glob(filepath.Join(v.downloads, "*"+extension+"*"))
		path = strings.Join(files, " ")
		return len(files) == 1 && strings.HasSuffix(path, extension)
	})
	return path
}

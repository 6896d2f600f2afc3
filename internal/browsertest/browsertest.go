// Package browsertest opens pages in headless Chromium, for tests.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Tab is a page in a Chromium of its own, which can reach nothing but 127.0.0.1.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// Open starts Chromium, which ends with the test. It skips the test if there is none.
func Open(t *testing.T) Tab {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" {
		t.Skip("needs Chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return Tab{t, ctx}
}

// Do runs steps, and ends the test at one that fails.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// Eval returns the value of an expression, once the page has been drawn again. In it, $ and $$ select elements, and await works.
func Eval[T any](b Tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](`(async () => {
		const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame);
		return (`+expression+`) })()`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Await ends the test unless an expression comes true within a minute.
func (b Tab) Await(what, expression string) {
	b.t.Helper()
	for began := time.Now(); !Eval[bool](b, "!!("+expression+")"); {
		if time.Since(began) > time.Minute {
			b.t.Fatalf("want %s: %s\nThe page says:\n%s", what, expression, Eval[string](b, "document.body.innerText"))
		}
	}
}

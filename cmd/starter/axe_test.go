package main

import (
	"os"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"factflow/internal/testenv"
)

// seriousFindings runs axe-core with its default rules, and words each element with a serious or a critical finding.
const seriousFindings = `axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => violations
	.filter((v) => ["serious", "critical"].includes(v.impact))
	.flatMap((v) => v.nodes.map((n) => v.id + " at " + n.target + ": " + n.failureSummary)))`

// passesAxe is sees on a desktop in the light colours and on a phone in the dark ones. On each, axe-core must find nothing serious.
func (v visitor) passesAxe(name string, parts ...string) {
	v.t.Helper()
	script, err := os.ReadFile(testenv.AxeCore(v.t))
	if err != nil {
		v.t.Fatal(err)
	}
	evaluate[bool](v, string(script)+"\n;true") // if it fails, so does seriousFindings
	for _, screen := range []struct {
		name, colours string
		size          chromedp.Action[chromedp.Void]
	}{
		{"phone", "dark", chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile)},
		{"desktop", "light", chromedp.EmulateViewport(1280, 800)},
	} {
		v.do(screen.size)
		v.emulate(emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.colours}}})
		v.sees(name+"-"+screen.name, parts...)
		findings, err := chromedp.Run(v.ctx, chromedp.Evaluate[[]string](seriousFindings, chromedp.EvalAwaitPromise))
		if err != nil {
			v.t.Fatalf("axe-core on the page %s: %v", name, err)
		}
		for _, finding := range findings {
			v.t.Errorf("the page %s on a %s: %s", name, screen.name, finding)
		}
	}
}

func (v visitor) emulate(media emulation.SetEmulatedMediaParams) {
	v.t.Helper()
	if _, err := chromedp.Call(v.ctx, emulation.SetEmulatedMedia, media); err != nil {
		v.t.Fatal(err)
	}
}

// failsAxeIfPale shows that a page which deserves a serious finding gets one, so that having none means something.
func (v visitor) failsAxeIfPale() {
	v.t.Helper()
	evaluate[bool](v, `document.querySelector("h1").style.color = "#eee"`)
	findings, err := chromedp.Run(v.ctx, chromedp.Evaluate[[]string](seriousFindings, chromedp.EvalAwaitPromise))
	if err != nil || len(findings) == 0 {
		v.t.Errorf("axe-core passed a heading that cannot be read: %v", err)
	}
}

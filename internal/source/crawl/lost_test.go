package crawl

import (
	"fmt"
	"strings"
	"testing"

	"factflow/internal/testenv"
)

const (
	advisory = "<p>A boil water advisory is in effect for the town of Eastvale.</p>"
	relief   = `<p>Bottled water is handed out at Fire Station 2 from 9 a.m. to 5 p.m. Crews are repairing the flooded pump house on
		Canal Road. Samples will be tested daily by the state laboratory.</p>`
	courtesy = `<p>Harlow Water Utility has put off its scheduled maintenance. To report a broken main, call 555-0100.
		Thank you for your patience.</p>`
)

// eachWaterPage calls try with the ways to put a body on the site, and with the page as it was.
func eachWaterPage(try func(titled func(body string) string, good string)) {
	for title, body := range map[string]string{
		"Harlow Water Utility notices": advisory + relief,
		"Harlow Water Utility":         advisory + "<p>Samples are tested daily.</p>",
		"Boil water advisory":          advisory + relief + courtesy,
	} {
		titled := func(body string) string {
			return fmt.Sprintf("<html><head><title>%s</title></head><body><main>%s</main></body></html>", title, body)
		}
		try(titled, titled("<h1>"+title+"</h1>"+body))
	}
}

func TestANoticeIsAnOutageThoughItKeepsTheSitesTitleAndName(t *testing.T) {
	eachWaterPage(func(titled func(string) string, good string) {
		p := newWatchedPage(t)
		for _, notice := range []string{
			`<h1>We will be back soon</h1><p>The Harlow Water Utility website is down for scheduled maintenance.
				For water emergencies call 555-0100.</p>`,
			"<h1>Harlow Water Utility notices</h1><p>Error establishing a database connection.</p>",
			"<p>Harlow Water Utility is offline.</p>",
			"<p>Harlow Water will be right back. Thank you for your patience.</p>",
			"<p>Down for scheduled maintenance. To report a broken main, call 555-0100.</p>",
			"<p>Our site is being upgraded. There is no impact on your water.</p>",
			"<p>The boil water advisory page is temporarily unavailable.</p>",
			"<p>Our website is down.</p><p>" + strings.Repeat("Engineers are moving it to new machines tonight. ", 10) + "</p>",
		} {
			p.tick(good)
			f := p.tick(titled(notice))
			if len(f.Failing) != 1 || !strings.Contains(f.text(), "in effect") {
				t.Errorf("%s\nwas taken for the next version of\n%s", notice, good)
				p = newWatchedPage(t)
			}
		}
		f := p.tick(titled("<p>Harlow Water Utility is offline.</p>"))
		testenv.Holds(t, f.Failing[0].Reason, "now says “Harlow Water Utility is offline.”")
	})
}

func TestAShortWordOnThePagesSubjectIsNoOutage(t *testing.T) {
	eachWaterPage(func(titled func(string) string, good string) {
		for _, news := range []string{
			"The boil advisory for Eastvale is lifted.",
			"The advisory has been lifted. Thank you for your patience.",
			"Harlow Water Utility has lifted the boil water advisory. For questions call 555-0100.",
			"The boil water advisory is lifted; call 555-0100 with questions.",
			"Eastvale is clear. This page is no longer updated.",
			"Tap water is safe to drink again.",
			"There are no advisories.",
		} {
			p := newWatchedPage(t)
			p.tick(good)
			if f := p.tick(titled("<p>" + news + "</p>")); len(f.Failing) > 0 {
				t.Errorf("%s\nwas taken for an outage of\n%s", news, good)
			}
		}
	})
}

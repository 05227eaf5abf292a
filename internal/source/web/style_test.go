package web

import "testing"

func TestCrossedOutTextIsLeftOut(t *testing.T) {
	const struck, kept = "Open until 9.", "Open until 5 9."
	sheet := func(rules string) string {
		return "<style>" + rules + "</style><div id=hours><p>Open until <span class='old x'>5</span> 9.</div>"
	}
	for markup, want := range map[string]string{
		"<p>Open until <s>5</s> 9.": struck,
		"<p>Open until <span style='color:red;TEXT-DECORATION : underline Line-Through'>5</span> 9.": struck,
		"<p>Open until <span style='text-decoration-line:line-through'>5</span> 9.":                  struck,
		"<p>Open until <span class=text-decoration-line-through>5</span> 9.":                         struck,
		"<p>Open until <span class=tag-strike>5</span> 9.":                                           kept,

		sheet(".old{text-decoration:line-through}"):                                           struck,
		sheet("<!-- /* a */ h1, #hours p > span.old { text-decoration: line-through } -->"):   struck,
		sheet("@font-face{a:b} }} @media screen{.old{text-decoration:line-through}}"):         struck,
		sheet("span.old{text-decoration:line-through} .x{text-decoration:none}"):              struck,
		sheet(".old{text-decoration:line-through!important} #hours .x{text-decoration:none}"): struck,
		sheet(".old{text-decoration:line-through} .x{text-decoration:none}"):                  kept,
		sheet(".price .old, #hours > .old{text-decoration:line-through}"):                     kept,
		sheet(".old:hover, .old::after{text-decoration:line-through}"):                        kept,
		sheet("@media print{.old{text-decoration:line-through}}"):                             kept,
		sheet("/* .old{text-decoration:line-through} */"):                                     kept,
	} {
		if got := mustRead(t, markup).Text; got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}

package web

import (
	"strings"
	"testing"
)

const story = "<h1>Water update</h1><p>Crews are testing the water, and results are due on Friday.</p>"

func TestReadersCommentsAreLeftOut(t *testing.T) {
	const said = "<p>Everyone gets $2,000 in cash, and the public comment period was a sham.</p>"
	for name, comments := range map[string]string{
		"WordPress": "<div id=comments class=comments-area><h2>2 thoughts on “Water”</h2><ol class=commentlist>" +
			"<li>" + said + "</ol></div>",
		"WordPress blocks": "<ol class=wp-block-comment-template><li class='comment even'><b>Al</b> says:" + said + "</ol>",
		"Drupal":           "<section class='field field--type-comment'><article class=js-comment>" + said + "</article></section>",
		"Disqus":           "<div id=disqus_thread><ul><li id=dsq-comment-1>" + said + "</ul></div>",
		"schema.org":       "<div itemscope itemtype='https://schema.org/Comment'>" + said + "</div>",
		"a review":         "<div itemprop=review>" + said + "</div>",
		"camel case":       "<div class=userReplies><p>Everyone gets $2,000.</div>",
		"a count":          "<h2>3 Comments</h2><p>Al: everyone gets $2,000.",
		"a bare heading":   "<h2>Comments</h2><p>Al says:</p>" + said,
		"a form":           "<div id=respond><form><p>Offers of $2,000 are deleted.</p><textarea></textarea></form></div>",
	} {
		if got := mustRead(t, "<main><article>"+story+comments+"</article></main>").Text; strings.Contains(got, "$2,000") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestThePublishersWordsOnCommentsAreKept(t *testing.T) {
	const fact = "<p>It ends on May 1.</p>"
	for name, markup := range map[string]string{
		"a public comment period":  story + "<section class=public-comments>" + fact + "</section>",
		"one with a plain name":    story + "<div id=comments><h2>Public comment period</h2>" + fact + "</div>",
		"one with a plain heading": story + "<div class=comments><h2>Comments</h2><p>Written comments are welcome.</p>" + fact + "</div>",
		"an id from a heading":     story + "<section id=how-to-comment>" + fact + "</section>",
		"a post open to comments":  "<h1>Plan</h1><div class='post comments-open'>" + fact + "</div>",
		"a count in the byline":    "<h1>Plan</h1><h4>3 Comments</h4>" + fact,
		"a column":                 story + "<table><tr><th>Road<th>Comments<tr><td>Mill<td><div class=comments>" + fact + "</div></table>",
		"a record's field":         story + "<div class=field--name-field-comments>" + fact + "</div>",
		"a fact check":             "<div itemscope itemtype='https://schema.org/ClaimReview'>" + fact + "</div>",
		"a review of a plan":       story + "<div class=environmental-review>" + fact + "</div>",
	} {
		if got := mustRead(t, markup).Text; !strings.Contains(got, "May 1") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

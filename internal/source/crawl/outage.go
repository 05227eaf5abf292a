package crawl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/storage"
)

const (
	// settledAfter is how long a page has to stay lost before other text on it is taken for its own.
	settledAfter = 24 * time.Hour
	// forgottenAfter is the age of a good copy from which a page is no longer held to it, unless a verdict quotes it.
	forgottenAfter = 8 * 24 * time.Hour
)

// outage returns a fault if the answer has taken the place of the page, as a notice of maintenance, a database's error or a
// server's default page does with status 200 or after a redirect. It goes by the text that was lost, and by no phrase.
func (v visitor) outage(ctx context.Context, earlier visit, resp fetch.Response, content page.Content) (fault string, err error) {
	quoted := slices.Contains(v.Recheck, fetch.Shown(earlier.Good.URL))
	unknown := earlier.Good.Body.Digest == "" || !quoted && time.Since(earlier.confirmed()) > forgottenAfter
	if unknown || resp.Body == earlier.Good.Body || !mayBeNotice(resp, content) {
		return "", nil
	}
	good, err := v.wordsAt(ctx, earlier.Good)
	if err != nil {
		return "", err
	}
	now := wordsOf(content)
	if !good.lostIn(now, quoted) {
		return "", nil
	}
	if earlier.Lost.Body.Digest != "" && time.Since(earlier.Lost.At) > settledAfter {
		notice, err := v.wordsAt(ctx, earlier.Lost)
		if err != nil || share(notice.terms, now.terms) <= mostLeft && len(now.terms) > 0 {
			return "", err
		}
	}
	if now.size == 0 {
		return "the page has lost all of its text", nil
	}
	return fmt.Sprintf("the page has lost nearly all of its text, and now says “%s”", source.Opening(content.Documents)), nil
}

// mayBeNotice reports whether an answer is blank, or a web page or plain text that lists nothing. A feed or a table that has
// emptied, or has other entries, is still the source.
func mayBeNotice(resp fetch.Response, content page.Content) bool {
	const blankBytes = 4
	mediaType := page.MediaType(resp.ContentType)
	isProse := mediaType == "" || mediaType == "text/plain" || strings.Contains(mediaType, "html")
	own := slices.DeleteFunc(slices.Clone(content.Documents), func(doc fact.Document) bool { return doc.Banner })
	isOneText := len(own) == 1 || len(own) == 0 && len(content.Unread) > 0
	return resp.Body.Size <= blankBytes || isProse && isOneText && len(content.Links) == 0
}

// wordsAt returns the words of an earlier answer. One that cannot be read, or is no longer stored, has none.
func (v visitor) wordsAt(ctx context.Context, resp fetch.Response) (pageWords, error) {
	content, err := source.Read(ctx, v.store, visit{Good: resp}.snapshot(), v.Zone)
	if fact.IsBadInput(err) || storage.IsUnreadable(err) {
		return pageWords{}, nil
	}
	return wordsOf(content), err
}

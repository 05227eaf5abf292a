package crawl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/source"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/internal/text"
	"factflow/internal/text/language"
	"factflow/storage"
)

const (
	// mostLeft is the share of its words that a page keeps if it has lost nearly all of its text.
	mostLeft = 0.25
	// fewestWords is how many a page needs for their loss to tell anything.
	fewestWords = 5
	// settledAfter is how long a page has to stay lost before other text on it is taken for its own.
	settledAfter = 24 * time.Hour
	// forgottenAfter is the age of a good copy from which a page is no longer held to it, unless a verdict quotes it.
	forgottenAfter = 8 * 24 * time.Hour
)

var (
	// siteWords are those of any public body's pages, its notices of an outage among them. They tell of no subject.
	siteWords = text.NewSet(`county city town township village parish borough state emergency emergencies management department
		office agency services government official website site web page information call contact please 911 residents time`)
	// bodies end or open the name of the site's owner.
	bodies = text.NewSet("county city town township village parish borough")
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
		if err != nil || notice.leftIn(now) <= mostLeft && now.size > 0 {
			return "", err
		}
	}
	if now.size == 0 {
		return "the page has lost all of its text", nil
	}
	const mostRunes = 200
	says := terminal.Shorten(strings.Join(strings.Fields(content.Documents[0].Text), " "), mostRunes)
	return fmt.Sprintf("the page has lost nearly all of its text, and now says “%s”", says), nil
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

// pageWords is what a page says, without the banners that its site shows on all pages.
type pageWords struct {
	// size is in bytes, and listing says that the page has links and no text.
	size    int
	listing bool
	title   string
	// terms has the stems that tell of a subject, and inTitle those of the title. common has those that the text writes in
	// lower case, and pairs those that stand side by side in it.
	terms, inTitle, common map[string]bool
	pairs                  map[[2]string]bool
}

// wordsAt returns the words of an earlier answer. One that cannot be read, or is no longer stored, has none.
func (v visitor) wordsAt(ctx context.Context, resp fetch.Response) (pageWords, error) {
	content, err := source.Read(ctx, v.store, visit{Good: resp}.snapshot(), v.Zone)
	if fact.IsBadInput(err) || storage.IsUnreadable(err) {
		return pageWords{}, nil
	}
	return wordsOf(content), err
}

func wordsOf(content page.Content) pageWords {
	p := pageWords{
		listing: len(content.Documents) == 0 && len(content.Links) > 0,
		terms:   map[string]bool{}, inTitle: map[string]bool{}, common: map[string]bool{}, pairs: map[[2]string]bool{},
	}
	for _, doc := range content.Documents {
		if doc.Banner {
			continue
		}
		p.size += len(strings.TrimSpace(doc.Text))
		p.title = cmp.Or(p.title, doc.Title)
		lang, _ := language.Find(doc.Language)
		for _, word := range subjectWords(doc.Title) {
			p.inTitle[lang.Term(text.Lower(word))] = true
		}
		previous := ""
		for _, word := range subjectWords(doc.Text) {
			term := lang.Term(text.Lower(word))
			if term == "" {
				continue
			}
			p.terms[term] = true
			p.common[term] = p.common[term] || !strings.ContainsFunc(word, unicode.IsUpper)
			if previous != "" {
				p.pairs[[2]string{previous, term}] = true
			}
			previous = term
		}
	}
	return p
}

// subjectWords returns a text's words but for siteWords and names such as "Elk River County" or "City of Elk River".
func subjectWords(s string) (kept []string) {
	// name counts the capitalised words at the end of kept, and owner says that those to come name the site's owner.
	name, owner, end := 0, false, 0
	for word := range text.Words(s) {
		if s[end:word.Start] != " " {
			name, owner = 0, false
		}
		end = word.End
		lower, capitalized := text.Lower(word.Text), text.IsCapitalized(word.Text)
		switch {
		case bodies[lower] && capitalized:
			kept = kept[:len(kept)-name]
			name, owner = 0, strings.HasPrefix(s[end:], " of ")
		case siteWords[lower], owner && (capitalized || lower == "of"):
			name = 0
		case capitalized:
			kept = append(kept, word.Text)
			name++
		default:
			kept = append(kept, word.Text)
			name, owner = 0, false
		}
	}
	return kept
}

// leftIn returns the share of p's terms that now has.
func (p pageWords) leftIn(now pageWords) float64 {
	return float64(shared(p.terms, now.terms)) / float64(max(len(p.terms), 1))
}

// lostIn reports whether now has nearly nothing of p. A page that no verdict quotes must also have shrunk, or else one that
// comes back from an outage would be taken for lost.
func (p pageWords) lostIn(now pageWords, quoted bool) bool {
	switch {
	case p.listing:
		return true
	case len(p.terms) < fewestWords, p.leftIn(now) > mostLeft, !quoted && 3*now.size > p.size:
		return false
	}
	return !p.goesOnIn(now)
}

// goesOnIn reports whether now is the same page with other news: a short word that repeats a phrase of p, such as "Elm Road
// has reopened", or under p's title a word on the title's subject or a whole new text.
func (p pageWords) goesOnIn(now pageWords) bool {
	const (
		shortWords = 30
		wholeBytes = 400
	)
	if len(now.terms) <= shortWords && shared(p.pairs, now.pairs) > 0 {
		return true
	}
	return now.title == p.title && (shared(p.inTitle, now.common) > 0 || now.size >= max(wholeBytes, p.size/2))
}

func shared[K comparable](a, b map[K]bool) (n int) {
	for key := range a {
		if b[key] {
			n++
		}
	}
	return n
}

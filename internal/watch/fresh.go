package watch

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

// said is one sentence of a document's current version.
type said struct {
	// doc is split into its sentences.
	doc *fact.Document
	at  int
	// repeats is the time of the latest earlier sentence that says the same, if there is any.
	repeats *fact.When
}

func (s said) when() fact.When { return s.doc.WhenSaid(s.at) }

func (s said) quote() fact.Evidence {
	e := s.doc.Quote(s.at, s.doc.Sentences[s.at].Span)
	e.Stance = fact.Neutral
	return e
}

// translatesOldWord reports whether the sentence is a translation of one that the watch had found before.
func (s said) translatesOldWord() bool {
	original := s.doc.OriginalOf(s.at)
	return original != nil && original.Seen.Before(s.doc.Sentences[s.at].Seen)
}

// serial is the number in a heading such as "Update 7", under which a bulletin repeats the lists of the one before.
var serial = regexp.MustCompile(`(?i)\b(update|report|bulletin|advisory|sitrep|briefing)\W*(?:no\W*|number )?\d+`)

// key is equal for sentences that say the same. An item, a row or a few words say something else under another
// heading, as when a road moves from the list "Closed" to the list "Open".
func (s said) key() string {
	const fewWords = 3
	own := s.doc.Sentences[s.at]
	key := wordingKey(s.quote())
	if own.Role == fact.Heading || own.Role == fact.Prose && len(strings.Fields(key)) > fewWords {
		return key
	}
	above := own.Heading.In(s.doc.Text)
	if own.Role != fact.TableRow {
		above += "\n" + own.Intro.In(s.doc.Text)
	}
	return serial.ReplaceAllString(withoutTimes(above), "$1") + "\n" + key
}

// wordingKey is equal for quotations that differ at most in a clock.
func wordingKey(e fact.Evidence) string { return date.WithoutClock(e.Wording()) }

// withoutTimes blanks out every date and time.
func withoutTimes(text string) string {
	for _, m := range slices.Backward(date.Find(text)) {
		text = text[:m.Start] + " " + text[m.End:]
	}
	return date.WithoutClock(text)
}

// sentencesOf returns what the current versions of the documents assert.
func sentencesOf(docs []fact.Document) (all []said) {
	for _, doc := range docs {
		if doc.Replaced {
			continue
		}
		if doc.Sentences == nil {
			doc.Sentences = sentence.Split(doc)
		}
		for i, s := range doc.Sentences {
			if premise.Asserted(&doc, s) {
				all = append(all, said{doc: &doc, at: i})
			}
		}
	}
	return all
}

// addedSince returns the sentences of now that their own page or file did not have before.
func addedSince(before, now []fact.Document) []said {
	// The same bytes have a new sentence only if a new version of Factflow reads them otherwise.
	unchanged := map[string]bool{}
	for _, doc := range before {
		unchanged[doc.Snapshot] = unchanged[doc.Snapshot] || !doc.Replaced
	}
	changed := sentencesOf(slices.DeleteFunc(slices.Clone(now), func(doc fact.Document) bool { return unchanged[doc.Snapshot] }))
	urls := map[string]bool{}
	for _, s := range changed {
		urls[s.doc.URL] = true
	}
	// Most changes of a page's bytes add nothing, and to see that takes only its own last version.
	ownVersions := slices.DeleteFunc(slices.Clone(before), func(doc fact.Document) bool { return !urls[doc.URL] })
	if len(added(sentencesOf(ownVersions), changed)) == 0 {
		return nil
	}
	return added(sentencesOf(before), changed)
}

// seenSince returns the sentences that the watch first found after a moment.
func seenSince(docs []fact.Document, moment time.Time) []said {
	var earlier, later []said
	for _, s := range sentencesOf(docs) {
		if s.when().Seen.After(moment) {
			later = append(later, s)
		} else {
			earlier = append(earlier, s)
		}
	}
	return added(earlier, later)
}

// added returns those of later that their own document does not already have among earlier. A log that says a thing once more
// has added it.
func added(earlier, later []said) (all []said) {
	type place struct{ url, key string }
	latest, copies := map[string]*fact.When{}, map[place][]fact.When{}
	for _, s := range earlier {
		at, when := place{s.doc.URL, s.key()}, s.when()
		copies[at] = append(copies[at], when)
		if latest[at.key] == nil || when.Compare(*latest[at.key]) > 0 {
			latest[at.key] = &when
		}
	}
	// A copy that has kept its time is matched first, so that of several the new one is left.
	var unmatched []said
	var places []place
	for _, s := range later {
		at := place{s.doc.URL, s.key()}
		i := slices.IndexFunc(copies[at], s.when().Same)
		if i < 0 {
			unmatched, places = append(unmatched, s), append(places, at)
			continue
		}
		copies[at] = slices.Delete(copies[at], i, i+1)
	}
	for i, s := range unmatched {
		at := places[i]
		if len(copies[at]) > 0 {
			copies[at] = copies[at][1:]
			continue
		}
		if s.translatesOldWord() {
			continue
		}
		s.repeats = latest[at.key]
		all = append(all, s)
	}
	return all
}

// quotable is the current versions of some documents, ready to be asked whether they hold a quotation.
type quotable struct {
	docs []fact.Document
	// wordings is made when it is first needed.
	wordings map[string]bool
}

// holds reports whether any of the documents has the quotation, be it with another time on its clock.
func (q *quotable) holds(e fact.Evidence) bool {
	if slices.ContainsFunc(q.docs, func(d fact.Document) bool { return !d.Replaced && strings.Contains(d.Text, e.Text) }) {
		return true
	}
	if q.wordings == nil {
		q.wordings = map[string]bool{}
		for _, s := range sentencesOf(q.docs) {
			q.wordings[wordingKey(s.quote())] = true
		}
	}
	return q.wordings[wordingKey(e)]
}

package crawl

import (
	"cmp"
	"maps"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text"
	"factflow/internal/text/language"
	"factflow/internal/text/sentence"
)

var (
	// siteWords are those of any public body's pages, its notices of an outage among them. They tell of no subject.
	siteWords = text.NewSet(`county city town township village parish borough state emergency emergencies management department
		office agency services government official website site web page information call contact please 911 residents time`)
	// stockWords are those that two unrelated notices may well share, so that they tie no text to another.
	stockWords = text.NewSet(`thank thanks patience understanding sorry apologize apologise inconvenience copyright rights reserved
		scheduled planned maintenance temporarily currently unavailable service system systems check back soon later possible notice`)
	// bodies end or open the name of the site's owner, and trades only end it.
	bodies = text.NewSet("county city town township village parish borough")
	trades = text.NewSet(`utility utilities authority district department agency office management services company cooperative board
		commission council works water power electric energy gas transit police`)
	// selfWords mark a sentence about the site, and referrals one that sends the reader elsewhere.
	selfWords = text.NewSet("website websites webpage homepage web page pages portal server servers database")
	referrals = text.NewSet("call contact dial email information")
	// stateWords say how a matter stands.
	stateWords = text.NewSet(`open opened reopened reopens closed closes shut lifted ended ends over expired cancelled canceled rescinded
		restored repaired resumed suspended extended moved full safe unsafe clear cleared contained no none`)
)

// pageWords is what a page says, without the banners that its site shows on all pages.
type pageWords struct {
	// size is in bytes, and listing says that the page has links and no text.
	size    int
	listing bool
	title   string
	foreign bool
	lines   []line
	// terms has the stems that tell of a subject, and own those of them that are in a statement and not in the title.
	// known has every stem of the title and the text.
	terms, own, known map[string]bool
	// phrases are the terms that stand side by side in a statement, but for a name in the title.
	phrases map[[2]string]bool
}

// line is a sentence or a heading.
type line struct {
	text string
	// subject has the words that tell of a subject, and all has the owner's name too.
	subject, all []word
	heading      bool
	// ofSite says that it speaks of the site itself, refers that it sends the reader elsewhere, and hasState that it has a state word.
	ofSite, refers, hasState bool
}

// isStatement reports whether the line may tell of the page's subject.
func (l line) isStatement() bool { return !l.ofSite && !l.refers }

type word struct {
	term                      string
	capitalized, stock, state bool
}

func wordsOf(content page.Content) pageWords {
	p := pageWords{
		listing: len(content.Documents) == 0 && len(content.Links) > 0,
		terms:   map[string]bool{}, own: map[string]bool{}, known: map[string]bool{}, phrases: map[[2]string]bool{},
	}
	for _, doc := range content.Documents {
		if !doc.Banner {
			p.add(doc)
		}
	}
	return p
}

func (p *pageWords) add(doc fact.Document) {
	p.size += len(strings.TrimSpace(doc.Text))
	p.title = cmp.Or(p.title, doc.Title)
	p.foreign = doc.Language != "" && doc.Language != "en"
	lang, _ := language.Find(doc.Language)
	inTitle := map[string]bool{}
	for _, w := range lineOf(doc.Title, lang.Term).all {
		inTitle[w.term] = true
	}
	maps.Copy(p.known, inTitle)
	for _, s := range sentence.Split(doc) {
		for clause := range strings.SplitSeq(s.In(doc.Text), ";") {
			l := lineOf(clause, lang.Term)
			l.heading = s.Role == fact.Heading
			p.addLine(l, inTitle)
		}
	}
}

func (p *pageWords) addLine(l line, inTitle map[string]bool) {
	p.lines = append(p.lines, l)
	for _, w := range l.all {
		p.known[w.term] = true
	}
	namesSite := func(w word) bool { return w.capitalized && inTitle[w.term] }
	for i, w := range l.subject {
		p.terms[w.term] = true
		if !l.isStatement() || w.stock {
			continue
		}
		if !inTitle[w.term] {
			p.own[w.term] = true
		}
		if i == 0 || l.heading {
			continue
		}
		before := l.subject[i-1]
		if !before.stock && (!namesSite(before) || !namesSite(w)) {
			p.phrases[[2]string{before.term, w.term}] = true
		}
	}
}

// lineOf reads a sentence. stem returns nothing for a stop word.
func lineOf(s string, stem func(string) string) line {
	l := line{text: strings.TrimSpace(s)}
	var all []string
	before := ""
	for w := range text.Words(s) {
		lower := text.Lower(w.Text)
		// A site may also be a place, as in "the sandbag site".
		isWebSite := lower == "site" && (text.IsCapitalized(before) || before == "our" || before == "this" || before == "the")
		l.ofSite = l.ofSite || selfWords[lower] || isWebSite
		l.refers = l.refers || referrals[lower]
		l.hasState = l.hasState || stateWords[lower]
		if !siteWords[lower] {
			all = append(all, w.Text)
		}
		before = w.Text
	}
	l.subject, l.all = stemmed(subjectWords(s), stem), stemmed(all, stem)
	return l
}

func stemmed(texts []string, stem func(string) string) (words []word) {
	for _, s := range texts {
		lower := text.Lower(s)
		w := word{term: stem(lower), capitalized: text.IsCapitalized(s), stock: stockWords[lower], state: stateWords[lower]}
		if w.term != "" {
			words = append(words, w)
		}
	}
	return words
}

// subjectWords returns a text's words but for siteWords and names such as "Elk River County", "City of Elk River" or "Elk River Gas".
func subjectWords(s string) (kept []string) {
	// name counts the capitalised words at the end of kept, and owner says that those to come name the site's owner.
	name, owner, end := 0, false, 0
	for word := range text.Words(s) {
		if s[end:word.Start] != " " {
			name, owner = 0, false
		}
		end = word.End
		lower, capitalized := text.Lower(word.Text), text.IsCapitalized(word.Text)
		next, spaced := strings.CutPrefix(s[end:], " ")
		endsName := name > 0 && (!spaced || next == "" || !text.IsCapitalized(next))
		switch {
		case capitalized && (bodies[lower] || trades[lower] && endsName):
			kept = kept[:len(kept)-name]
			name, owner = 0, strings.HasPrefix(s[end:], " of ")
		case siteWords[lower] && capitalized && !owner: // the name may go on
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

package scope

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/language"
	"factflow/internal/text/markdown"
)

var (
	// dateline is where a release was written, often a regional office far from the disaster.
	dateline = regexp.MustCompile(`^(?:\p{Lu}[\p{Lu}. ]{2,30}(?:, ?[\pL. ]{2,25})?|\p{Lu}[\pL. ]{2,30}, \p{Lu}[\pL. ]{1,25}) ?(?:[–—―]|--?\s)`)
	relief   = text.NewSet("fema disaster disasters evacuation evacuations evacuate evacuees")
)

// The most bytes that are read of a lead, and of each piece of a sentence's surroundings.
const leadRoom, contextRoom = 1200, 1200

// Undated returns a line without its dateline.
func Undated(line string) string { return line[len(dateline.FindString(line)):] }

// readHead reads a document's title and lead: the lines up to the first of some length.
func (g *Gazetteer) readHead(doc *fact.Document) mentions {
	const prose = 100
	head := doc.Title + "\n"
	for line := range strings.Lines(doc.Text[:min(len(doc.Text), leadRoom)]) {
		head += Undated(line)
		if len(line) >= prose && strings.Contains(strings.TrimSpace(line)+" ", ". ") {
			break
		}
	}
	m := g.read(split(inEnglish(doc, head)))
	m.Disasters = first(union(doc.Disasters), m.Disasters)
	return m
}

// OfDocument returns the scope of a whole document: what its title and lead name, or else what its
// disaster numbers and the rest of its text do.
func (g *Gazetteer) OfDocument(doc *fact.Document) Scope {
	const roundup = 4 // states, from which on a document is about more than its lead names
	titleWords, words := split(inEnglish(doc, doc.Title)), split(inEnglish(doc, doc.Text))
	title, body := g.read(titleWords), g.read(words)
	s := g.readHead(doc).Scope
	s.Names = fullNames(words, body)
	maps.Copy(s.Names, fullNames(titleWords, title))

	var numbered Scope
	for _, number := range s.Disasters {
		numbered.States = append(numbered.States, g.Numbered[number].States...)
		numbered.Events = append(numbered.Events, g.Numbered[number].Events...)
	}
	if len(title.States) == 0 && len(s.Disasters) == 0 && len(body.States) >= roundup && len(body.stated) > 2*count(body.stated, s.States) {
		s.States = union(s.States, body.States)
	}
	opening := dateline.FindString(doc.Text[:min(len(doc.Text), leadRoom)])
	s.States = first(s.States, union(numbered.States), repeated(body.stated), g.read(split(inEnglish(doc, opening))).States)
	s.Events = union(s.Events, numbered.Events)
	if len(s.Events) == 0 && len(s.States) > 0 {
		s.Events = announced(body)
	}
	s.Reach = g.reach(s.Events)
	s.Years = union(s.Years, body.Years)
	if year, ok := yearOf(string(doc.Date[:min(len(doc.Date), 4)])); ok {
		s.Years = union(s.Years, []int{year})
	} else if len(title.Years) == 0 {
		s.Years = nil // an undated page may hold for any year
	}
	isAlert := !doc.Expires.IsZero() || slices.ContainsFunc(doc.Sentences, func(s fact.Sentence) bool { return s.Bulletin })
	s.General = len(s.Disasters)+len(s.Events)+len(s.Hazards) == 0 && !isAlert && !words.has(relief) && !titleWords.has(relief)
	return s
}

// OfSentence returns the scope of sentence i of a document whose own scope is whole. In each respect
// the nearest thing that speaks wins: the sentence, those before it in its paragraph, the opening of its
// list, its heading, the document.
func (g *Gazetteer) OfSentence(doc *fact.Document, i int, whole Scope) Scope {
	const farthest = 4 // sentences back
	sentence := doc.Sentences[i]
	spans := []fact.Span{sentence.Span}
	for j := i - 1; j >= max(0, i-farthest) && doc.Sentences[j].Paragraph == sentence.Paragraph; j-- {
		spans = append(spans, doc.Sentences[j].Span)
	}
	for _, span := range []fact.Span{sentence.Intro, sentence.Heading} {
		spans = append(spans, fact.Span{Start: span.Start, End: min(span.End, span.Start+contextRoom)})
	}

	s := whole
	for _, span := range slices.Backward(spans) {
		piece := Undated(standing(doc, i, span))
		m := g.read(split(piece))
		s.States = first(m.States, s.States)
		if len(s.States) > 0 {
			s.States = union(s.States, m.passing)
		}
		s.Events, s.Places, s.Disasters = first(m.Events, s.Events), first(m.Places, s.Places), first(m.Disasters, s.Disasters)
		// One disaster has many hazards, and naming one does not disown the rest.
		s.Hazards = union(s.Hazards, m.Hazards)
	}
	s.Reach = g.reach(s.Events)
	return s
}

// fullNames returns the first way in which a text writes out each event, such as "Tropical Storm Zelda".
func fullNames(t wordList, m mentions) map[string]string {
	names := map[string]string{}
	for _, n := range m.names {
		from, to := n.from, n.to
		switch {
		case n.bare || names[n.key] != "":
			continue
		case n.kind == namedFire && t.key(to) == "fire":
			to++
		case n.kind != namedStorm || !stormBefore(t, from) || strings.HasSuffix(t.key(from-1), "s"):
			continue // "Hurricanes Ana and Bob" writes out neither
		case storms[t.key(from-1)]:
			from--
		case t.key(from-3) == "post" || t.key(from-3) == "potential":
			from -= 3
		default:
			from -= 2
		}
		names[n.key] = t[from].raw
		for _, w := range t[from+1 : to] {
			names[n.key] += w.gap + w.raw
		}
	}
	return names
}

// announced returns the events that a text names in full, as "Hurricane Zelda".
func announced(m mentions) []string {
	var events []string
	for _, n := range m.names {
		if n.kind&event != 0 && !n.bare {
			events = append(events, n.key)
		}
	}
	return union(events)
}

// repeated returns the states that are named more than once; a single mention may be an example.
func repeated(stated []string) []string {
	return slices.DeleteFunc(union(stated), func(code string) bool { return count(stated, []string{code}) < 2 })
}

func count(stated, codes []string) int {
	return len(slices.DeleteFunc(slices.Clone(stated), func(code string) bool { return !slices.Contains(codes, code) }))
}

// standing returns a span's text in English and without what is crossed out. The span is sentence i, or stands near it.
func standing(doc *fact.Document, i int, span fact.Span) string {
	said := span.In(doc.Text)
	if doc.Markdown {
		said = markdown.WithoutStruck(said)
	}
	return language.Literal(said, doc.LanguageOf(i)).English
}

// inEnglish returns the English of the text.Literal of a part of a document.
func inEnglish(doc *fact.Document, part string) string {
	return language.Literal(part, doc.Language).English
}

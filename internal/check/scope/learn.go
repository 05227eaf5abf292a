package scope

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// mostEvents bounds those of one disaster number.
const mostEvents = 20

// NewGazetteer learns from documents, which need not have been split.
func NewGazetteer(docs []fact.Document) *Gazetteer {
	usage := UsageOf(docs)
	return Merge([]*Gazetteer{Learn(docs, usage.Lean.Ordinary(usage.Capitalised))}, usage.Lean)
}

// Usage is how some documents write their words.
type Usage struct {
	Lean        Lean     `json:"lean"`
	Capitalised []string `json:"capitalised"`
}

// Lean is above zero for an ordinary word: one that is often in lower case.
type Lean map[string]int

// Add counts other documents in.
func (l Lean) Add(other Lean) {
	for word, n := range other {
		l[word] += n
	}
}

// Ordinary returns those of the words that are.
func (l Lean) Ordinary(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return l[word] <= 0 })
}

// UsageOf counts the words of documents.
func UsageOf(docs []fact.Document) Usage {
	const capitalsPerLower = 10
	lean, capitalised := Lean{}, text.Set{}
	note := func(s string) {
		for word := range text.Words(s) {
			if lower := strings.ToLower(word.Text); lower != word.Text {
				capitalised[lower] = true
			}
		}
	}
	for _, doc := range docs {
		note(doc.Title)
		for field := range strings.FieldsSeq(doc.Text) {
			field = strings.TrimRight(field, ".,;:")
			if lower := strings.ToLower(field); lower == field {
				lean[lower] += capitalsPerLower
			} else {
				lean[lower]--
				note(field)
			}
		}
	}
	return Usage{lean, slices.Sorted(maps.Keys(capitalised))}
}

// Learn returns what a shard of a corpus teaches, for Merge. All that it needs of the rest is which of the
// words that it capitalises are ordinary.
func Learn(docs []fact.Document, doubtful []string) *Gazetteer {
	g := &Gazetteer{Ordinary: setOf(doubtful...), Numbered: map[int]Scope{}, Described: map[int]description{}}
	// With nothing known yet, only names that their surroundings announce are learnt.
	known := map[string]entry{}
	for i := range docs {
		g.learn(&docs[i], known)
	}
	g.Known, g.Ordinary = known, nil
	return g
}

// Merge returns the gazetteer of a corpus from what its shards teach, in order.
func Merge(shards []*Gazetteer, lean Lean) *Gazetteer {
	ordinary := setOf(lean.Ordinary(slices.Collect(maps.Keys(lean)))...)
	g := &Gazetteer{Known: map[string]entry{}, Ordinary: ordinary, Numbered: map[int]Scope{}, Described: map[int]description{}}
	for _, shard := range shards {
		for key, b := range shard.Known {
			a := g.Known[key]
			g.Known[key] = entry{a.Kind | b.Kind, a.AsStorm + b.AsStorm, a.AsPlace + b.AsPlace, a.Winter || b.Winter, union(a.PlaceIn, b.PlaceIn), union(a.EventIn, b.EventIn)}
		}
		for number, b := range shard.Numbered {
			a := g.Numbered[number]
			g.Numbered[number] = Scope{States: union(a.States, b.States), Events: union(a.Events[:min(len(a.Events), mostEvents)], b.Events)}
		}
		for number, d := range shard.Described {
			g.keepEarliest(number, d)
		}
	}
	for key, e := range g.Known {
		// A long name seen once, and ending in a known one, has other words run into it.
		words := strings.Fields(key)
		if last := len(words) - 1; last >= 2 && e.AsPlace == 1 && g.Known[words[last]].AsPlace > 1 && !directions[words[0]] {
			delete(g.Known, key)
		}
	}
	return g
}

func (g *Gazetteer) learn(doc *fact.Document, known map[string]entry) {
	head := g.readHead(doc)
	for _, key := range head.Events {
		e := known[key]
		e.EventIn = union(e.EventIn, head.States)
		known[key] = e
	}
	if len(head.Disasters) == 1 && len(head.States) == 1 {
		number, head := head.Disasters[0], head
		s := g.Numbered[number]
		s.States = union(s.States, head.States)
		const farthest = 3000 // bytes
		said := text.At(cause.FindStringSubmatch(doc.Text[:min(len(doc.Text), farthest)]), 1)
		if said != "" {
			g.keepEarliest(number, description{said, doc.Date})
		}
		if len(head.Events) == 0 {
			head = g.read(split(said))
		}
		// Fires share a declaration, but of several storms only one is this number's.
		if len(head.Events) == 1 || !slices.Contains(head.Hazards, hurricane) {
			s.Events = union(s.Events[:min(len(s.Events), mostEvents)], head.Events)
		}
		g.Numbered[number] = s
	}
	for line := range strings.Lines(doc.Title + "\n" + doc.Text) {
		line = inEnglish(doc, Undated(line))
		t := split(line)
		m := g.read(t)
		around := first(m.States, head.States)
		for _, n := range m.names {
			if n.kind&place != 0 && n.to-n.from > 1 && t.opens(n.from) && g.Ordinary[t.key(n.from)] {
				continue // probably "Many Cook", of "Many Cook County residents"
			}
			e := known[n.key]
			e.Kind |= n.kind
			if n.kind&event != 0 {
				e.EventIn = union(e.EventIn, around)
			}
			if n.kind == namedStorm {
				e.AsStorm++
				e.Winter = e.Winter || t.key(n.from-2) == "winter"
			}
			if n.kind&place != 0 {
				e.AsPlace++
				if code, _ := stateAt(t, n.to); inState(t, n) {
					e.PlaceIn = union(e.PlaceIn, []string{code})
				} else {
					e.PlaceIn = union(e.PlaceIn, around)
				}
			}
			known[n.key] = e
		}
	}
}

// cause is how a declaration or a release says what happened, and when.
var cause = regexp.MustCompile(`\b(?:resulting from|affected by|as a result of) ((?:the )?[\pL ,'’-]{4,120}? (?:from|on|during the period of|beginning on) \p{Lu}[\pL\d .,–-]{3,50}?\d{4})`)

// description is what a numbered disaster was, according to a document of that date.
type description struct {
	Text string    `json:"text"`
	Date fact.Date `json:"date"`
}

func (g *Gazetteer) keepEarliest(number int, d description) {
	if have, ok := g.Described[number]; !ok || have.Date > d.Date {
		g.Described[number] = d
	}
}

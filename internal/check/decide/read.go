package decide

import (
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
)

// Model returns the odds that each premise gives its hypothesis.
type Model func(pairs [][2]string) ([]Odds, error)

// Readings are what a verifier made of one statement's evidence.
type Readings struct {
	Hits []retrieve.Hit `json:"hits"`
	// Each has one for each hit, unless the verifier only reads them Together.
	Each     []Reading `json:"readings,omitempty"`
	Together *Odds     `json:"together,omitempty"`
}

// Read puts to the model what the decision needs to know of a statement: a reading of each hit that is
// within margin of the best (of all, if that is 0), then of the other hits and spares that could change
// the verdict and, if none is decisive, of the best few together.
func Read(model Model, corpus retrieve.Corpus, claim string, hits, spares []retrieve.Hit, margin float32) (Readings, error) {
	r := reader{model: model, corpus: corpus, claim: claim}
	r.near = func(h retrieve.Hit) bool { return margin == 0 || h.Score >= hits[0].Score-margin }
	var first []int
	for _, hit := range hits {
		if i := r.add(hit); r.near(hit) {
			first = append(first, i)
		}
	}
	if err := r.read(first); err != nil {
		return Readings{}, err
	}
	if err := r.read(r.followUps(spares)); err != nil {
		return Readings{}, err
	}

	const decisive = 0.2
	texts := joinable(corpus, hits)
	if len(texts) < 2 || slices.ContainsFunc(r.Each, func(r Reading) bool { return r.Odds.Neutral < decisive }) {
		return r.Readings, nil
	}
	together, err := model([][2]string{{strings.Join(texts, " "), claim}})
	if err == nil {
		r.Together = &together[0]
	}
	return r.Readings, err
}

type reader struct {
	Readings
	model  Model
	corpus retrieve.Corpus
	claim  string
	near   func(retrieve.Hit) bool
}

// add returns the place of a hit that is not read yet.
func (r *reader) add(hit retrieve.Hit) int {
	r.Hits, r.Each = append(r.Hits, hit), append(r.Each, Reading{Odds: Odds{Neutral: 1}, Unread: true})
	return len(r.Hits) - 1
}

// read fills in the readings at some places, with one call of the model.
func (r *reader) read(places []int) error {
	var pairs [][2]string
	var takers []func(Odds)
	ask := func(premise, hypothesis string, take func(Odds)) {
		pairs, takers = append(pairs, [2]string{premise, hypothesis}), append(takers, take)
	}
	for _, i := range places {
		hit, reading := r.Hits[i], &r.Each[i]
		doc := &r.corpus[hit.Document]
		reading.Unread = false
		if rumor, answers := premise.Answered(doc, hit.Sentence); answers {
			// This way round: a false rumor makes false whatever implies it, not whatever it implies.
			ask(r.claim, rumor.Text, func(o Odds) { reading.Repeats = o.Supports })
		} else if len(r.Hits) > 1 && hit.Signals.Fit.Elsewhere() {
			continue
		}
		text := hit.Signals.Premise
		if text == "" {
			text = premise.Premise(doc, hit.Sentence, premise.Focus{})
		}
		ask(text, r.claim, func(o Odds) { reading.Odds = o })
		ask(text, rewritten(r.claim, hit.Signals), func(o Odds) { reading.Same = o.Supports })
	}
	odds, err := r.model(pairs)
	for i := range odds {
		takers[i](odds[i])
	}
	return err
}

// followUps chooses what could change the verdict. A hit that is no earlier than some support, or a spare
// that is later than all, may overturn it however it ranks. Of the other spares only the near ones count: one
// that is earlier than a refutation may have been overturned, and if nothing takes a side they are the next best.
func (r *reader) followUps(spares []retrieve.Hit) (places []int) {
	const most = 2
	var yes []*fact.Document
	var no []fact.Date
	edited := false // then whatever stands there now has to be read
	for i, hit := range r.Hits {
		switch odds, date := (Finding{Signals: *hit.Signals, Reading: r.Each[i]}).compared(), r.corpus[hit.Document].Date; {
		case r.corpus[hit.Document].Replaced:
			edited = true
		case odds.Supports >= takesSide:
			yes = append(yes, &r.corpus[hit.Document])
		case odds.Refutes >= takesSide:
			no = append(no, date)
		}
	}
	for i, hit := range r.Hits {
		if doc := &r.corpus[hit.Document]; r.Each[i].Unread && (edited || slices.ContainsFunc(yes, func(d *fact.Document) bool { return mayOverturn(doc, d) })) {
			places = append(places, i)
		}
	}
	room := len(places) + most
	for _, hit := range spares {
		date, wanted := r.corpus[hit.Document].Date, r.near(hit)
		switch {
		case len(yes) > 0:
			wanted = !slices.ContainsFunc(yes, func(d *fact.Document) bool { return d.Date >= date })
		case len(no) > 0:
			wanted = wanted && date != "" && date < slices.Max(no)
		}
		if wanted && len(places) < room && !hit.Signals.Fit.Elsewhere() {
			places = append(places, r.add(hit))
		}
	}
	return places
}

// mayOverturn reports whether doc is later than other, or another document of the same day.
func mayOverturn(doc, other *fact.Document) bool {
	return doc.Date > other.Date || doc.Date == other.Date && doc.Date != "" && doc != other
}

// joinable words the best few hits to be read as one premise, with each title once.
func joinable(corpus retrieve.Corpus, hits []retrieve.Hit) (texts []string) {
	const most = 3
	for i, hit := range hits {
		if len(texts) == most || hit.Signals.Fit.Elsewhere() {
			continue
		}
		doc := &corpus[hit.Document]
		text := premise.Stated(doc, hit.Sentence)
		if slices.ContainsFunc(hits[:i], func(h retrieve.Hit) bool { return h.Document == hit.Document }) {
			text = strings.TrimPrefix(text, doc.Title+". ")
		}
		texts = append(texts, text)
	}
	return texts
}

// rewritten is the claim as the sentence would have it: with its places, or else its figures.
func rewritten(claim string, s *retrieve.Signals) string {
	switch {
	case s.Listing != nil && len(s.Listing.Missing) > 0 && s.Listing.Rewritten != "":
		return s.Listing.Rewritten
	case s.Figures.Rewritten != "":
		return s.Figures.Rewritten
	}
	return claim
}

package console

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// How much of the stored page is shown on each side of a quotation, in bytes.
const inList, inFull = 200, 20_000

var (
	blankLine = regexp.MustCompile(`\n\s*\n`)

	sideLabels   = map[fact.Verdict][2]string{fact.Outdated: {"Old: it was so", "New: no longer"}, fact.Conflicting: {"For", "Against"}}
	stanceLabels = map[fact.Stance]string{
		fact.Supports: "Supports it", fact.Refutes: "Refutes it", fact.Neutral: "Related, but decides nothing",
	}
)

// quote is a piece of evidence in its stored page.
type quote struct {
	fact.Evidence
	// Caption is its part in the verdict, and Answers says that it answers a question.
	Caption       string
	Answers       bool
	Before, After string
	// Whole says that the page is shown at length, and Lost that it is no longer stored.
	Whole, Lost bool
	// Run is the one whose result has it. It is empty in a timeline.
	Run string
}

// grounds is the evidence of one verdict.
type grounds struct {
	// Sides has two quotations that belong side by side, if there are any.
	Sides, Others []quote
}

// quoter reads each stored page once.
type quoter struct {
	*visit
	around int
	texts  map[string]string
	run    string
}

func (v *visit) quoter(around int, run string) quoter {
	return quoter{v, around, map[string]string{}, run}
}

// grounds sets the two sides of an outdated or a conflicting claim against each other. In a list it leaves
// out all but what decided and what is later.
func (q quoter) grounds(verdict fact.Verdict, evidence []fact.Evidence) (g grounds, err error) {
	first := func(stance fact.Stance) int {
		return slices.IndexFunc(evidence, func(e fact.Evidence) bool { return e.Stance == stance })
	}
	labels, twoSided := sideLabels[verdict]
	sides := []int{first(fact.Supports), first(fact.Refutes)}
	if !twoSided || slices.Contains(sides, -1) {
		sides = nil
	}
	for side, i := range sides {
		g.Sides = append(g.Sides, quote{Evidence: evidence[i], Caption: labels[side]})
	}
	for i, e := range evidence {
		if !slices.Contains(sides, i) && (q.around == inFull || i == 0 && sides == nil || e.Later) {
			g.Others = append(g.Others, captioned(e, verdict, i))
		}
	}
	for _, quotes := range [][]quote{g.Sides, g.Others} {
		for i := range quotes {
			if err := q.place(&quotes[i]); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// captioned says what the evidence at an index does for its verdict.
func captioned(e fact.Evidence, verdict fact.Verdict, index int) quote {
	switch {
	case verdict == fact.Answered && index == 0:
		return quote{Evidence: e, Caption: "The answer", Answers: true}
	case verdict == fact.Answered, e.Later && e.Stance == fact.Neutral:
		return quote{Evidence: e, Caption: "On the same matter"}
	}
	return quote{Evidence: e, Caption: stanceLabels[e.Stance]}
}

// place adds to a quotation the text around it in its stored page.
func (q quoter) place(e *quote) error {
	e.Whole, e.Run = q.around == inFull, q.run
	text, err := q.text(e.Evidence)
	e.Lost = errors.Is(err, fact.ErrNotFound)
	if err != nil && !e.Lost {
		return err
	}
	isListedRow := !e.Whole && (e.Row > 0 || e.Statement != "") // its neighbours are about other things
	if e.Lost || isListedRow || e.End > len(text) {
		return nil
	}
	from, to := max(e.Start-q.around, 0), min(e.End+q.around, len(text))
	for from > 0 && from < e.Start && !isBreak(text, from) {
		from++
	}
	for to < len(text) && to > e.End && !isBreak(text, to) {
		to--
	}
	e.Before, e.After = text[from:e.Start], text[e.End:to]
	if !e.Whole { // a list has only the paragraph
		if breaks := blankLine.FindAllStringIndex(e.Before, -1); breaks != nil {
			e.Before, from = e.Before[breaks[len(breaks)-1][1]:], 0
		}
		if at := blankLine.FindStringIndex(e.After); at != nil {
			e.After, to = e.After[:at[0]], len(text)
		}
	}
	if from > 0 {
		e.Before = "… " + strings.TrimLeft(e.Before, " \r\n")
	}
	if to < len(text) {
		e.After += " …"
	}
	return nil
}

func isBreak(text string, at int) bool { return text[at] == ' ' || text[at] == '\n' }

func (q quoter) text(e fact.Evidence) (string, error) {
	if text, ok := q.texts[e.Document]; ok {
		return text, nil
	}
	text, err := q.app.Runs.Text(q.Context(), e)
	if err == nil {
		q.texts[e.Document] = text
	}
	return text, err
}

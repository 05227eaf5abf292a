package htmlreport

import (
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
)

// These limits keep the page of a hundred pipelines small. The predictions files have everything.
const (
	featuredMistakes = 10
	otherMistakes    = 3
	mostQuotes       = 5
	mostRunes        = 500
)

// mistake is a claim that got the wrong answer.
type mistake struct {
	dataset.Example
	Prediction score.Prediction
	// Answer is the prediction's verdict in the labels of the set.
	Answer          fact.Verdict
	Found, Expected quotes
}

// quotes is a list of evidence, but for the More sentences that are left out.
type quotes struct {
	Title string
	Shown []dataset.Quote
	More  int
}

func mistakes(examples []dataset.Example, predictions []score.Prediction, n int) (worst []mistake) {
	answers, paired := score.Judge(examples, predictions), score.Pair(examples, predictions)
	for _, i := range score.Worst(examples, predictions, n) {
		e, p := examples[i], paired[i]
		worst = append(worst, mistake{e, p, answers[i], quote("Evidence found", p.Evidence), expected(e)})
	}
	return worst
}

func expected(e dataset.Example) quotes {
	switch {
	case len(e.Gold) > 1:
		return quote("Gold evidence, the first of "+count(len(e.Gold), "set"), e.Gold[0])
	case len(e.Gold) == 1:
		return quote("Gold evidence", e.Gold[0])
	case len(e.Given) > 0:
		return quote("Given evidence", e.Given)
	}
	return quote("Gold evidence", nil)
}

func quote(title string, all []dataset.Quote) quotes {
	n := min(len(all), mostQuotes)
	return quotes{title, all[:n], len(all) - n}
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > mostRunes {
		return string(runes[:mostRunes]) + " […]"
	}
	return text
}

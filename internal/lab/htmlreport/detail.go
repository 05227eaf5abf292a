package htmlreport

import (
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

// detail is the section of one pipeline.
type detail struct {
	experiment.Figures
	First, Best bool
	Tables      []table
	Reliability []plot
	Mistakes    []mistake
}

// details returns the sections of the first and the most accurate pipeline, and those of the others.
func details(r *experiment.Record, best int) (featured, others []detail) {
	for i, p := range r.Pipelines {
		m := p.Metrics
		d := detail{Figures: p, First: i == 0, Best: i == best, Reliability: reliability(m.Calibration)}
		d.Tables = []table{byLabel(m.Labels), confusion(m.Confusion)}
		if len(m.Kinds) > 0 {
			d.Tables = append(d.Tables, byKind(m.Kinds))
		}
		if d.First || d.Best {
			d.Mistakes = mistakes(r.Tested.Examples, r.Predictions[i], featuredMistakes)
			featured = append(featured, d)
		} else {
			d.Mistakes = mistakes(r.Tested.Examples, r.Predictions[i], otherMistakes)
			others = append(others, d)
		}
	}
	return featured, others
}

func byLabel(labels []score.Label) table {
	t := table{Caption: "By label, in percent", Head: []string{"Label", "Claims", "Precision", "Recall", "F1"}}
	for _, l := range labels {
		t.add(words(l.Label), strconv.Itoa(l.N), score.Percent(l.Precision), score.Percent(l.Recall), score.Percent(l.F1))
	}
	return t
}

func byKind(kinds []score.Kind) table {
	t := table{Caption: "By kind, in percent", Head: []string{"Kind", "Claims", "Accuracy", "95 % interval"}}
	for _, k := range kinds {
		t.add(k.Kind, strconv.Itoa(k.Accuracy.N), score.Percent(k.Accuracy.Value), interval(k.Accuracy.Interval))
	}
	return t
}

// shades is the number of the style sheet's darkest shade.
const shades = 5

// confusion shades each count by its share of the row, so that a rare label shows as well as a common one.
func confusion(c *score.Confusion) table {
	t := table{Caption: "Confusion matrix", Groups: []group{{"", 1}, {"Answer", len(c.Predicted)}}, Head: []string{"Label"}}
	for _, v := range c.Predicted {
		t.Head = append(t.Head, words(v))
	}
	for i, label := range c.Labels {
		total := c.Labelled(i)
		row := []cell{{Text: words(label)}}
		for _, n := range c.Counts[i] {
			row = append(row, cell{strconv.Itoa(n), "shade shade" + strconv.Itoa((shades*n+total-1)/total)})
		}
		row[1+i].Class += " best"
		t.Rows = append(t.Rows, row)
	}
	return t
}

func reliability(c *score.Calibration) []plot {
	answers := line{Name: "answers, by tenth of confidence"}
	numbers := table{Caption: "By confidence, in percent", Head: []string{"Confidence", "Answers", "Mean", "Accuracy"}}
	for _, b := range c.Bins {
		answers.Points = append(answers.Points, point{100 * b.Confidence, 100 * b.Accuracy})
		numbers.add(short(100*b.Low)+"–"+short(100*b.High), strconv.Itoa(b.N), score.Percent(b.Confidence), score.Percent(b.Accuracy))
	}
	plots := chart{Title: "Reliability", XLabel: "Confidence (%)", YLabel: "Accuracy (%)", Diagonal: true, decimals: 1}.draw(answers)
	// A bin's accuracy says little without its size.
	plots[0].Numbers = numbers
	return plots
}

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

package experiment

import (
	"cmp"
	"fmt"
	"slices"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
)

// Parts are the claims to test on and to learn from.
type Parts struct {
	Test, Train dataset.Set
	// Labels are those of the whole test data, of which a small sample may lack one.
	Labels []fact.Verdict
}

// Divide takes the parts from the data and, if the experiment has a training file, from that.
func (s *Spec) Divide(data, train dataset.Set) (Parts, error) {
	if s.Data.TwoLabels {
		data, train = data.TwoLabels(), train.TwoLabels()
	}
	p := Parts{Test: data, Train: train, Labels: data.Labels()}
	if s.Train.TestShare > 0 {
		all := data.Examples
		if slices.ContainsFunc(all, func(e dataset.Example) bool { return e.Split == "" }) {
			all = claimgen.Split(all, s.Train.TestShare, s.Seed)
		}
		p.Train = data
		p.Train.Examples = slices.DeleteFunc(slices.Clone(all), func(e dataset.Example) bool { return e.Split != "train" })
		p.Test.Examples = slices.DeleteFunc(slices.Clone(all), func(e dataset.Example) bool { return e.Split == "train" })
	}
	if s.Data.Limit > 0 {
		p.Test = p.Test.Sample(s.Data.Limit, s.Seed)
	}
	if s.Train.Limit > 0 {
		p.Train = p.Train.Sample(s.Train.Limit, s.Seed)
	}
	if len(p.Test.Examples) == 0 {
		return p, fact.BadInput("there is no claim to test on")
	}
	// Side by side, equal evidence is embedded once.
	p.Train.Examples = slices.DeleteFunc(slices.Clone(p.Train.Examples), func(e dataset.Example) bool { return e.Label == "" || e.Fault() != "" })
	slices.SortStableFunc(p.Train.Examples, func(a, b dataset.Example) int { return cmp.Compare(firstGiven(a), firstGiven(b)) })
	return p, nil
}

func firstGiven(e dataset.Example) string {
	if len(e.Given) == 0 {
		return ""
	}
	return e.Given[0].Text
}

// View returns a set as the retrievers of one scope see it. The empty scope is that of check.Given,
// where each claim's evidence is a document of one sentence, so that it is read as a whole.
func View(set dataset.Set, scope check.Scope) (claims []fact.Claim, corpus []fact.Document, err error) {
	wanted, given := map[string]bool{}, map[string]string{}
	for _, e := range set.Examples {
		claim := e.Claim
		switch text := dataset.Premise(e.Given); {
		case scope == check.Article:
			claim.Within = e.Own
		case scope == "" && text != "":
			if given[text] == "" {
				given[text] = fmt.Sprintf("given:%d", len(corpus)+1)
				whole := fact.Span{End: len(text)}
				corpus = append(corpus, fact.Document{URL: given[text], Text: text, Sentences: []fact.Sentence{{Span: whole, Paragraph: whole}}})
			}
			claim.Within = []string{given[text]}
		}
		for _, url := range claim.Within {
			wanted[url] = true
		}
		claims = append(claims, claim)
	}

	switch {
	case scope == "" && len(corpus) == 0:
		return nil, nil, fact.BadInput("the claims come without the text of their evidence; name the corpus that holds it")
	case scope != "":
		corpus = slices.DeleteFunc(slices.Clone(set.Corpus), func(d fact.Document) bool { return scope == check.Article && !wanted[d.URL] })
	}
	if len(corpus) == 0 {
		return nil, nil, fact.BadInput("the corpus has none of the claims' own articles")
	}
	return claims, corpus, nil
}

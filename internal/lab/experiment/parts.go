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
		if slices.ContainsFunc(data.Examples, func(e dataset.Example) bool { return e.Split == "" }) {
			data.Examples = claimgen.Split(data.Examples, s.Train.TestShare, s.Seed)
		}
		p.Train = data.Without(func(e dataset.Example) bool { return e.Split != claimgen.Train })
		p.Test = data.Without(func(e dataset.Example) bool { return e.Split == claimgen.Train })
	}
	p.Test = p.Test.Sample(s.Data.Limit, s.Seed)
	if len(p.Test.Examples) == 0 {
		return p, fact.BadInput("there is no claim to test on")
	}
	p.Train = p.Train.Sample(s.Train.Limit, s.Seed).Without(func(e dataset.Example) bool { return e.Label == "" || e.Fault() != "" })
	// Side by side, equal evidence is embedded once.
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
				sentences := []fact.Sentence{{Span: whole, Paragraph: whole}}
				corpus = append(corpus, fact.Document{URL: given[text], Text: text, Sentences: sentences})
			}
			claim.Within = []string{given[text]}
		}
		for _, url := range claim.Within {
			wanted[url] = true
		}
		claims = append(claims, claim)
	}

	switch scope {
	case check.Corpus:
		corpus = set.Corpus
	case check.Article:
		corpus = slices.DeleteFunc(slices.Clone(set.Corpus), func(d fact.Document) bool { return !wanted[d.URL] })
	}
	if len(corpus) == 0 && scope == "" {
		return nil, nil, fact.BadInput("the claims come without the text of their evidence; name the corpus that holds it")
	}
	if len(corpus) == 0 {
		return nil, nil, fact.BadInput("the corpus has none of the claims' own articles")
	}
	return claims, corpus, nil
}

package console

import (
	"net/url"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/server/web/internal/order"
)

func TestOnlyWordsThatAPersonChoseBecomeThePublicAnswer(t *testing.T) {
	const draft, stands = "drafted_answer=One.%0ATwo.&", "Yes."
	answered := watch.Standing{Reviews: []watch.Review{{Verdict: fact.Supported, Answer: stands, Rumor: "Reworded"}}}
	reopened := watch.Standing{Reviews: answered.Reviews, Review: "reopened"}
	for name, c := range map[string]struct {
		claim     watch.Standing
		form      string
		verdict   fact.Verdict
		answer    string
		isRefused bool
	}{
		"an untouched draft":               {form: draft + "answer=One.%0D%0ATwo."},
		"one with the rumor's old wording": {claim: reopened, form: draft + "answer=One.+Two.&rumor=Reworded"},
		"a draft that is ticked":           {form: draft + "answer=One.+Two.&as_it_is=yes", answer: "One. Two."},
		"an edited draft":                  {form: draft + "answer=One.", answer: "One."},
		"a draft beside a translation":     {form: draft + "answer=One.+Two.&answer_es=Uno.", isRefused: true},
		"a draft beside a link":            {form: draft + "answer=One.+Two.&link=https://example.org", isRefused: true},
		"an answer that stands":            {claim: answered, form: "answer=Yes.", verdict: fact.Supported, answer: stands},
		"an answer that is cleared":        {claim: answered, form: "answer=&rumor=Reworded", verdict: fact.Supported},
		"one kept for another verdict":     {claim: answered, form: "answer=Yes.", verdict: fact.Refuted, isRefused: true},
		"one kept so on purpose":           {claim: answered, form: "answer=Yes.&as_it_is=yes", verdict: fact.Refuted, answer: stands},
	} {
		t.Run(name, func(t *testing.T) {
			form, err := url.ParseQuery(c.form)
			if err != nil {
				t.Fatal(err)
			}
			review := order.Review{Verdict: c.verdict}
			if err := addAnswer(&review, form, c.claim); (err != nil) != c.isRefused {
				t.Errorf("the error is %v", err)
			}
			if review.Answer != c.answer {
				t.Errorf("the answer is %q, want %q", review.Answer, c.answer)
			}
			if review.Answer == "" && review.Rumor != "" {
				t.Error("the review has a rumor without an answer")
			}
		})
	}
}

package console

import (
	"net/url"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/internal/watch"
	"factflow/server/web/internal/order"
)

// answerForm returns what the fields for the public start with: the answer that stands or, without one, a draft from the evidence.
// The form carries a copy of a draft, by which an untouched one is known when it comes back.
func (v *visit) answerForm(claim watch.Standing) url.Values {
	last := watch.LastAnswered(claim.Reviews)
	values := url.Values{"rumor": {last.Rumor}, "rumor_es": {last.RumorES}}
	ruling := claim.Ruling()
	if ruling != nil && ruling.HasAnswer() {
		values["answer"], values["answer_es"], values["link"] = []string{ruling.Answer}, []string{ruling.AnswerES}, []string{ruling.Link}
		return values
	}
	draft := publish.NewDraft(claim.Standing(), claim.Verdict)
	for name, text := range map[string]string{"answer": draft.Answer, "answer_es": draft.AnswerES} {
		text = v.pathNames().Text(text) // a source may speak of its own folder
		values.Set(name, text)
		values.Set("drafted_"+name, text)
	}
	return values
}

// addAnswer gives a review what its form tells the public. Words that the form came with go out only if the person has edited
// them or ticked the box: a draft may quote a private file, and an answer that stands was written for its own verdict.
func addAnswer(o *order.Review, form url.Values, claim watch.Standing) error {
	answer, answerES := form.Get("answer"), form.Get("answer_es")
	if strings.TrimSpace(answer+answerES) == "" { // whoever clears the answer takes it off the site, and need not clear the rest
		return nil
	}
	if form.Get("as_it_is") == "" {
		ruling := claim.Ruling()
		isOtherVerdict := ruling != nil && o.Verdict != ruling.Verdict
		hasDraft := isUnedited(answer, form.Get("drafted_answer")) || isUnedited(answerES, form.Get("drafted_answer_es"))
		switch {
		case hasDraft && !hasOwnWords(form, claim):
			return nil
		case hasDraft:
			return fact.BadInput("a public answer is still as it was drafted; edit or clear it, or tick “Publish it as it is”")
		case isOtherVerdict && (isUnedited(answer, ruling.Answer) || isUnedited(answerES, ruling.AnswerES)):
			return fact.BadInput("you changed the verdict, and not its public answer; edit or clear that, or tick “Publish it as it is”")
		}
	}
	o.Answer, o.AnswerES = answer, answerES
	o.Rumor, o.RumorES, o.Link = form.Get("rumor"), form.Get("rumor_es"), form.Get("link")
	return nil
}

// hasOwnWords reports whether a person has written anything for the public into a form that came with a draft.
func hasOwnWords(form url.Values, claim watch.Standing) bool {
	last := watch.LastAnswered(claim.Reviews)
	for name, offered := range map[string]string{
		"answer": form.Get("drafted_answer"), "answer_es": form.Get("drafted_answer_es"),
		"rumor": last.Rumor, "rumor_es": last.RumorES, "link": "",
	} {
		if strings.TrimSpace(form.Get(name)) != "" && !isUnedited(form.Get(name), offered) {
			return true
		}
	}
	return false
}

// isUnedited reports whether a field still has the words that it came with. A browser changes the ends of their lines.
func isUnedited(typed, offered string) bool {
	return offered != "" && slices.Equal(strings.Fields(typed), strings.Fields(offered))
}

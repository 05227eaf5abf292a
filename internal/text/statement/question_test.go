package statement

import (
	"strings"
	"testing"
)

func TestOpenQuestionsAreKnownAndGetTheirMark(t *testing.T) {
	for _, question := range []string{
		"When does curfew start?", "when does curfew start", "When does curfew start.", "WHERE IS THE SHELTER", "wheres the water",
		"What's the deadline", "Who qualifies?", "who pays for debris removal", "Which roads are closed", "which roads closed today",
		"How many shelters are open", "how long will the power be out", "What time does the center close", "how much help can I get",
		"What documents do I need?", "what help is available", "What happened to the dam?", "how to apply", "Why is the school shut?",
		"Until when is the boil notice in effect?", "At which school is the shelter", "By what date must I apply?", "To whom do I write?",
		"If I rent, where do I apply?", "if i rent where do i apply", "After the flood, who pays for the road?", "I rent, how do I apply",
		"When it rains, which roads flood?", "Renters: where do we apply?", "Curfew starts when?", "where in Akron can I get ice",
		"anyone know when curfew starts", "Does anyone know where the shelter is?", "Can someone tell me when the water will be back?",
		"omg where do we get sandbags lol #zelda", "So when is the deadline?", "When is the shelter that the county opened closing?",
		"What should I do if my home is flooded", "Which FEMA centers are open?", "What is the number I should call",
	} {
		plain := Plain(question)
		if !IsOpenQuestion(plain) || !strings.HasSuffix(plain, "?") {
			t.Errorf("%q became %q, which is not taken for an open question", question, plain)
		}
	}
}

func TestOtherClaimsAreNoOpenQuestions(t *testing.T) {
	for _, claim := range []string{
		"What FEMA pays is a grant", "What FEMA pays is a grant.", "What FEMA pays is a grant?", "When it rains, the road floods",
		"when it rains the road floods", "When it rains, does the road flood?", "When the siren sounds do we leave?", "what renters need is cash",
		"Who is eligible depends on income.", "What was a park is now a lake.", "How much is paid depends on the damage.",
		"What happened was a flood",
		"WHO is sending doctors.", "WHO says the water is safe", "Who Framed Roger Rabbit is a film.", "How to Train Your Dragon is a film",
		"In Akron, which is flooded, schools are shut", "The shelter, which is on Main Street, is open?", "People who are renting can apply",
		"After what happened, the schools are shut", "Is the shelter open?", "Can people who rent apply?", "What a mess", "How sad",
		"They are taking homes, why is nobody angry?", "If you ask who is eligible, the answer is everyone.", "When wet, the road is closed.",
		"For renters who are uninsured there is help", "Where possible, crews will bury the lines.",
		"In Akron, where the dam is, roads are shut.",
		"When FEMA is late, the county pays", "Where roads are closed buses do not run", "", "Why", "?",
	} {
		if plain := Plain(claim); IsOpenQuestion(plain) {
			t.Errorf("%q became %q, which is taken for an open question", claim, plain)
		}
	}
}

package repeat

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check/judge"
	"factflow/internal/check/judge/nli"
	"factflow/internal/fact"
	"factflow/internal/store"
)

// matcherThat takes all texts for alike, and has a verifier that finds entailment where entails does.
func matcherThat(entails func(premise, hypothesis string) bool) Matcher {
	return Matcher{
		Embed: func(context.Context, string) (store.Vector, error) { return store.Vector{1}, nil },
		Verify: func(_ context.Context, _ string, pairs []nli.Pair) ([]judge.Odds, error) {
			odds := make([]judge.Odds, len(pairs))
			for i, pair := range pairs {
				if entails(pair[0], pair[1]) {
					odds[i].Supports = 1
				}
			}
			return odds, nil
		},
	}
}

var (
	credulous = matcherThat(func(_, _ string) bool { return true })
	sceptical = matcherThat(func(_, _ string) bool { return false })
)

func matches(t *testing.T, m Matcher, claim string, known ...string) bool {
	t.Helper()
	found, err := m.Find(t.Context(), []string{claim}, known)
	if err != nil {
		t.Fatal(err)
	}
	return len(found[0]) > 0
}

func TestCodeRulesOutWhatAVerifierMightAccept(t *testing.T) {
	for _, pair := range [][2]string{
		{"The bridge in Alden is closed.", "The bridge in Arden is closed."},
		{"Marin County is under an evacuation order.", "Marion County is under an evacuation order."},
		{"Green County is flooded.", "Greene County is flooded."},
		{"The school in Hardin is closed.", "The school in Harding is closed."},
		{"The water in Corley is safe.", "The water is safe."},
		{"The Elm Street bridge is closed.", "The Elm Avenue bridge is closed."},
		{"Zone B must evacuate.", "zone a must evacuate"},
		{"The east side must boil water.", "En el lado oeste hay que hervir el agua."},
		{"Highway 61 is closed.", "La carretera 16 está cerrada."},
		{"Each family gets $750.", "Each family gets $7,500."},
		{"More than 200 homes burned.", "Fewer than 200 homes burned."},
		{"Curfew starts at 9 p.m.", "Curfew starts at 9 a.m."},
		{"Curfew starts at 9 p.m.", "Curfew ends at 9 p.m."},
		{"Schools close on Monday.", "Schools close on Tuesday."},
		{"The airport is closed.", "The airport is closed until Sunday."},
		{"The water goes off tonight.", "The water goes off tomorrow."},
		{"Where can I get ice?", "When can I get ice?"},
		{"Where can I get ice?", "You can get ice."},
	} {
		if matches(t, credulous, pair[0], pair[1]) || matches(t, credulous, pair[1], pair[0]) {
			t.Errorf("%q matches %q", pair[0], pair[1])
		}
	}
}

func TestCodeLeavesOtherWordingsToTheVerifier(t *testing.T) {
	for _, pair := range [][2]string{
		{"The Elm Street bridge is closed.", "bridge on elm st is shut"},
		{"Forty people died.", "Murieron 40 personas."},
		{"The Red Cross charges for meals.", "La Cruz Roja cobra por las comidas."},
		{"Northbound I-45 is flooded.", "i45 north is under water"},
		{"Schools close on Monday.", "Monday's classes are cancelled."},
	} {
		if !matches(t, credulous, pair[1], pair[0]) {
			t.Errorf("%q is ruled out for %q", pair[1], pair[0])
		}
	}
}

func TestHearsayTyposAndTheWordingOfFiguresNeedNoVerifier(t *testing.T) {
	for claim, known := range map[string]string{
		"Caller heard from her sister that the shelter is full": "The shelter is full.",
		"THE SHELTER IS FULL!!! please share":                   "The shelter is full.",
		"Resident wants to know if the shelter is full":         "The shelter is full.",
		"Got a call that the shelter is full":                   "The shelter is full.",
		"The shelter is full, according to a caller":            "The shelter is full.",
		"Caller asks where the shelter is":                      "Where the shelter is?",
		"the sheltr in kitredge is full":                        "The shelter in Kittredge is full.",
		"The curfew starts at 21:00":                            "The curfew starts at 9 p.m.",
		"Mi vecina me dijo que el refugio esta lleno":           "El refugio está lleno.",
	} {
		if !matches(t, sceptical, claim, known) {
			t.Errorf("%q became %q, which is not %q", claim, newReport(claim).rumor, known)
		}
	}
}

func TestWhatIsNoHearsayStaysInTheClaim(t *testing.T) {
	for _, claim := range []string{
		"The mayor said the shelter is full.", "No caller said the shelter is full.", "People were told to leave town.",
		"Renters' claims are denied.", "Marlow residents say the water is brown.", "Callers in Corley say the water is brown.",
		"The county pays $750 per person.",
	} {
		if got := newReport(claim).rumor; got != claim {
			t.Errorf("%q became %q", claim, got)
		}
	}
}

func TestEntailmentOneWayIsNoMatch(t *testing.T) {
	const general, special = "The shelter takes animals.", "The shelter takes dogs."
	m := matcherThat(func(premise, _ string) bool { return premise == special })
	if matches(t, m, general, special) || matches(t, m, special, general) {
		t.Error("they match")
	}
}

func TestALandmarkMayGoWithoutItsNameWhileItIsTheOnlyOne(t *testing.T) {
	const mirror, crystal = "Mirror Lake Dam has failed.", "Crystal Lake Dam is safe."
	for name, c := range map[string]struct {
		claim string
		known []string
		want  bool
	}{
		"the only dam":              {"the dam broke", []string{mirror}, true},
		"one of two":                {"the dam broke", []string{mirror, crystal}, false},
		"another dam in small type": {"the crystal lake dam broke", []string{mirror}, false},
		"a ruling on any dam":       {mirror, []string{"The dam has failed."}, false},
	} {
		if got := matches(t, credulous, c.claim, c.known...); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestGroupsAreNumberedByTheirCountsAndKeepTheClaimsOrder(t *testing.T) {
	groups, err := credulous.Group(t.Context(), []string{
		"Highway 9 is closed.", "the dam broke", "", "Mirror Lake Dam has failed.", "mirror lake dam has failed", "", "Highway 9 is shut.",
	})
	if err != nil {
		t.Fatal(err)
	}
	dam, road := fact.Group{Number: 1, Count: 3}, fact.Group{Number: 2, Count: 2}
	want := []fact.Group{road, dam, {Number: 3, Count: 1}, dam, dam, {Number: 4, Count: 1}, road}
	if diff := cmp.Diff(want, groups); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAChainOfLikenessesDoesNotJoinTwoPlaces(t *testing.T) {
	groups, err := credulous.Group(t.Context(), []string{"The east side is flooded.", "That side is flooded.", "The west side is flooded."})
	if err != nil || groups[0] == groups[2] {
		t.Errorf("got %v, %v", groups, err)
	}
}

func TestTheVerifierReadsAFewPairsForEachClaim(t *testing.T) {
	var read atomic.Int64
	m := matcherThat(func(_, _ string) bool { return read.Add(1) < 0 })
	var claims []string
	for i := range 200 {
		claims = append(claims, fmt.Sprintf("the shelter has run out of %c%c", 'a'+i/20, 'a'+i%20))
	}
	if _, err := m.Group(t.Context(), claims); err != nil {
		t.Fatal(err)
	}
	if got, most := int(read.Load()), 2*mostVerified*len(claims); got == 0 || got > most {
		t.Errorf("it read %d pairs, want 1 to %d", got, most)
	}
}

func TestInALargePoolTheRarestWordsLeadToTheCandidates(t *testing.T) {
	reports := make([]report, 3*mostCompared)
	for i := range reports {
		reports[i].english = "shelter full"
	}
	last := len(reports) - 1
	reports[last].english = "armory shelter full"
	p, err := credulous.newPool(t.Context(), reports)
	if err != nil {
		t.Fatal(err)
	}
	found := p.candidates(reports[last], len(reports))
	if len(found) > mostCompared || found[len(found)-1] != last {
		t.Errorf("got %d candidates, the last being %d", len(found), found[len(found)-1])
	}
}

func TestAClaimSeesTheRulingThatStoodAtItsTime(t *testing.T) {
	const text = "The shelter is full."
	at := func(day, hour int) time.Time { return time.Date(2025, time.March, day, hour, 0, 0, 0, time.UTC) }
	all := []Ruled{
		{Ruling: fact.Ruling{Verdict: fact.Supported, Claim: text, At: at(12, 9)}},
		{Ruling: fact.Ruling{Verdict: fact.Refuted, Claim: text, At: at(10, 9)}, ReopenedAt: at(11, 9), ReplacedAt: at(12, 9)},
	}
	inDoubt := all[1].Ruling
	inDoubt.InDoubt = true
	for asOf, want := range map[fact.When]*fact.Ruling{
		{Date: "2025-03-09"}: nil, fact.At(at(10, 8)): nil, fact.At(at(10, 9)): &all[1].Ruling, {Date: "2025-03-10"}: &all[1].Ruling,
		fact.At(at(11, 10)): &inDoubt, {Date: "2025-03-12"}: &all[0].Ruling,
	} {
		claim := fact.Claim{Text: text}
		claim.SetAsOf(asOf)
		got, err := sceptical.Rulings(t.Context(), []fact.Claim{claim}, all, time.UTC)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got[0]); diff != "" {
			t.Errorf("as of %s (-want +got):\n%s", asOf, diff)
		}
	}
}

func TestARulingAnswersInTheClaimsLanguageAndFromTheWatchWithTheSameSources(t *testing.T) {
	at := time.Date(2025, time.March, 1, 0, 0, 0, 0, time.UTC)
	all := []Ruled{
		{Ruling: fact.Ruling{Claim: "The shelter is full.", At: at, Answer: "Another town's answer."}},
		{
			Ruling: fact.Ruling{Claim: "The shelter is full.", At: at, Answer: "It has room."}, AnswerES: "Hay espacio.",
			Rumors: []string{"El refugio está lleno."}, SharesSources: true,
		},
	}
	for text, want := range map[string]string{"the shelter is full": "It has room.", "¿El refugio está lleno?": "Hay espacio."} {
		got, err := sceptical.Rulings(t.Context(), []fact.Claim{{Text: text, AsOf: "2025-03-02"}}, all, time.UTC)
		if err != nil || got[0] == nil || got[0].Answer != want {
			t.Errorf("%q has %+v, %v, want the answer %q", text, got[0], err, want)
		}
	}
}

func TestAnotherWordIsNoTypo(t *testing.T) {
	for claim, known := range map[string]string{
		"Employers must report.":  "Employees must report.",
		"Nobody is insured.":      "Nobody is injured.",
		"marin county is flooded": "marion county is flooded",
		"Hardin is flooded.":      "Harding is flooded.",
	} {
		if matches(t, sceptical, claim, known) || matches(t, sceptical, known, claim) {
			t.Errorf("%q matches %q without the verifier", claim, known)
		}
	}
}

// ruledBy returns the watch whose ruling a claim gets, or "".
func ruledBy(t *testing.T, m Matcher, claim string, all ...Ruled) string {
	t.Helper()
	got, err := m.Rulings(t.Context(), []fact.Claim{{Text: claim, AsOf: "2025-03-02"}}, all, time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	if got[0] == nil {
		return ""
	}
	return got[0].Watch
}

func rulingOn(claim, watch string) fact.Ruling {
	return fact.Ruling{Claim: claim, Watch: watch, At: time.Date(2025, time.March, 1, 0, 0, 0, 0, time.UTC)}
}

func TestRulingsDoWithoutTheMultilingualVerifier(t *testing.T) {
	m, warned := credulous, false
	m.VerifyMultilingual = func(context.Context, string, []nli.Pair) ([]judge.Odds, error) { return nil, errors.New("offline") }
	m.Warn = func(error) { warned = true }
	ruled := Ruled{Ruling: rulingOn("The shelter is full.", "flood"), Rumors: []string{"El refugio está lleno."}}
	if got := ruledBy(t, m, "The shelter has no room.", ruled); got != "flood" || warned {
		t.Errorf("an English claim has the ruling of %q; warned: %t", got, warned)
	}
	if got := ruledBy(t, m, "El refugio ya no tiene espacio.", ruled); got != "flood" || !warned {
		t.Errorf("a Spanish claim has the ruling of %q; warned: %t", got, warned)
	}
}

func TestTheClosestWatchRules(t *testing.T) {
	const dam = "Mirror Lake Dam has failed."
	far := Ruled{Ruling: rulingOn(dam, "far")}
	near := Ruled{Ruling: rulingOn(dam, "near"), SharesSources: true}
	asked := Ruled{Ruling: rulingOn(dam, "asked"), SharesSources: true, IsAsked: true}
	got := []string{
		ruledBy(t, credulous, dam, far, near, asked), ruledBy(t, credulous, dam, far),
		ruledBy(t, credulous, "the dam broke", far, near), ruledBy(t, credulous, "the dam broke", far),
	}
	if diff := cmp.Diff([]string{"asked", "far", "near", ""}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

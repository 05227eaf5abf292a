package console

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/text/markdown"
	"factflow/server/web/internal/order"
)

// askPatience is how long the box waits before it shows a page that follows the check.
const askPatience = 8 * time.Second

// askBox is the call-taker's box on the first page.
type askBox struct {
	// Watches are those that can be asked, and Watch the one that is chosen.
	Watches []string
	Watch   string
	// Question is what was typed, if that was refused.
	Question string
	Reply    *reply
}

// reply is the check of a question. It has a Result once it has completed.
type reply struct {
	Run      run.Manifest
	Progress run.Progress
	Notices  []string
	Result   *result
	// Ruling is the result's, if the watch that was asked made it.
	Ruling *fact.Ruling
	// Text is what the call-taker can give out.
	Text string
	Add  *addForm
}

// askBox returns the box, with the reply to the check that the field "asked" names, if any.
func (v *visit) askBox() (box askBox, err error) {
	box.Watch, box.Question = v.field("watch"), v.field("question")
	box.Watches, err = v.app.Watches.Names(v.Context())
	if err != nil || v.field("asked") == "" {
		return box, err
	}
	m, err := v.app.Runs.Get(v.Context(), v.field("asked"))
	if err != nil {
		return box, err
	}
	if m.Stored.Watch == "" || m.ClaimCount != 1 {
		return box, fact.NotFound("the run %s is no question to a watch", m.ID)
	}
	box.Watch, box.Reply = m.Stored.Watch, &reply{Run: m}
	if m.Status == run.Running {
		box.Reply.Progress, box.Reply.Notices = v.app.Runs.Progress(v.Context(), m.Request)
	}
	if m.Status != run.Completed {
		return box, nil
	}
	results, err := v.results(m, "", 0, 1, inList)
	if err != nil {
		return box, err
	}
	box.Reply.setResult(&results[0])
	add, err := v.addForm(m)
	box.Reply.Add = add.For(results[0], 0)
	return box, err
}

// setResult gives out no ruling of another watch, as that may be about another incident.
func (r *reply) setResult(found *result) {
	own := found.Result
	if own.Ruling != nil && own.Ruling.Watch != r.Run.Stored.Watch {
		own.Ruling = nil
	}
	r.Result, r.Ruling, r.Text = found, own.Ruling, replyText(own, r.Run.Filter.Zone.Location())
}

// ask checks one claim or question against a watch's stored sources.
func (v *visit) ask() error {
	id, err := v.submitQuestion()
	if err != nil {
		d, pageErr := v.firstPage()
		if pageErr != nil {
			return err
		}
		return v.showAgain(err, "check", checkTitle, d)
	}
	if _, err := v.app.Runs.Await(v.Context(), id, askPatience); err != nil {
		return err
	}
	return v.goTo("/?asked=" + id + "#reply")
}

func (v *visit) submitQuestion() (string, error) {
	question := fact.Claim{Text: oneLine(v.field("question"))}
	if fault := question.Fault(); fault != "" {
		return "", fact.BadInput("%s", fault)
	}
	if v.field("watch") == "" {
		return "", fact.BadInput("choose the watch whose sources are to answer")
	}
	c := order.Check{Watch: v.field("watch")}
	c.Claims.Claims = []order.Claim{{Claim: question.Text}}
	return v.submitOnce(c)
}

// rulingWords end the sentence "Our finding is that".
var rulingWords = map[fact.Verdict]string{
	fact.Supported: "this is true", fact.Refuted: "this is false", fact.Outdated: "this is no longer so",
	fact.Conflicting: "the official sources disagree on this", fact.NotEnoughInfo: "this is not confirmed",
}

// replyText is what can be read out or pasted into a message: the ruling if one stands, and else the sources' latest word.
// It never has the model's verdict, which no person has looked at, nor a ruling that is in doubt.
func replyText(r fact.Result, zone *time.Location) string {
	if r.Ruling != nil && !r.Ruling.InDoubt {
		if r.Ruling.Answer != "" {
			return r.Ruling.Answer
		}
		if finding := rulingWords[r.Ruling.Verdict]; finding != "" {
			return fmt.Sprintf("“%s”: as of %s, our finding is that %s.", r.Ruling.Claim, spokenTime(r.Ruling.At.In(zone)), finding)
		}
	}
	if r.Verdict == fact.Unchecked {
		return ""
	}
	var quotes []string
	for _, e := range r.LatestWord() {
		citation := cmp.Or(e.Title, "An official source")
		if !e.Issued.IsZero() {
			citation += ", " + spokenTime(e.Issued.In(zone))
		} else if e.Date != "" {
			citation += ", " + string(e.Date)
		}
		quotes = append(quotes, fmt.Sprintf("“%s” (%s)", oneLine(markdown.Plain(e.Wording())), citation))
	}
	return cmp.Or(strings.Join(quotes, "\n"), "We cannot confirm this from the official sources so far.")
}

func spokenTime(t time.Time) string { return t.Format("January 2, 2006, 3:04 PM MST") }

package decide

import (
	"fmt"
	"strings"
	"time"

	"factflow/internal/check/quantity"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// source names a finding's document, after the article "A" or "a".
func source(f Finding, article string) string {
	when := f.Evidence.When()
	switch {
	case when.Date != "":
		return fmt.Sprintf("%s source of %s", article, when)
	case !when.Seen.IsZero():
		return fmt.Sprintf("%s source %s", article, when)
	}
	return article + "n undated source"
}

// supportedOn opens the reason why a claim that a finding supported is outdated.
func supportedOn(f Finding) string {
	if f.Evidence.Date == "" {
		return "Supported earlier"
	}
	return "Supported on " + f.Evidence.When().String()
}

// because states the comparison that code made, if it found what the verdict says.
func because(f Finding, want quantity.Relation) string {
	switch l := f.Signals.Listing; {
	case f.Final, f.Signals.Relation() != want:
	case f.Signals.LeavesOut():
		return fmt.Sprintf(": its list of %d leaves out %s", l.Size, strings.Join(l.Missing, " and "))
	case f.Signals.Figures.Reason != "":
		return ": " + f.Signals.Figures.Reason
	}
	return ""
}

// rankNote returns a sentence for the reason if a source of lower rank took the other side.
func (w *Weighing) rankNote(decided fact.Stance) string {
	for i, f := range w.Findings {
		_, outranked := w.outranked[i]
		if stance := w.sideOf(i).stance; outranked && stance != fact.Neutral && stance != decided {
			return fmt.Sprintf(" %s takes the other side, but ranks lower.", source(f, "A"))
		}
	}
	return ""
}

// timeNote returns a sentence for the reason if the evidence's alert or deadline was over by now, on the day asOf.
// That does not change the verdict on what the deadline was.
func timeNote(e fact.Evidence, asOf fact.Date, now time.Time) string {
	if !e.Expires.IsZero() && e.Expires.Before(now) {
		return fmt.Sprintf(" That alert expired on %s.", fact.MomentText(e.Expires))
	}
	day := quantity.Deadline(language.InEnglish(e.Text), e.Date)
	if day != "" && day < asOf {
		return fmt.Sprintf(" The source's deadline, %s, has passed.", day)
	}
	return ""
}

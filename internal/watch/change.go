package watch

import (
	"slices"
	"strings"
	"time"

	"factflow/internal/check/quantity"
	"factflow/internal/fact"
)

// clearAt is the confidence from which a new verdict counts even though no evidence came or went.
const clearAt = 0.75

// circumstances are what differs between a tick and the last one that completed.
type circumstances struct {
	// before and now are the documents of each.
	before, now []fact.Document
	// retooled says which model, setting or version differs, if any.
	retooled string
	at       time.Time
}

// has reports whether the current version of any document holds the quotation.
func has(docs []fact.Document, e fact.Evidence) bool {
	return slices.ContainsFunc(docs, func(d fact.Document) bool { return !d.Replaced && strings.Contains(d.Text, e.Text) })
}

// change tells what, if anything, is worth an alert between the standing moment and the newest one, and
// its cause if that is not the sources.
func (c circumstances) change(old, now Moment) (kind Kind, cause string) {
	withdrawn := len(old.Evidence) > 0 && !has(c.now, old.Evidence[0])
	// Support that appears beside a refutation is as much news as a deciding sentence.
	fresh := slices.ContainsFunc(now.Evidence, func(e fact.Evidence) bool { return !e.Replaced && !has(c.before, e) })
	if old.Verdict == now.Verdict {
		switch {
		case len(now.Evidence) == 0 || len(old.Evidence) == 0 || now.Evidence[0].Text == old.Evidence[0].Text:
		case !has(c.before, now.Evidence[0]):
			return EvidenceChanged, ""
		case withdrawn:
			return EvidenceWithdrawn, ""
		}
		return "", ""
	}

	expired := len(old.Evidence) > 0 && !old.Evidence[0].Expires.IsZero() && old.Evidence[0].Expires.Before(c.at)
	switch {
	case (withdrawn || fresh) && c.retooled != "":
		return VerdictChanged, "the sources changed, and so did " + c.retooled
	case withdrawn, fresh:
		return VerdictChanged, ""
	case expired:
		return VerdictChanged, "the alert that decided it has expired"
	case len(old.Evidence) > 0 && lapsedBetween(old.Evidence[0], old.At, c.at):
		return VerdictChanged, "the source's deadline has passed"
	case c.retooled != "":
		return VerdictChanged, "the evidence is the same; what changed is " + c.retooled
	case now.Verdict != fact.NotEnoughInfo && now.Confidence >= clearAt:
		return VerdictChanged, ""
	}
	return "", ""
}

func lapsedBetween(e fact.Evidence, from, to time.Time) bool {
	day := quantity.Deadline(e.Text, e.Date)
	return day != "" && fact.DateOf(from.In(to.Location())) <= day && day < fact.DateOf(to)
}

// deciding returns the evidence that a result rests on: both sides where it has two.
func deciding(r fact.Result) []fact.Evidence {
	n := map[fact.Verdict]int{fact.Supported: 1, fact.Refuted: 1, fact.Outdated: 2, fact.Conflicting: 2}[r.Verdict]
	return slices.DeleteFunc(append([]fact.Evidence{}, r.Evidence[:min(n, len(r.Evidence))]...), func(e fact.Evidence) bool { return e.Stance == fact.Neutral })
}

type claimKey struct {
	text string
	asOf fact.Date
}

// updateClaims adds a tick's results, one for each of claims, and returns what changed.
func (s *State) updateClaims(t Tick, claims []fact.Claim, results []fact.Result, c circumstances) (events []Event) {
	earlier := map[claimKey]Timeline{}
	for _, line := range s.Claims {
		earlier[claimKey{line.Claim, line.AsOf}] = line
	}
	var lines []Timeline
	watched := map[claimKey]bool{}
	for i, r := range results {
		key := claimKey{claims[i].Text, claims[i].AsOf}
		if watched[key] {
			continue
		}
		watched[key] = true
		line := earlier[key]
		now := Moment{Tick: t.Number, Run: t.Run, At: t.FinishedAt, Kind: First, Verdict: r.Verdict, Confidence: r.Confidence, Reason: r.Reason, Evidence: deciding(r)}
		if len(line.Moments) > 0 && !line.Removed {
			old := line.Standing()
			if now.Kind, now.Cause = c.change(old, now); now.Kind != "" {
				events = append(events, Event{Kind: now.Kind, ClaimID: r.ID, Claim: r.Claim, Old: &old, New: &now})
			}
		}
		if now.Kind != "" {
			line.Moments = append(line.Moments, now)
		}
		line = Timeline{ID: r.ID, Claim: key.text, AsOf: key.asOf, Moments: line.Moments}
		if r.Verdict != line.Standing().Verdict {
			line.Held = r.Verdict
		}
		lines = append(lines, line)
	}
	for _, line := range s.Claims {
		if line.Removed = true; !watched[claimKey{line.Claim, line.AsOf}] {
			lines = append(lines, line)
		}
	}
	s.Claims = lines
	return events
}

// updateTroubles counts the sources that failed at a tick, and returns those that have now failed for
// limit ticks running, or have recovered after that. A source that was not tried stays as it is.
func (s *State) updateTroubles(t Tick, failures []fact.Failure, tried bool, limit int) (events []Event) {
	tell := func(trouble Trouble, ofSource, ofCheck Kind) {
		if trouble.Source == "" {
			ofSource = ofCheck
		}
		events = append(events, Event{Kind: ofSource, Trouble: &trouble})
	}
	var failing []Trouble
	for _, f := range failures {
		trouble := Trouble{Source: f.Source, Since: t.StartedAt}
		if i := slices.IndexFunc(s.Failing, func(have Trouble) bool { return have.Source == f.Source }); i >= 0 {
			trouble = s.Failing[i]
		}
		if trouble.Reason, trouble.Ticks = f.Reason, trouble.Ticks+1; trouble.Ticks >= limit && !trouble.Told {
			trouble.Told = true
			tell(trouble, SourceFailed, CheckFailed)
		}
		failing = append(failing, trouble)
	}
	for _, trouble := range s.Failing {
		switch {
		case slices.ContainsFunc(failures, func(f fact.Failure) bool { return f.Source == trouble.Source }):
		case !tried:
			failing = append(failing, trouble)
		case trouble.Told:
			tell(trouble, SourceRecovered, CheckRecovered)
		}
	}
	s.Failing = failing
	return events
}

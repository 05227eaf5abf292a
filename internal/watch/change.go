package watch

import (
	"slices"
	"time"

	"factflow/internal/check/quantity"
	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/text/language"
)

// minChangeConfidence is the confidence from which a new verdict counts even though no evidence came or went.
const minChangeConfidence = 0.75

// runDiff is what differs between a tick's run and the last one that completed.
type runDiff struct {
	// before and now are the documents of each, and news is what now has gained.
	before, now *quotable
	news        news
	// newsSince has, by the time of a timeline's last moment, the news for a claim that is watched again.
	newsSince map[int64]news
	// setup says which model, setting or version differs, if any.
	setup string
	// outage says that the language model's server failed at this tick.
	outage bool
	// at is the moment as of which the tick judged.
	at time.Time
}

func newRunDiff(before, now []fact.Document, setup string, at time.Time) runDiff {
	return runDiff{
		before: &quotable{docs: before}, now: &quotable{docs: now}, news: newNews(addedSince(before, now), now),
		newsSince: map[int64]news{}, setup: setup, at: at,
	}
}

// newsFor returns what a claim has not been set against. For one that was removed, that is all since its last moment.
func (d runDiff) newsFor(line Timeline) news {
	if !line.Removed {
		return d.news
	}
	since := line.Standing().At
	if _, known := d.newsSince[since.UnixNano()]; !known {
		d.newsSince[since.UnixNano()] = newNews(seenSince(d.now.docs, since), d.now.docs)
	}
	return d.newsSince[since.UnixNano()]
}

// change tells what, if anything, is worth an alert between the standing moment and the newest one, and
// its cause if that is not the sources.
func (d runDiff) change(old, now Moment) (kind Kind, cause string) {
	if old.Verdict == now.Verdict {
		return d.evidenceChange(old, now), ""
	}
	decider, decided := old.decider()
	withdrawn := decided && !d.now.holds(decider)
	expired := decided && d.hasExpired(decider)
	fresh := now.hasNews() || d.decidesAnew(now)
	switch {
	case (withdrawn || fresh) && d.setup != "":
		return VerdictChanged, "the sources changed, and so did " + d.setup
	case withdrawn, fresh:
		return VerdictChanged, ""
	case expired:
		return VerdictChanged, "the alert that decided it has expired"
	case decided && lapsedBetween(decider, old.At, d.at):
		return VerdictChanged, "the source's deadline has passed"
	case d.setup != "":
		return VerdictChanged, "the evidence is the same; what changed is " + d.setup
	case old.Verdict == fact.Supported, old.Verdict == fact.Answered: // people act on these, so any doubt is told
		return VerdictChanged, ""
	case now.Verdict != fact.NotEnoughInfo && now.Confidence >= minChangeConfidence:
		return VerdictChanged, ""
	}
	return "", ""
}

// sourcesMoved reports whether anything was added, withdrawn or has run out between two moments.
func (d runDiff) sourcesMoved(old, now Moment) bool {
	decider, decided := old.decider()
	gone := decided && (!d.now.holds(decider) || d.hasExpired(decider) || lapsedBetween(decider, old.At, d.at))
	return gone || now.hasNews() || d.decidesAnew(now)
}

// inPlaceOf returns the start of the page or file whose loss of the deciding sentence came with a change of verdict, if there is any.
func (d runDiff) inPlaceOf(old, now Moment) string {
	decider, decided := old.decider()
	if old.Verdict == now.Verdict || !decided || decider.Replaced || d.now.holds(decider) {
		return ""
	}
	return source.Opening(slices.DeleteFunc(slices.Clone(d.now.docs), func(doc fact.Document) bool { return doc.URL != decider.URL }))
}

// evidenceChange tells what, if anything, is worth an alert while the verdict stands.
func (d runDiff) evidenceChange(old, now Moment) Kind {
	was, wasDecided := old.decider()
	is, isDecided := now.decider()
	if wasDecided && isDecided && wordingKey(is) != wordingKey(was) {
		switch {
		case now.Verdict == fact.Answered, d.decidesAnew(now): // the sentence is the answer, wherever it came from
			return EvidenceChanged
		case !d.now.holds(was):
			return EvidenceWithdrawn
		}
	}
	if now.hasNews() {
		return NewEvidence
	}
	return ""
}

// decidesAnew reports whether a source has started to say what decides the moment since the last tick. To translate what it
// had said is no start.
func (d runDiff) decidesAnew(m Moment) bool {
	e, decided := m.decider()
	return decided && !e.Replaced && (e.New || e.TranslationOf == "" && !d.before.holds(e))
}

func (m Moment) hasNews() bool {
	return slices.ContainsFunc(m.Evidence, func(e fact.Evidence) bool { return e.New })
}

// hasExpired reports whether the evidence's alert is over, in due time or because a later message has ended it.
func (d runDiff) hasExpired(e fact.Evidence) bool {
	isOver := func(end time.Time) bool { return !end.IsZero() && end.Before(d.at) }
	wasEnded := func(doc fact.Document) bool { return doc.URL == e.URL && isOver(doc.Alert.Ended) }
	return isOver(e.Expires) || slices.ContainsFunc(d.now.docs, wasEnded)
}

// lapsedBetween reports whether a deadline that the evidence names passed between the two moments.
func lapsedBetween(e fact.Evidence, from, to time.Time) bool {
	day := quantity.Deadline(language.InEnglish(e.Text), e.Date)
	return day != "" && fact.DateOf(from.In(to.Location())) <= day && day < fact.DateOf(to)
}

// deciding returns the evidence that a result rests on, both sides where it has two, and any later word.
func deciding(r fact.Result) []fact.Evidence {
	n := map[fact.Verdict]int{fact.Supported: 1, fact.Refuted: 1, fact.Answered: 1, fact.Outdated: 2, fact.Conflicting: 2}[r.Verdict]
	evidence := []fact.Evidence{} // not nil, which JSON would store as null
	for i, e := range r.Evidence {
		if e.Later || i < n && e.Matters(r.Verdict, i) {
			evidence = append(evidence, e)
		}
	}
	return evidence
}

// updateClaims adds a tick's results, one for each of claims, and returns what changed.
func (s *State) updateClaims(t Tick, claims []fact.Claim, results []fact.Result, d runDiff) (events []Event) {
	earlier := map[string]Timeline{}
	for _, line := range s.Claims {
		earlier[line.Key()] = line
	}
	var lines []Timeline
	watched := map[string]bool{}
	for i, r := range results {
		claim := claims[i]
		key := claimKey(claim.Text, claim.AsOf, claim.AsOfTime)
		if watched[key] {
			continue
		}
		watched[key] = true
		line := earlier[key]
		now := Moment{
			Tick: t.Number, Run: t.Run, At: t.FinishedAt, Kind: First,
			Verdict: r.Verdict, Confidence: r.Confidence, Reason: r.Reason, Evidence: deciding(r),
		}
		if len(line.Moments) > 0 {
			old := line.Standing()
			now = now.withNews(d.newsFor(line).on(claim, old, r))
			now.Kind, now.Cause = d.change(old, now)
			// That the built-in verifier, which stood in, reads the same sources in another way is no change.
			if d.outage && r.JudgeFault != "" && !d.sourcesMoved(old, now) {
				now.Kind = ""
			}
			if now.Kind != "" {
				e := Event{Kind: now.Kind, ClaimKey: key, ClaimID: r.ID, Claim: r.Claim, Old: &old, New: &now}
				e.NowSays = d.inPlaceOf(old, now)
				events = append(events, e)
			}
		}
		if now.Kind != "" {
			line.Moments = append(line.Moments, now)
		}
		if line.ID != "" && line.ID != r.ID && !slices.Contains(line.FormerIDs, line.ID) {
			line.FormerIDs = append(line.FormerIDs, line.ID)
		}
		line.ID, line.Claim, line.AsOf, line.AsOfTime = r.ID, claim.Text, claim.AsOf, claim.AsOfTime
		line.Held, line.Removed = "", false
		if r.Verdict != line.Standing().Verdict {
			line.Held = r.Verdict
		}
		lines = append(lines, line)
	}
	for _, line := range s.Claims {
		if !watched[line.Key()] {
			line.Removed = true
			lines = append(lines, line)
		}
	}
	s.Claims = lines
	return events
}

// updateTroubles counts the sources that failed at a tick, and returns those that have now failed for
// limit ticks running, or have recovered after that. A source that was not tried stays as it is.
func (s *State) updateTroubles(t Tick, failures []fact.Failure, tried bool, limit int) (events []Event) {
	var failing []Trouble
	for _, f := range failures {
		trouble := Trouble{Source: f.Source, Since: t.StartedAt}
		if i := slices.IndexFunc(s.Failing, func(have Trouble) bool { return have.Source == f.Source }); i >= 0 {
			trouble = s.Failing[i]
		}
		trouble.Reason = f.Reason
		trouble.Ticks++
		if trouble.Ticks >= limit && !trouble.Told {
			trouble.Told = true
			events = append(events, trouble.event(SourceFailed, CheckFailed))
		}
		failing = append(failing, trouble)
	}
	for _, trouble := range s.Failing {
		switch {
		case slices.ContainsFunc(failures, func(f fact.Failure) bool { return f.Source == trouble.Source }): // counted above
		case !tried:
			failing = append(failing, trouble)
		case trouble.Told:
			events = append(events, trouble.event(SourceRecovered, CheckRecovered))
		}
	}
	s.Failing = failing
	return events
}

// event returns an event of the first kind if a source is at fault, and of the second if the check is.
func (t Trouble) event(ofSource, ofCheck Kind) Event {
	if t.isOfCheck() {
		return Event{Kind: ofCheck, Trouble: &t}
	}
	return Event{Kind: ofSource, Trouble: &t}
}

package order

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/crawl"
	"factflow/internal/watch"
	"factflow/server/app"
)

// Watch asks for a watch to be so. What is left out stays as it is.
type Watch struct {
	Revision int `json:"revision,omitempty" doc:"If given, the change is refused unless this is still the watch's revision."`
	Claims
	Sources       []string       `json:"sources,omitempty" maxItems:"1000" doc:"As for a check, or any that the watch has. They replace those that it has."`
	Crawl         *Crawl         `json:"crawl,omitempty"`
	Schedule      watch.Schedule `json:"schedule,omitzero"`
	Paused        *bool          `json:"paused,omitempty"`
	Receivers     []string       `json:"receivers,omitempty" maxItems:"20" doc:"URLs that get alerts, or the names of receivers that the watch has. They replace those that it has."`
	Secret        *string        `json:"secret,omitempty" doc:"Signs each POST. An empty one takes it away."`
	Heartbeat     *string        `json:"heartbeat,omitempty" doc:"A URL to GET after every tick. An empty one takes it away."`
	FailAfter     int            `json:"fail_after,omitempty" minimum:"1" doc:"Alert when a source has failed for this many ticks running."`
	MinConfidence *float64       `json:"min_confidence,omitempty" minimum:"0" maximum:"1"`
}

// Change refuses what no watch can have.
func (w Watch) Change() (app.WatchChange, error) {
	c := app.WatchChange{
		Revision: w.Revision, Sources: w.Sources, Schedule: w.Schedule, Paused: w.Paused, Receivers: w.Receivers,
		Signing: w.Secret, Heartbeat: w.Heartbeat, FailAfter: w.FailAfter, MinConfidence: w.MinConfidence,
	}
	const longest = 10 * 366 * 24 * 60 * 60
	if w.Schedule.Seconds < 0 || w.Schedule.Seconds > longest {
		return c, fact.BadInput("the time between two ticks must be from a second to ten years")
	}
	if w.Crawl != nil {
		if err := w.Crawl.apply(new(crawl.Options)); err != nil {
			return c, err
		}
		c.Crawl = func(o *crawl.Options) { _ = w.Crawl.apply(o) } // it has just been tried
	}
	var err error
	c.Claims, err = w.Read()
	return c, err
}

// Review confirms or overrules the verdict on a watched claim.
type Review struct {
	Claim   string       `json:"claim" doc:"Its id or its text."`
	Verdict fact.Verdict `json:"verdict,omitempty" doc:"The default confirms the model's."`
	Note    string       `json:"note" doc:"Why you judge so."`
	By      string       `json:"by,omitempty" doc:"The person's name. The default is the token's."`
	Tick    int          `json:"tick,omitempty" doc:"If given, the review is refused unless the verdict of this tick still stands."`
}

// Of returns the review as the caller's.
func (r Review) Of(caller string) (watch.Review, error) {
	review := watch.Review{ClaimID: r.Claim, Verdict: r.Verdict, Note: r.Note, By: cmp.Or(strings.TrimSpace(r.By), caller), Tick: r.Tick}
	switch {
	case r.Verdict != "" && !slices.Contains(ReviewVerdicts(), r.Verdict):
		return review, fact.BadInput("the verdict %.80q is none of %s", r.Verdict, ReviewVerdicts())
	case review.By == "":
		return review, fact.BadInput("a review needs your name")
	case strings.TrimSpace(r.Note) == "":
		return review, fact.BadInput("a review needs a note that says why you judge so")
	}
	return review, nil
}

// ReviewVerdicts are those that a person can give.
func ReviewVerdicts() []fact.Verdict {
	return slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool { return v == fact.Unchecked })
}

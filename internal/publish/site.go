// Package publish turns the rulings of a watch into a static Rumor and Fact site, in English and Spanish, and keeps the folders
// that hold such a site up to date.
//
// Pages and feeds are made from a Site alone. It has no field for a note, a reviewer, a model's verdict or a file, so that no
// template can show one.
package publish

import (
	"cmp"
	"context"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/watch"
	"factflow/storage"
)

// Site is all that the public is told of a watch.
type Site struct {
	Settings
	// Items has the newest first.
	Items []Item
	// TakenBack has those that were once answered. A feed's reader keeps an entry that is merely dropped, so each keeps its entry
	// and its page, which say only that the answer is withdrawn.
	TakenBack []Item
	// Checked is when all the sources were last read.
	Checked time.Time
	Paused  bool

	// watchID gives the feeds their ids, and zone is that of the times.
	watchID string
	zone    *time.Location
}

// Item is a rumor with its answer or, while that is Rechecking, without.
type Item struct {
	// Key is the claim's, and names the item's page.
	Key   string
	Rumor Wording
	// AsOf is set if the rumor is about an earlier day.
	AsOf       fact.Date
	IsQuestion bool
	// Published is when the rumor was first answered, and Updated when its answer was last given or withdrawn.
	Published, Updated time.Time

	// Rechecking says that new evidence has reopened the ruling, and IsTakenBack that a person has withdrawn the answer.
	// The fields below are then empty.
	Rechecking, IsTakenBack bool

	Verdict fact.Verdict
	Answer  Wording
	Sources []watch.PublicSource
}

// Wording has what readers are shown, by the code of their language.
type Wording map[string]Text

// Text is some words, and the language that they are in. That is not the reader's where a translation is missing.
type Text struct{ Words, Language string }

// Load returns the site of a watch as it stands now.
func Load(ctx context.Context, s storage.Store, w watch.Watch) (Site, error) {
	settings, err := LoadSettings(ctx, s, w.ID)
	if err != nil {
		return Site{}, err
	}
	view, err := watch.Look(ctx, s, w)
	if err != nil {
		return Site{}, err
	}
	return New(view, settings), nil
}

// New returns the site of a view. It has the claims that are still watched, and whose last review has a public answer.
func New(view watch.View, settings Settings) Site {
	site := Site{Settings: settings, Checked: lastChecked(view), Paused: view.Paused, watchID: view.ID, zone: view.Location()}
	for _, claim := range view.Claims {
		if !slices.ContainsFunc(claim.Reviews, watch.Review.HasAnswer) {
			continue
		}
		review := *claim.LastReview()
		if review.HasAnswer() && !claim.Removed && !view.Deleted {
			site.Items = append(site.Items, newItem(claim, review))
		} else {
			site.TakenBack = append(site.TakenBack, takenBack(claim, view.SavedAt))
		}
	}
	slices.SortStableFunc(site.Items, newestFirst)
	return site
}

func newestFirst(a, b Item) int { return b.Updated.Compare(a.Updated) }

// pages returns the items that have a page and an entry in the feed, the newest first.
func (s Site) pages() []Item {
	return slices.SortedStableFunc(slices.Values(slices.Concat(s.Items, s.TakenBack)), newestFirst)
}

// takenBack returns what is left of a claim whose answer a later review, or the watch's edit, took off the site. It lacks even the
// rumor, which may be why that was done.
func takenBack(claim watch.Standing, edited time.Time) Item {
	first, last := slices.IndexFunc(claim.Reviews, watch.Review.HasAnswer), *claim.LastReview()
	at := last.At
	if last.HasAnswer() {
		at = edited
	}
	earliest := watch.LastAnswered(claim.Reviews).At.Add(time.Second) // a feed's reader only replaces an entry with a later one
	if at.Before(earliest) {
		at = earliest
	}
	return Item{Key: claim.Key(), Published: claim.Reviews[first].At, Updated: at, IsTakenBack: true}
}

// lastChecked returns the time of the last tick or, if a source has been failing, the time since which it has.
func lastChecked(view watch.View) time.Time {
	checked := cmp.Or(view.StaleSince, view.LastTick)
	for _, trouble := range view.Failing {
		if trouble.Since.Before(checked) {
			checked = trouble.Since
		}
	}
	return checked
}

func newItem(claim watch.Standing, review watch.Review) Item {
	first := slices.IndexFunc(claim.Reviews, watch.Review.HasAnswer)
	item := Item{
		Key: claim.Key(), Rumor: rumorOf(review), AsOf: claim.AsOf, IsQuestion: slices.Contains(claim.ReviewVerdicts(), fact.Answered),
		Published: claim.Reviews[first].At, Updated: review.At,
	}
	if claim.Ruling() == nil {
		item.Rechecking, item.Updated = true, reopenedAt(claim, review)
		return item
	}
	item.Verdict, item.Answer, item.Sources = review.Verdict, answerOf(review), review.Sources
	isLinked := slices.ContainsFunc(item.Sources, func(s watch.PublicSource) bool { return s.URL == review.Link })
	if review.Link != "" && !isLinked {
		item.Sources = slices.Concat([]watch.PublicSource{{URL: review.Link}}, item.Sources)
	}
	return item
}

// reopenedAt returns when a review stopped holding. That is at least a second after it was given, since a feed's reader only
// replaces an entry with a later one.
func reopenedAt(claim watch.Standing, review watch.Review) time.Time {
	earliest := review.At.Add(time.Second)
	next := slices.IndexFunc(claim.Moments, func(m watch.Moment) bool { return m.Tick > review.Tick })
	if next < 0 || claim.Moments[next].At.Before(earliest) {
		return earliest
	}
	return claim.Moments[next].At
}

// rumorOf words the rumor for both languages. The claim may name a caller, so it is not shown where a person has reworded it.
func rumorOf(review watch.Review) Wording {
	inEnglish := detected(cmp.Or(review.Rumor, review.Claim))
	if review.RumorES == "" {
		return Wording{english: inEnglish, spanish: inEnglish}
	}
	inSpanish := Text{review.RumorES, spanish}
	if review.Rumor == "" && inEnglish.Language != english {
		return Wording{english: inSpanish, spanish: inSpanish}
	}
	return Wording{english: inEnglish, spanish: inSpanish}
}

func answerOf(review watch.Review) Wording {
	wording := Wording{}
	for _, lang := range languages {
		answer := detected(review.AnswerIn(lang.Code))
		if answer.Words == review.AnswerES {
			answer.Language = spanish
		}
		wording[lang.Code] = answer
	}
	return wording
}

// detected gives words their language, since a claim or an answer may be in any.
func detected(words string) Text { return Text{words, language.OfClaim(words)} }

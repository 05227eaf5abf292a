// Package order has what callers on the web may ask for, from a form or as JSON, and turns it into the use
// cases' options. What it has no field for, such as a model or a path, they cannot ask for.
package order

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/tabular/claims"
	"factflow/internal/text/date"
	"factflow/internal/text/state"
	"factflow/internal/watch"
	"factflow/server/app"
)

// Claims are the ways to give claims. Any may be combined.
type Claims struct {
	Claims     []Claim        `json:"claims,omitempty" doc:"Each a string, or an object with its own id or date."`
	ClaimsFile *source.Upload `json:"claims_file,omitempty" doc:"Lines, JSON Lines, CSV, TSV or .xlsx."`
	Column     string         `json:"column,omitempty" doc:"The column of claims_file that holds the claims: its header, letter or number."`
	Text       string         `json:"text,omitempty" doc:"A post or an article, whose statements are to be checked."`
	// Pasted is read as a file is, and TextFile as Text is.
	Pasted   string         `json:"-"`
	TextFile *source.Upload `json:"-"`
}

// Claim is one that is given in JSON.
type Claim claimFields

type claimFields struct {
	Claim string `json:"claim"`
	ID    string `json:"id,omitempty"`
	AsOf  string `json:"as_of,omitempty"`

	Columns []fact.Column `json:"columns,omitempty" doc:"What else is known of it, such as its time and channel. The result repeats them."`
}

// UnmarshalJSON also takes the claim by itself.
func (c *Claim) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.Claim)
	}
	return json.Unmarshal(data, (*claimFields)(c))
}

// Schema is that of huma.SchemaProvider.
func (Claim) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, r.Schema(reflect.TypeFor[claimFields](), true, "")}}
}

// Read returns nil if none are given. leftOut has the sentences of a post that assert nothing. zone is that of times which name none.
func (c Claims) Read(zone fact.Zone) (list claims.List, leftOut []string, err error) {
	list, err = c.listed(zone)
	if err != nil {
		return nil, nil, err
	}
	if strings.TrimSpace(c.Text) != "" {
		leftOut, err = list.AddText("the text", []byte(c.Text))
		if err != nil {
			return nil, nil, err
		}
	}
	if c.TextFile == nil {
		return list, leftOut, nil
	}
	ofFile, err := list.AddText(c.TextFile.Name, c.TextFile.Content)
	return list, append(leftOut, ofFile...), err
}

// listed returns the claims that are given one by one.
func (c Claims) listed(zone fact.Zone) (list claims.List, err error) {
	for _, given := range c.Claims {
		asOf, err := claims.ParseAsOf(given.AsOf, zone)
		if err != nil {
			return nil, fact.BadInput("the date of claim %d: %w", len(list)+1, err)
		}
		claim := fact.Claim{ID: strings.TrimSpace(given.ID), Text: strings.TrimSpace(given.Claim), Columns: given.Columns}
		claim.SetAsOf(asOf)
		if err := list.Add(claim); err != nil {
			return nil, err
		}
	}
	if strings.TrimSpace(c.Pasted) != "" {
		column := c.Column
		if c.ClaimsFile != nil {
			column = ""
		}
		if err := list.AddFile("the pasted text", []byte(c.Pasted), column, zone); err != nil {
			return nil, err
		}
	}
	if f := c.ClaimsFile; f != nil {
		before := len(list)
		if err := list.AddFile(f.Name, f.Content, c.Column, zone); err != nil {
			return nil, err
		}
		if len(list) == before {
			return nil, fact.BadInput("the file %.80q has no claims", f.Name)
		}
	}
	return list, nil
}

// Check is the request for a check.
type Check struct {
	Claims
	Sources       []string        `json:"sources,omitempty" maxItems:"1000" doc:"Sources that the server offers, http(s) URLs, or names such as fema:4819."`
	Documents     []source.Upload `json:"documents,omitempty" maxItems:"1000" doc:"Files to check against, of any kind that the command line reads."`
	Watch         string          `json:"watch,omitempty" doc:"In the place of sources and documents: check against what this watch last read, which is quick."`
	Crawl         Crawl           `json:"crawl,omitzero"`
	AsOf          string          `json:"as_of,omitempty" doc:"Judge as of this date or moment, hiding what was said later. The default is now."`
	TimeZone      string          `json:"time_zone,omitempty" doc:"The zone of times that name none, such as America/Chicago. The default is the server's."`
	Preset        string          `json:"preset,omitempty" doc:"fast, default or accurate. The default is the server's."`
	Verifier      string          `json:"verifier,omitempty" doc:"nli or, if the server has a language model, llm or llm-unsure."`
	MinConfidence float64         `json:"min_confidence,omitempty" minimum:"0" maximum:"1"`
}

// Crawl narrows the sources.
type Crawl struct {
	Since       string `json:"since,omitempty" doc:"Leave out documents and disasters from before this date."`
	State       string `json:"state,omitempty" doc:"Only this state's disasters or alerts."`
	FollowLinks bool   `json:"follow_links,omitempty" doc:"Fetch the page behind each entry of a feed."`
	MaxPages    int    `json:"max_pages,omitempty" doc:"The most pages of one source."`
}

// Options refuses what is no check. serverZone holds unless the check names another.
func (c Check) Options(serverZone fact.Zone) (opts app.CheckOptions, err error) {
	zone, err := fact.ParseZone(c.TimeZone)
	if err != nil {
		return opts, err
	}
	zone = cmp.Or(zone, serverZone)
	opts.Claims, opts.LeftOut, err = c.Read(zone)
	if err != nil {
		return opts, err
	}
	if len(opts.Claims) == 0 {
		return opts, fact.BadInput("there are no claims to check")
	}
	if len(c.Sources)+len(c.Documents) == 0 && c.Watch == "" {
		return opts, fact.BadInput("there is nothing to check against; choose a source, or upload a document")
	}
	opts.AsOf, err = claims.ParseAsOf(c.AsOf, zone)
	if err != nil {
		return opts, fact.BadInput("the date to judge as of: %w", err)
	}
	opts.Sources = app.Sources{Names: c.Sources, Uploads: c.Documents}
	opts.Sources.Zone, opts.Watch = zone, c.Watch
	opts.Pipeline.Preset, opts.Pipeline.Verifier = check.Preset(c.Preset), check.Verifier(c.Verifier)
	opts.MinConfidence = c.MinConfidence
	err = c.Crawl.apply(&opts.Sources.Options)
	return opts, err
}

// Digest is the same for two checks that ask for the same.
func (c Check) Digest() string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode([]any{c, c.Pasted, c.TextFile}) // Options refuses the one value that it cannot encode, NaN
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (c Crawl) apply(o *crawl.Options) (err error) {
	o.MaxPages = cmp.Or(c.MaxPages, o.MaxPages)
	o.FollowLinks = c.FollowLinks
	if c.MaxPages < 0 || c.MaxPages > crawl.MostPages {
		return fact.BadInput("the most pages must be from 1 to %d", crawl.MostPages)
	}
	o.Since, err = date.Day(c.Since)
	if err != nil {
		return fact.BadInput("the date of the oldest documents: %w", err)
	}
	var known bool
	o.State, known = state.Code(c.State)
	if !known && c.State != "" {
		return fact.BadInput("%.80q is not the name or postal code of a state or territory", c.State)
	}
	return nil
}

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
	DigestAt      []string       `json:"digest_at,omitempty" maxItems:"24" doc:"Times of day such as 07:00, in the watch's zone, at which its receivers get a digest. An empty list ends them."`
	FailAfter     int            `json:"fail_after,omitempty" minimum:"1" doc:"Alert when a source has failed for this many ticks running."`
	Verifier      string         `json:"verifier,omitempty" doc:"nli or, if the server has a language model, llm or llm-unsure."`
	MinConfidence *float64       `json:"min_confidence,omitempty" minimum:"0" maximum:"1"`
}

// Change refuses what no watch can have. zone is the watch's so far.
func (w Watch) Change(zone fact.Zone) (app.WatchChange, error) {
	c := app.WatchChange{
		Revision: w.Revision, Sources: w.Sources, Schedule: w.Schedule, Paused: w.Paused, Receivers: w.Receivers,
		Signing: w.Secret, Heartbeat: w.Heartbeat, FailAfter: w.FailAfter, MinConfidence: w.MinConfidence,
		Verifier: check.Verifier(w.Verifier), DigestAt: w.DigestAt,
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
	c.Claims, c.LeftOut, err = w.Read(cmp.Or(fact.Zone(w.Schedule.Zone), zone))
	return c, err
}

// Review confirms or overrules the verdict on a watched claim.
type Review struct {
	Claim   string       `json:"claim" doc:"Its key, its text or its id. A number that has stood for several claims is refused."`
	Verdict fact.Verdict `json:"verdict,omitempty" doc:"The default confirms the model's."`
	Note    string       `json:"note" doc:"Why you judge so."`
	By      string       `json:"by,omitempty" doc:"The person's name. The default is the token's."`
	Tick    int          `json:"tick,omitempty" doc:"If given, the review is refused unless the verdict of this tick still stands."`

	Answer   string `json:"answer,omitempty" doc:"What the public is told. A review without an answer takes the claim off the public site."`
	AnswerES string `json:"answer_es,omitempty" doc:"The public answer in Spanish."`
	Rumor    string `json:"rumor,omitempty" doc:"What stands for the claim in public. The default is the last one given, or the claim."`
	RumorES  string `json:"rumor_es,omitempty" doc:"What stands for the claim on the public site, in Spanish."`
	Link     string `json:"link,omitempty" doc:"The URL of a public page that backs the answer."`
}

// Of returns the review as the caller's.
func (r Review) Of(caller string) (watch.Review, error) {
	review := watch.Review{ClaimID: r.Claim, Verdict: r.Verdict, Note: r.Note, By: cmp.Or(strings.TrimSpace(r.By), caller), Tick: r.Tick}
	review.Answer, review.AnswerES = r.Answer, r.AnswerES
	review.Rumor, review.RumorES, review.Link = r.Rumor, r.RumorES, r.Link
	switch {
	case r.Verdict != "" && !slices.Contains(watch.ReviewVerdicts(), r.Verdict):
		return review, fact.BadInput("the verdict %.80q is none of %s", r.Verdict, watch.ReviewVerdicts())
	case review.By == "":
		return review, fact.BadInput("a review needs your name")
	case strings.TrimSpace(r.Note) == "":
		return review, fact.BadInput("a review needs a note that says why you judge so")
	}
	return review, nil
}

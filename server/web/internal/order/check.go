package order

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/text/state"
	"factflow/server/app"
)

// Check is the request for a check.
type Check struct {
	Claims
	Sources       []string        `json:"sources,omitempty" maxItems:"1000" doc:"Sources that the server offers, http(s) URLs, or names such as fema:4819."`
	Documents     []source.Upload `json:"documents,omitempty" maxItems:"1000" doc:"Files to check against, of any kind that the command line reads."`
	Crawl         Crawl           `json:"crawl,omitzero"`
	AsOf          string          `json:"as_of,omitempty" doc:"Judge as on this date, hiding later documents. The default is today."`
	Preset        string          `json:"preset,omitempty" doc:"fast, default or accurate. The default is the server's."`
	MinConfidence float64         `json:"min_confidence,omitempty" minimum:"0" maximum:"1"`
}

// Crawl narrows the sources.
type Crawl struct {
	Since       string `json:"since,omitempty" doc:"Leave out documents and disasters from before this date."`
	State       string `json:"state,omitempty" doc:"Only this state's disasters or alerts."`
	FollowLinks bool   `json:"follow_links,omitempty" doc:"Fetch the page behind each entry of a feed."`
	MaxPages    int    `json:"max_pages,omitempty" doc:"The most pages of one source."`
}

// Options refuses what is no check.
func (c Check) Options() (opts app.CheckOptions, err error) {
	opts.Claims, err = c.Read()
	if err != nil {
		return opts, err
	}
	if len(opts.Claims) == 0 {
		return opts, fact.BadInput("there are no claims to check")
	}
	if len(c.Sources)+len(c.Documents) == 0 {
		return opts, fact.BadInput("there is nothing to check against; choose a source, or upload a document")
	}
	opts.AsOf, err = fact.ParseDate(c.AsOf)
	if err != nil {
		return opts, fact.BadInput("the date to judge as of: %w", err)
	}
	opts.Sources = app.Sources{Names: c.Sources, Uploads: c.Documents}
	opts.Pipeline.Preset = check.Preset(c.Preset)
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
	o.Since, err = fact.ParseDate(c.Since)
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

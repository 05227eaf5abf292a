package alert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"factflow/internal/source/page"
)

// answer is any of the API's answers: a collection, one feature, or a problem report (RFC 7807).
type answer struct {
	feature
	Features   []feature
	Pagination struct{ Next string }

	Title, Detail   string
	Status          int
	ParameterErrors []struct{ Parameter, Message string }
}

type feature struct {
	// ID is the alert's address at the weather service. GeoJSON allows a number too.
	ID         any
	Properties *properties
}

type properties struct {
	ID                                    string
	Status, MessageType, SenderName       string
	Event, Severity, AreaDesc, Language   string
	Headline, Description, Instruction    string
	Sent, Effective, Onset, Expires, Ends string
	Geocode                               struct{ UGC []string }
	Parameters                            struct{ VTEC []string }
	References                            []struct{ Identifier string }
}

func readGeoJSON(in page.Input) (page.Content, error) {
	var a answer
	if err := json.Unmarshal(in.Data, &a); err != nil {
		return page.Content{}, fmt.Errorf("the alerts are cut short or are not valid GeoJSON: %w", err)
	}
	switch {
	case a.Properties != nil:
		a.Features = []feature{a.feature}
	case a.Features == nil && (a.Status != 0 || a.Detail != ""):
		return page.Content{}, a.problem()
	case a.Features == nil:
		return page.Content{}, errors.New("the JSON holds neither an alert nor a list of alerts")
	}

	replaced := replacements(a.Features)
	var content page.Content
	for i, f := range a.Features {
		p := f.Properties
		if p == nil || p.Event == "" {
			return page.Content{}, fmt.Errorf("feature %d of the GeoJSON names no event, so it is not an alert", i+1)
		}
		doc := Message{
			Status: p.Status, Type: p.MessageType, Sender: p.SenderName, Event: p.Event, Severity: p.Severity,
			Areas: p.AreaDesc, Zones: p.Geocode.UGC, VTEC: strings.Join(p.Parameters.VTEC, " "),
			Headline: p.Headline, Description: p.Description, Instruction: p.Instruction,
			Sent: p.Sent, Effective: p.Effective, Onset: p.Onset, Expires: p.Expires, Ends: p.Ends,
			Language: p.Language, replaced: replaced[p.ID],
		}.Document()
		doc.URL = in.URL
		address, _ := f.ID.(string)
		if u, err := url.Parse(address); err == nil && page.IsWeb(u) {
			doc.URL = address
		}
		content.Documents = append(content.Documents, doc)
	}
	distinguish(content.Documents)

	// The API names a next page even after the last alert, so an empty page has to end the chain.
	if next := nextPage(in.URL, a.Pagination.Next); next != "" && len(a.Features) > 0 {
		content.Links = []page.Link{{URL: next, Kind: page.Live}}
	}
	return content, nil
}

// replacements gives, by identifier, when a real update or cancellation took an alert's place.
func replacements(features []feature) map[string]string {
	when := map[string]string{}
	for _, f := range features {
		p := f.Properties
		if p == nil || p.Status != "Actual" || p.MessageType != "Update" && p.MessageType != "Cancel" {
			continue
		}
		for _, r := range p.References {
			if earliest, ok := when[r.Identifier]; r.Identifier != "" && (!ok || parseTime(p.Sent).Before(parseTime(earliest))) {
				when[r.Identifier] = p.Sent
			}
		}
	}
	return when
}

func (a *answer) problem() error {
	cause := cmp.Or(a.Detail, a.Title)
	if len(a.ParameterErrors) > 0 {
		cause += "; " + a.ParameterErrors[0].Parameter + ": " + a.ParameterErrors[0].Message
	}
	return fmt.Errorf("the weather service answered with error %d: %.300s", a.Status, oneLine(cause))
}

// nextPage returns the link if it stays with the server that gave it or with the weather service.
func nextPage(from, link string) string {
	base, err := url.Parse(from)
	if err != nil {
		base = &url.URL{}
	}
	next, err := base.Parse(link)
	if link == "" || err != nil || !page.IsWeb(next) || next.User != nil {
		return ""
	}
	next.Fragment = ""
	if !strings.EqualFold(next.Host, base.Host) && "https://"+next.Host != origin || next.String() == from {
		return ""
	}
	return next.String()
}

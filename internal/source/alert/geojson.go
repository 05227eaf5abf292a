package alert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"factflow/internal/fact"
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
	ID, Sender, Response                  string
	Status, MessageType, SenderName       string
	Event, Severity, AreaDesc, Language   string
	Headline, Description, Instruction    string
	Sent, Effective, Onset, Expires, Ends string
	Geocode                               struct{ UGC []string }
	Parameters                            struct{ VTEC, EventEndingTime, ExpiredReferences []string }
	References                            []fact.AlertID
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

	var content page.Content
	for i, f := range a.Features {
		p := f.Properties
		if p == nil || p.Event == "" {
			return page.Content{}, fmt.Errorf("feature %d of the GeoJSON names no event, so it is not an alert", i+1)
		}
		m := p.message()
		content.Unread = append(content.Unread, m.UnreadTimes(in.Dates())...)
		doc := m.Document(in.Dates())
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

func (p *properties) message() Message {
	m := Message{
		ID: fact.AlertID{Sender: p.Sender, Identifier: p.ID}, Status: p.Status, Type: p.MessageType, Sender: p.SenderName,
		Event: p.Event, Severity: p.Severity, Responses: []string{p.Response}, Language: p.Language,
		Areas: p.AreaDesc, Zones: p.Geocode.UGC, VTEC: strings.Join(p.Parameters.VTEC, " "),
		Headline: p.Headline, Description: p.Description, Instruction: p.Instruction,
		Sent: p.Sent, Effective: p.Effective, Onset: p.Onset, Expires: p.Expires,
		Ends: cmp.Or(p.Ends, cmp.Or(p.Parameters.EventEndingTime...)), fromAPI: true,
	}
	// The service lists apart the messages that were overdue for renewal, though their hazard may not have ended.
	m.References = append(parseReferences(strings.Join(p.Parameters.ExpiredReferences, " "), p.Sender), p.References...)
	return m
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

package alert

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

// ipawsList is the namespace of the list in which FEMA's alert system, IPAWS, hands out recent alerts.
const ipawsList = "http://gov.fema.ipaws.services/feed"

// isCAP reports whether data starts as a CAP alert does, or as a list or an envelope of them.
func isCAP(data []byte) bool {
	const room = 64 << 10
	if !bytes.HasPrefix(data, []byte("<")) {
		return false
	}
	for d := newDecoder(data[:min(len(data), room)]); ; {
		token, err := d.Token()
		start, _ := token.(xml.StartElement)
		switch name := start.Name; {
		case err != nil, is(name.Local, "html"):
			return false
		case name.Local == "alert" && inCAP(name), name.Local == "EDXLDistribution", name.Space == ipawsList:
			return true
		}
	}
}

func readCAP(in page.Input) (page.Content, error) {
	root, err := parseXML(in.Data, true)
	if err != nil {
		return page.Content{}, fmt.Errorf("the alert is cut short or is not valid CAP: %w", err)
	}
	var content page.Content
	messages, err := root.messages(0)
	switch {
	case err != nil && len(messages) == 0:
		return content, err
	case err != nil:
		content.Unread = []page.Unread{{Part: "some of its alerts", Reason: err.Error()}}
	case len(messages) == 0 && root.XMLName.Local == "EDXLDistribution":
		return content, errors.New("the EDXL envelope holds no CAP alert as XML")
	}
	for _, m := range messages {
		doc := m.Document(in.Dates())
		doc.URL = in.URL
		// An alert's place in a list changes as others come and go, and a watch would take that for an edit.
		if root.XMLName.Local != "alert" && m.ID.Identifier != "" {
			doc.URL += "#" + url.PathEscape(m.ID.Identifier)
		}
		content.Documents = append(content.Documents, doc)
		content.Unread = append(content.Unread, m.UnreadTimes(in.Dates())...)
	}
	distinguish(content.Documents)
	return content, nil
}

// capMessages returns a message for each info block of an alert element.
func capMessages(alert element) ([]Message, error) {
	if alert.text("status") == "" {
		return nil, errors.New("the CAP message has no status, so it cannot be told from a test")
	}
	head, infos := capHead(alert), alert.all("info")
	if len(infos) == 0 {
		infos = []element{{}} // a cancellation need not repeat what it cancels
	}
	return head.withEach(infos), nil
}

// withEach returns a message for each info block. The first speaks for all in what it ends.
func (m Message) withEach(infos []element) []Message {
	messages := make([]Message, len(infos))
	others := m
	others.References = nil
	messages[0] = m.with(infos[0])
	for i := 1; i < len(infos); i++ {
		messages[i] = others.with(infos[i])
	}
	return messages
}

// capHead returns what all of an alert's info blocks share.
func capHead(alert element) Message {
	sender := alert.text("sender")
	return Message{
		ID:         fact.AlertID{Sender: sender, Identifier: alert.text("identifier")},
		References: parseReferences(alert.text("references"), sender),
		Status:     alert.text("status"),
		Type:       cmp.Or(alert.text("msgType"), alert.text("message_type")), // the second is MeteoAlarm's
		Sent:       alert.text("sent"),
	}
}

// with adds the fields of an info block. Those of an area may stand in the block itself, as they do in feeds.
func (m Message) with(info element) Message {
	parameter := func(name string) string { return strings.Join(info.values("parameter", name), " ") }
	var areas []string
	for _, area := range append(info.all("area"), info) {
		areas = append(areas, area.texts("areaDesc")...)
		m.Zones = append(m.Zones, area.values("geocode", "UGC")...)
	}
	m.Areas = strings.Join(areas, "; ")
	m.Sender, m.Language = cmp.Or(info.text("senderName"), m.ID.Sender), info.text("language")
	m.Event, m.Severity, m.Responses = info.text("event"), info.text("severity"), info.texts("responseType")
	m.Headline, m.Instruction = info.text("headline"), info.text("instruction")
	// An alert to mobile phones may have its text nowhere else.
	m.Description = cmp.Or(info.text("description"), parameter("CMAMlongtext"), parameter("CMAMtext"))
	m.Effective, m.Onset, m.Expires = info.text("effective"), info.text("onset"), info.text("expires")
	m.Ends, m.VTEC = cmp.Or(info.values("parameter", "eventEndingTime")...), parameter("VTEC")
	m.References = append(m.References, parseReferences(parameter("expiredReferences"), m.ID.Sender)...)
	return m
}

package alert

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"factflow/internal/source/page"
	"factflow/internal/text/date"
	"factflow/internal/text/vtec"
)

// period is when an alert holds. Any of its times may be zero.
type period struct {
	// from and until are the hazard's, as far as the message states them.
	from, until time.Time
	// expires is when the message stops being evidence of the present: when the hazard ends or, if it has no
	// stated end, when the message is due for renewal.
	expires time.Time
}

var openEnded = regexp.MustCompile(`(?i)until\s+further\s+notice`)

func (m Message) period(dates date.Parser) period {
	at := func(text string) time.Time {
		when, _ := dates.Parse(text) // UnreadTimes reports what cannot be read
		return when.Issued
	}
	expires := at(m.Expires)
	p := period{from: at(cmp.Or(m.Onset, m.Effective)), until: at(m.Ends)}
	if p.until.IsZero() {
		p.until = m.trackedEnd().In(expires.Location())
	}
	if p.until.IsZero() && !m.isRenewed() {
		p.until = expires
	}
	p.expires = expires
	if !p.until.IsZero() {
		p.expires = p.until
	}
	if p.until.Before(p.from) {
		p.until = time.Time{} // a watch can be due for renewal before its hazard begins
	}
	return p
}

// UnreadTimes names the times at which the message starts or ends that are given and cannot be read.
func (m Message) UnreadTimes(dates date.Parser) (unread []page.Unread) {
	if m.unreal() != "" {
		return nil
	}
	dates.Near, _ = dates.Parse(cmp.Or(m.Sent, m.Effective))
	for _, field := range [][2]string{{"sent", m.Sent}, {"expires", m.Expires}, {"ends", m.Ends}} {
		name, text := field[0], strings.TrimSpace(field[1])
		when, _ := dates.Parse(text)
		if text == "" || !when.Issued.IsZero() || name == "sent" && when.Date != "" {
			continue
		}
		unread = append(unread, page.Unread{
			Part:   fmt.Sprintf("the field %q%s", name, prefixed(" of the alert ", oneLine(m.ID.Identifier))),
			Reason: fmt.Sprintf("%.60q is not a moment such as 2025-03-10T19:15:00-05:00, so the alert is read without it", text),
		})
	}
	return unread
}

// trackedEnd returns the end, if any, that the tracking code gives to a hazard which goes on.
func (m Message) trackedEnd() time.Time {
	for _, code := range vtec.Find(m.VTEC) {
		if code.Over == "" {
			return code.End
		}
	}
	return time.Time{}
}

// isRenewed reports whether Expires tells only when the next message is due, as it does at the weather service.
func (m Message) isRenewed() bool {
	fromService := m.fromAPI || m.VTEC != "" || strings.HasPrefix(m.Sender, "NWS") || is(m.ID.Sender, "w-nws.webmaster@noaa.gov")
	return fromService || openEnded.MatchString(m.Headline+" "+m.Description+" "+m.Instruction)
}

package feed

import (
	"regexp"
	"slices"
	"time"

	"github.com/mmcdole/gofeed"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// whenSaid returns the time of an entry's text as the feed has it now, which is that of its last update.
// rebuilt says that the feed's updates tell nothing.
func whenSaid(item *gofeed.Item, rebuilt bool, dates date.Parser) fact.When {
	when := timeOf(item.Published, item.PublishedParsed, dates)
	updated := timeOf(item.Updated, item.UpdatedParsed, dates)
	if when.Date == "" || !rebuilt && updated.Compare(when) > 0 {
		when = updated
	}
	return withStamp(when, item.Description+item.Content, dates)
}

// isRebuilt reports whether several entries all have the same time of update, which is then when the feed was written out.
func isRebuilt(items []*gofeed.Item) bool {
	return len(items) > 1 && !slices.ContainsFunc(items, func(item *gofeed.Item) bool { return item.Updated != items[0].Updated })
}

// timeOf prefers the time as it is written, since the parser moves every time to UTC.
func timeOf(written string, parsed *time.Time, dates date.Parser) fact.When {
	when, _ := dates.Parse(written) // the parser knows further forms
	if when.Date == "" && parsed != nil {
		return fact.When{Date: fact.DateOf(*parsed)}
	}
	// A feed must give a time, so a publisher that knows only the day writes midnight.
	if when.Issued.Format(time.TimeOnly) == "00:00:00" {
		return fact.When{Date: when.Date}
	}
	return when
}

// productStamp is the line that dates a weather product, as "500 PM EDT Mon Aug 24 2020".
var productStamp = regexp.MustCompile(
	`(?im)(?:^|>|Issued at) *(\d{3,4} (?:[AP]M )?[A-Z]{3,4} (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z]{3} +\d\d? \d{4})\b`)

// withStamp returns the time at the head of a weather product, which is on the local clock where the feed's is in UTC.
// A stamp that is hours from the feed's time is that of another product, which the entry only quotes.
func withStamp(when fact.When, body string, dates date.Parser) fact.When {
	const head, near = 1000, 3 * time.Hour
	m := productStamp.FindStringSubmatch(body[:min(len(body), head)])
	if m == nil {
		return when
	}
	stamp, err := dates.Parse(m[1])
	if err != nil || stamp.Issued.IsZero() || !when.Issued.IsZero() && stamp.Issued.Sub(when.Issued).Abs() > near {
		return when
	}
	// Products go out some minutes ahead of their stamp, and a check in between has to see them.
	if !when.Issued.IsZero() && when.Issued.Before(stamp.Issued) {
		return fact.At(when.Issued.In(stamp.Issued.Location()))
	}
	return stamp
}

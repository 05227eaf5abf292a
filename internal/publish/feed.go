package publish

import (
	"cmp"
	"encoding/xml"
	"time"

	"github.com/google/uuid"
)

// The elements of Atom (RFC 4287) that the feed has. All of its texts have the default type, which is plain text.
type (
	atomFeed struct {
		XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		Language string      `xml:"xml:lang,attr"`
		Mark     string      `xml:",comment"`
		ID       string      `xml:"id"`
		Title    string      `xml:"title"`
		Subtitle string      `xml:"subtitle"`
		Updated  string      `xml:"updated"`
		Author   string      `xml:"author>name"`
		Links    []atomLink  `xml:"link"`
		Entries  []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID        string      `xml:"id"`
		Title     string      `xml:"title"`
		Published string      `xml:"published"`
		Updated   string      `xml:"updated"`
		Links     []atomLink  `xml:"link"`
		Content   atomContent `xml:"content"`
	}
	atomContent struct {
		Type     string `xml:"type,attr"`
		Language string `xml:"xml:lang,attr"`
		Text     string `xml:",chardata"`
	}
	atomLink struct {
		Rel   string `xml:"rel,attr"`
		Href  string `xml:"href,attr"`
		Title string `xml:"title,attr,omitempty"`
	}
)

// feed has an entry for every item. An entry keeps its id, so that a reader replaces an answer with its withdrawal or its successor.
func (e edition) feed() ([]byte, error) {
	items, updated := e.site.pages(), cmp.Or(e.site.Checked, time.Unix(0, 0))
	if len(items) > 0 {
		updated = items[0].Updated
	}
	feed := atomFeed{
		Language: e.Labels.Code, Mark: mark, ID: e.id(feedName), Title: e.Title(), Subtitle: e.Labels.Intro,
		Updated: e.moment(updated).ISO, Author: e.author(),
		Links: []atomLink{{Rel: "self", Href: e.link(feedName)}, {Rel: "alternate", Href: e.link(IndexName)}},
	}
	for _, item := range items {
		feed.Entries = append(feed.Entries, e.entry(e.card(item)))
	}
	body, err := xml.MarshalIndent(feed, "", " ")
	return append([]byte(xml.Header), body...), err
}

func (e edition) entry(c card) atomEntry {
	entry := atomEntry{
		ID: e.id(c.Page), Title: c.Headline(), Published: e.moment(c.Published).ISO, Updated: c.Time.ISO,
		Links:   []atomLink{{Rel: "alternate", Href: e.link(c.Page)}},
		Content: atomContent{Type: "text", Language: c.Answer.Language, Text: c.Answer.Words},
	}
	for _, source := range c.Sources {
		entry.Links = append(entry.Links, atomLink{Rel: "via", Href: source.URL, Title: source.Title})
	}
	return entry
}

// id names one of the edition's files for good, wherever the site is served.
func (e edition) id(file string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("factflow:"+e.site.watchID+"/"+e.Labels.Folder+file)).URN()
}

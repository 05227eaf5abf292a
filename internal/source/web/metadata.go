package web

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// metadata is what a page tells programs of its time and kind.
type metadata struct {
	published, modified fact.When
	// types are those of schema.org, with a space between them.
	types string
}

func metadataOf(doc *goquery.Document, dates date.Parser) metadata {
	var published, modified, types []string
	for _, thing := range linkedData(doc) {
		published, modified = appendText(published, thing["datePublished"]), appendText(modified, thing["dateModified"])
		types = appendText(types, thing["@type"])
	}
	// Several times in one place are those of a list of other pages.
	first := func(places ...[]string) (when fact.When) {
		for _, values := range places {
			when = cmp.Or(when, agreed(values, dates))
		}
		return when
	}
	return metadata{
		published: first(
			tagged(doc, "article:published_time"), tagged(doc, "og:article:published_time", "og:published_time"),
			published, marked(doc, "[itemprop~=datePublished], time[pubdate], time.published"),
			tagged(doc, "dcterms.issued", "dc.date.issued"), tagged(doc, "dcterms.created", "dc.date.created"),
			tagged(doc, "citation_publication_date", "pubdate", "publish-date", "publishdate", "publish_date", "datePublished",
				"parsely-pub-date", "govuk:first-published-at"),
			tagged(doc, "dc.date", "dcterms.date", "date")),
		modified: first(
			tagged(doc, "article:modified_time"), modified, marked(doc, "[itemprop~=dateModified], time.updated"),
			tagged(doc, "og:updated_time"), tagged(doc, "dcterms.modified", "dc.date.modified"),
			tagged(doc, "last-modified", "dateModified", "revised", "govuk:public-updated-at")),
		types: strings.Join(types, " "),
	}
}

// agreed returns the time of values that are all of one day, or else the zero When.
func agreed(values []string, dates date.Parser) fact.When {
	var found fact.When
	for _, value := range values {
		when := hiddenTime(value, dates)
		if when.Date != "" && found.Date != "" && when.Date != found.Date && !when.Issued.Equal(found.Issued) {
			return fact.When{}
		}
		found = latest(found, when)
	}
	return found
}

func tagged(doc *goquery.Document, names ...string) []string { return []string{meta(doc, names...)} }

// marked passes over the times of other pages that are shown beside this one.
func marked(doc *goquery.Document, selector string) []string {
	var values []string
	for _, n := range doc.Find(selector).Nodes {
		if closest(n, isBesideContent) == nil {
			values = append(values, cmp.Or(attribute(n, "datetime"), attribute(n, "content")))
		}
	}
	return values
}

var pageType = regexp.MustCompile(`Article|Posting|Page|Report|Release|Announcement`)

// linkedData returns the things in a page's JSON-LD that stand for the page itself, and not for an image or a comment on it.
func linkedData(doc *goquery.Document) []map[string]any {
	var things []map[string]any
	var collect func(any)
	collect = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				collect(item)
			}
		case map[string]any:
			types := appendText(nil, value["@type"])
			if len(types) == 0 || slices.ContainsFunc(types, pageType.MatchString) {
				things = append(things, value)
			}
			collect(value["@graph"])
			collect(value["mainEntity"])
		}
	}
	for _, script := range doc.Find(`script[type="application/ld+json"]`).EachIter() {
		var value any
		// Templates often leave a line break in a string. Data that is still not JSON tells nothing.
		_ = json.Unmarshal([]byte(collapse(script.Text())), &value)
		collect(value)
	}
	return things
}

// appendText appends a JSON value that is a string, or the strings in one that is a list.
func appendText(texts []string, value any) []string {
	switch value := value.(type) {
	case string:
		texts = append(texts, value)
	case []any:
		for _, item := range value {
			texts = appendText(texts, item)
		}
	}
	return texts
}

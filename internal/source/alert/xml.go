package alert

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	// mostTags is about twenty times what all of a nation's alerts have.
	mostTags = 2_000_000
	// mostEscapes is how many times over an alert may be packed as the text of another element.
	mostEscapes = 2
)

// element is any XML element. Publishers wrap CAP in so many ways that it is searched for in a tree.
type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func newDecoder(data []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = charset.NewReaderLabel
	d.Entity = xml.HTMLEntity
	return d
}

// parseXML returns the first element of data. Unless it is strict, it forgives what feeds commonly get wrong.
func parseXML(data []byte, strict bool) (element, error) {
	if bytes.Count(data, []byte("<")) > mostTags {
		return element{}, fmt.Errorf("it has more than %d tags", mostTags)
	}
	d := newDecoder(data)
	d.Strict = strict
	var root element
	err := d.Decode(&root)
	return root, err
}

// all returns the children that have the name.
func (e element) all(name string) []element {
	var found []element
	for _, child := range e.Children {
		if strings.EqualFold(child.XMLName.Local, name) {
			found = append(found, child)
		}
	}
	return found
}

// texts returns the text of each child that has the name.
func (e element) texts(name string) []string {
	var found []string
	for _, child := range e.all(name) {
		found = append(found, strings.TrimSpace(child.Text))
	}
	return found
}

// text returns the first text that a child with the name has.
func (e element) text(name string) string { return cmp.Or(e.texts(name)...) }

// values returns what the children of a kind, "parameter" or "geocode", give for a name. Older feeds have several pairs in one child.
func (e element) values(kind, name string) []string {
	var found []string
	for _, pairs := range e.all(kind) {
		values := pairs.texts("value")
		for i, valueName := range pairs.texts("valueName") {
			if is(valueName, name) && i < len(values) {
				found = append(found, values[i])
			}
		}
	}
	return found
}

// inCAP reports whether a name is in CAP's namespace, or has its usual prefix without declaring it.
func inCAP(name xml.Name) bool {
	return strings.Contains(name.Space, ":emergency:cap:") || name.Space == "cap"
}

var escapedStart = regexp.MustCompile(`(<|&lt;)(?:\w+:)?(?:alert|EDXLDistribution)(?:[\s>]|&gt;)`)

// unescaped returns the XML that stands in the element as text, from its first alert on, or "".
func (e element) unescaped() string {
	if !strings.Contains(e.Text, "status") {
		return ""
	}
	at := escapedStart.FindStringSubmatchIndex(e.Text)
	switch {
	case at == nil:
		return ""
	case e.Text[at[2]] == '&':
		return html.UnescapeString(e.Text[at[0]:])
	}
	return e.Text[at[0]:]
}

// messages returns the alerts in and under the element. escapes counts the times that it has been unpacked from text.
func (e element) messages(escapes int) ([]Message, error) {
	if e.XMLName.Local == "alert" && (inCAP(e.XMLName) || e.text("status") != "" && e.text("msgType") != "") {
		return capMessages(e)
	}
	if text := e.unescaped(); text != "" {
		if escapes == mostEscapes {
			return nil, fmt.Errorf("an alert is escaped more than %d times over", mostEscapes)
		}
		inner, err := parseXML([]byte("<text>"+text+"</text>"), false)
		if err != nil {
			return nil, fmt.Errorf("the alert is cut short or is not valid CAP: %w", err)
		}
		return inner.messages(escapes + 1)
	}

	var found []Message
	var firstErr error
	for _, child := range e.Children {
		messages, err := child.messages(escapes)
		found, firstErr = append(found, messages...), cmp.Or(firstErr, err)
	}
	// An EDXL envelope's status holds for all that it carries.
	if status := e.text("distributionStatus"); status != "" && !is(status, "Actual") {
		for i := range found {
			found[i].Status = status
		}
	}
	return found, firstErr
}

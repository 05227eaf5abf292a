package alert

import (
	"bytes"
	"regexp"
	"slices"
)

// Entry is what one entry of a feed has of CAP.
type Entry struct {
	// Messages are the alerts that the entry holds whole, or else the one that its own CAP fields describe.
	Messages []Message
	// Embedded says that they are held whole.
	Embedded bool
	// Expires is the entry's CAP field of that name, which some feeds put on entries that are no alerts.
	Expires string
	// Err says that an alert in the entry cannot be read.
	Err error
}

var capSign = regexp.MustCompile(`:emergency:cap:|<cap:|msgType`)

// InFeed returns what each entry of an RSS or Atom feed has of CAP, in order, or nil if the feed has no sign of it.
// The parser of feeds keeps neither namespaces nor the escapes inside embedded XML, so the feed is read once more.
func InFeed(data []byte) ([]Entry, error) {
	if !capSign.Match(data) {
		return nil, nil
	}
	isForbidden := func(b byte) bool { return b < ' ' && b != '\t' && b != '\n' && b != '\r' }
	root, err := parseXML(slices.DeleteFunc(bytes.Clone(data), isForbidden), false)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, list := range append(root.all("channel"), root) {
		for _, item := range append(list.all("entry"), list.all("item")...) {
			entries = append(entries, entryOf(item))
		}
	}
	return entries, nil
}

func entryOf(item element) Entry {
	var fields element
	for _, child := range item.Children {
		if inCAP(child.XMLName) {
			fields.Children = append(fields.Children, child)
		}
	}
	entry := Entry{Expires: fields.text("expires")}
	entry.Messages, entry.Err = item.messages(0)
	entry.Embedded = len(entry.Messages) > 0 || entry.Err != nil
	if entry.Embedded {
		return entry
	}

	infos := fields.all("info")
	if len(infos) == 0 {
		infos = []element{fields}
	}
	isBlank := func(m Message) bool { return m.Event == "" && m.Status == "" && m.Type == "" }
	entry.Messages = slices.DeleteFunc(capHead(fields).withEach(infos), isBlank)
	return entry
}

package source

import "factflow/internal/fact"

// inPlaceOf returns what stands for a feed's entry once its link has been followed to the snapshot, which holds doc.
// That is doc, with what only the entry tells.
func (s Snapshot) inPlaceOf(entry, doc fact.Document) fact.Document {
	if doc.Banner { // it is the site's, and no part of the entry
		return doc
	}
	if doc.Date == "" || doc.Issued.IsZero() && doc.Date == s.EntryDate {
		doc.Date, doc.Issued = s.EntryDate, s.EntryIssued
	}
	switch {
	case doc.Alert.Kind != "", entry.Alert.Kind == "":
	case entry.Alert.Kind == fact.Warning:
		doc.Alert, doc.Expires = entry.Alert, entry.Expires
	default:
		return entry // the page of a drill, or of a warning that was withdrawn, reads like a warning
	}
	return doc
}

package alert

import (
	"strings"
	"time"

	"factflow/internal/fact"
)

// Endings remembers which messages have been cancelled or replaced, by their identifiers.
type Endings map[string][]ending

type ending struct {
	// sender is that of the message which ends.
	sender string
	// at is zero if the ending message tells no time.
	at time.Time
	// reused says that the ending message has the very identifier that it names, as some senders' updates do.
	reused bool
}

// Add notes what the documents end, and which of them are known to have ended.
func (e Endings) Add(docs []fact.Document) {
	for _, doc := range docs {
		own := doc.Alert.ID
		for _, id := range doc.Alert.Ends {
			reused := id.Identifier == own.Identifier && sameSender(id.Sender, own.Sender)
			e[id.Identifier] = append(e[id.Identifier], ending{sender: id.Sender, at: doc.Issued, reused: reused})
		}
		if !doc.Alert.Ended.IsZero() {
			// The message that ended this one may be gone, and with it the knowledge whether it reused the identifier.
			reused := doc.Alert.Ended.After(doc.Issued)
			e[own.Identifier] = append(e[own.Identifier], ending{sender: own.Sender, at: doc.Alert.Ended, reused: reused})
		}
	}
}

// Apply lets each alert expire at the moment of the first message that ended it. As of an earlier moment it is still in force.
func (e Endings) Apply(docs []fact.Document) {
	for i := range docs {
		doc := &docs[i]
		if doc.Alert.ID.Identifier == "" {
			continue
		}
		for _, end := range e[doc.Alert.ID.Identifier] {
			if end.at.IsZero() {
				end.at = doc.Issued
			}
			isLater := end.at.After(doc.Issued) || end.at.Equal(doc.Issued) && !end.reused
			if isLater && sameSender(end.sender, doc.Alert.ID.Sender) {
				doc.Alert.Ended = earliest(doc.Alert.Ended, end.at)
				doc.Expires = earliest(doc.Expires, end.at)
			}
		}
	}
}

// sameSender takes a sender that is not told for any.
func sameSender(a, b string) bool { return a == "" || b == "" || strings.EqualFold(a, b) }

// earliest takes the zero time for "never".
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// parseReferences reads CAP's list of earlier messages: "sender,identifier,sent" for each, with white space between them.
// An identifier that stands alone is one of the given sender's.
func parseReferences(list, sender string) []fact.AlertID {
	var ids []fact.AlertID
	for reference := range strings.FieldsSeq(strings.ReplaceAll(oneLine(list), ", ", ",")) {
		parts := strings.Split(reference, ",")
		if len(parts) == 1 {
			parts = []string{sender, reference}
		}
		ids = append(ids, fact.AlertID{Sender: parts[0], Identifier: parts[1]})
	}
	return ids
}

package fact

import "time"

// Alert ties a document to the other messages about the same public alert. It is zero for any other document.
type Alert struct {
	Kind AlertKind `json:"kind"`
	ID   AlertID   `json:"id,omitzero"`
	// Ends are the earlier messages that this one cancels or replaces.
	Ends []AlertID `json:"ends,omitempty"`
	// Ended is when a later message cancelled or replaced this one.
	Ended time.Time `json:"ended,omitzero"`
}

// AlertKind is what a message means for the public.
type AlertKind string

// The kinds of alert.
const (
	Warning AlertKind = "warning"
	// AllClear is a cancellation, or any other message that announces an alert's end.
	AllClear AlertKind = "all-clear"
	// Drill is a test, an exercise, a draft or a system's message.
	Drill AlertKind = "drill"
)

// AlertID names a message. An identifier is unique only among one sender's messages, and many feeds leave the sender out.
type AlertID struct {
	Sender     string `json:"sender,omitempty"`
	Identifier string `json:"identifier,omitempty"`
}

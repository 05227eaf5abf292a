package fact

import (
	"sort"
	"time"
)

// Verdict is the answer to a claim.
type Verdict string

// The verdicts.
const (
	Supported     Verdict = "supported"
	Refuted       Verdict = "refuted"
	Outdated      Verdict = "outdated"
	Conflicting   Verdict = "conflicting"
	NotEnoughInfo Verdict = "not_enough_info"
	Unchecked     Verdict = "unchecked"
	// Answered is for an open question, such as "When does curfew start?". The first evidence answers it.
	Answered Verdict = "answered"
)

// Verdicts lists every verdict, in the order that summaries use.
func Verdicts() []Verdict {
	return []Verdict{Supported, Refuted, Outdated, Conflicting, Answered, NotEnoughInfo, Unchecked}
}

// Stance is what one piece of evidence says of a claim.
type Stance string

// The stances.
const (
	Supports Stance = "supports"
	Refutes  Stance = "refutes"
	Neutral  Stance = "neutral"
)

// MaxEvidence is the most sentences that are judged and shown for a claim.
const MaxEvidence = 5

// Evidence is a quotation: Text is exactly the bytes of Span in the text whose digest is Document.
type Evidence struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Date  Date   `json:"date"`
	// Issued is the moment, if the source gives a time. FirstSeen is when a watch found it, if that was after its first tick.
	Issued    time.Time `json:"issued,omitzero"`
	FirstSeen time.Time `json:"first_seen,omitzero"`
	// Before is as in When.
	Before time.Time `json:"before,omitzero"`
	Text   string    `json:"text"`
	Span
	// Statement is a table's row laid out with its column names, where Text has it as markup.
	Statement string `json:"statement,omitempty"`
	// Sheet and Row lead to the row of a table.
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
	// Page is the page of a PDF, counted from 1.
	Page      int       `json:"page,omitempty"`
	Document  string    `json:"document"`
	Snapshot  string    `json:"snapshot"`
	FetchedAt time.Time `json:"fetched_at"`
	Provenance
	Stance Stance `json:"stance"`
	// Score is the probability of Stance.
	Score float64 `json:"score"`
	// Expires and Notice are the document's.
	Expires time.Time `json:"expires,omitzero"`
	Notice  string    `json:"notice,omitempty"`
	// TranslationOf is the URL of the original, if Text is a translation. The times are then the original's.
	TranslationOf string `json:"translation_of,omitempty"`
	// Replaced says that the page has since been edited, and no longer says this.
	Replaced bool `json:"replaced,omitempty"`
	// Banner is the document's.
	Banner bool `json:"banner,omitempty"`
	// Later marks a statement about the same matter that is later than the deciding one. It is always shown, whatever its stance.
	Later bool `json:"later,omitempty"`
	// New marks, in a watch's timeline, what the sources had not said before that moment.
	New bool `json:"new,omitempty"`
}

// When returns the time at which the evidence was said.
func (e Evidence) When() When {
	return When{Date: e.Date, Issued: e.Issued, Before: e.Before, Seen: e.FirstSeen, Banner: e.Banner}
}

// Quote returns a span of the document as evidence, with all that the document itself knows. The span lies in, or
// answers, the sentence with the given index.
func (d *Document) Quote(sentence int, span Span) Evidence {
	when := d.WhenSaid(sentence)
	entry := d.EntryAt(span.Start)
	e := Evidence{
		URL: d.URL, Title: d.Title, Date: when.Date, Issued: when.Issued, Before: when.Before, FirstSeen: when.Seen,
		Text: span.In(d.Text), Span: span, Statement: entry.Statement,
		Sheet: d.Sheet, Row: entry.Row, Page: sort.SearchInts(d.Pages, span.Start+1),
		Snapshot: d.Snapshot, Expires: d.ExpiryOf(sentence), Notice: d.Notice, Replaced: d.Replaced, Banner: d.Banner,
	}
	if original := d.OriginalOf(sentence); original != nil {
		e.TranslationOf = original.URL
	}
	return e
}

// Result is the verdict on one claim, as `check --json` prints it.
type Result struct {
	ID         string  `json:"id"`
	Claim      string  `json:"claim"`
	Verdict    Verdict `json:"verdict"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
	Run        string  `json:"run"`
	AsOf       Date    `json:"as_of"`
	// AsOfTime is the moment on that day, if the claim was checked as of one.
	AsOfTime      time.Time `json:"as_of_time,omitzero"`
	Stale         bool      `json:"stale"`
	SourcesFailed int       `json:"sources_failed"`
	// StaleSince is when the oldest copy that stands in for a page was last known to be good, and
	// StaleSeconds how long ago that was.
	StaleSince   time.Time `json:"stale_since,omitzero"`
	StaleSeconds int       `json:"stale_seconds,omitempty"`
	// Evidence has the deciding piece first.
	Evidence []Evidence `json:"evidence"`
	// Parts is set for a compound claim.
	Parts []PartResult `json:"parts,omitempty"`
	// Uncalibrated says that Confidence was not fitted to the verifier that was used.
	Uncalibrated bool `json:"uncalibrated,omitempty"`
	// Judge is the language model that read the claim, if one did. JudgeFault says why the built-in verifier stood in for it.
	Judge      string `json:"judge,omitempty"`
	JudgeFault string `json:"judge_fault,omitempty"`
	// Columns are the claim's.
	Columns []Column `json:"columns,omitempty"`
	// Ruling is a person's review of the same claim, in these words or in others. Verdict stays the model's.
	Ruling *Ruling `json:"ruling,omitempty"`
	// Group is set on every result of a check in which some claims repeat one another.
	Group Group `json:"group,omitzero"`
}

// PartResult is the verdict on one statement of a compound claim.
type PartResult struct {
	Claim      string  `json:"claim"`
	Verdict    Verdict `json:"verdict"`
	Confidence float64 `json:"confidence"`
}

package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/check/judge/llm"
	"factflow/internal/store"
	"factflow/storage"
)

// Transcript leads from the digest of each question that a shard had for the language model to its consultation.
type Transcript map[string]storage.Ref

// The formats of what a language model was sent and answered.
const (
	TranscriptFormat   store.Format[Transcript]       = "transcript/1"
	ConsultationFormat store.Format[llm.Consultation] = "consultation/1"
)

// LLMUse is what a run had of its language model.
type LLMUse struct {
	// Transcripts has all that the findings rest on, also if an earlier tick found them.
	Transcripts []storage.Ref `json:"transcripts,omitempty"`
	// Asked counts the statements that went to the model, and Reused those that the store answered.
	Asked  int `json:"asked"`
	Reused int `json:"reused"`
	// Requests and the tokens are those of the statements that were asked.
	Requests         int `json:"requests"`
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	// Faults counts the statements on which it gave nothing usable, and FirstFault says why for one of them.
	Faults     int    `json:"faults,omitempty"`
	FirstFault string `json:"first_fault,omitempty"`
	// Outage is one of the faults that were the server's, if any was.
	Outage string `json:"outage,omitempty"`
}

// Add adds another shard's or statement's use.
func (u *LLMUse) Add(other LLMUse) {
	u.Transcripts = append(u.Transcripts, other.Transcripts...)
	u.Asked += other.Asked
	u.Reused += other.Reused
	u.Requests += other.Requests
	u.PromptTokens += other.PromptTokens
	u.CompletionTokens += other.CompletionTokens
	u.Faults += other.Faults
	u.FirstFault = cmp.Or(u.FirstFault, other.FirstFault)
	u.Outage = cmp.Or(u.Outage, other.Outage)
}

// Consultations merges the transcripts.
func (u LLMUse) Consultations(ctx context.Context, s storage.Store) (Transcript, error) {
	all := Transcript{}
	for _, ref := range u.Transcripts {
		transcript, err := TranscriptFormat.Get(ctx, s, ref)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, transcript)
	}
	return all, nil
}

// Refs lists the consultations in a fixed order.
func (t Transcript) Refs() (refs []storage.Ref) {
	for _, digest := range slices.Sorted(maps.Keys(t)) {
		refs = append(refs, t[digest])
	}
	return refs
}

// LLMSummary says what the run asked of its language model and what that cost. It is empty for a run without one.
func (m Manifest) LLMSummary() string {
	if m.LLM == (llm.Choice{}) {
		return ""
	}
	u := m.LLMUse
	summary := fmt.Sprintf("The language model %s was asked about %s, in %s of %s prompt and %s completion tokens; %d came from the store.",
		m.LLM.Model, english.Plural(u.Asked, "statement", ""), english.Plural(u.Requests, "request", ""),
		humanize.Comma(int64(u.PromptTokens)), humanize.Comma(int64(u.CompletionTokens)), u.Reused)
	if u.Faults > 0 {
		summary += fmt.Sprintf(" It gave no usable answer on %s: %s.", english.Plural(u.Faults, "statement", ""), u.FirstFault)
	}
	return summary
}

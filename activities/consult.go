package activities

import (
	"context"
	"fmt"
	"sync"

	"factflow/internal/check"
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/storage"
)

// consultStage is keyed by the server, the model and the question. A fault that would recur is kept for one revision of a
// watch, whose ticks would else repeat it for ever. Any other run asks again, since the server may have been set up anew.
const consultStage store.Stage = "consult/1"

// ConsultInput is the input of Consult.
type ConsultInput struct {
	Shard
	// Passages is the output of the activity of that name.
	Passages storage.Ref `json:"passages"`
	Run      string      `json:"run"`
	LLM      llm.Choice  `json:"llm"`
	// Findings, if set, is the output of Judge. What it makes sure enough under Decision is kept, and not asked.
	Findings storage.Ref  `json:"findings,omitzero"`
	Decision run.Decision `json:"decision,omitzero"`
	// Replays is the run whose consultations stand in for the model, if this one reproduces it.
	Replays string `json:"replays,omitempty"`
	// WatchID and Revision are those of a tick.
	WatchID  string `json:"watch_id,omitempty"`
	Revision int    `json:"revision,omitempty"`
}

// ConsultOutput is the output of Consult.
type ConsultOutput struct {
	Findings storage.Ref `json:"findings"`
	Use      run.LLMUse  `json:"use"`
}

// Consult returns the findings of the run's language model. It only waits for a server, so it holds no slot of the device.
// A statement on which the model fails keeps the stances that it has from Judge, if any, and gets the fault.
func (a *CPU) Consult(ctx context.Context, in ConsultInput) (ConsultOutput, error) {
	builtIn, err := getIfAny(ctx, a.Store, run.FindingsFormat, in.Findings)
	if err != nil {
		return ConsultOutput{}, err
	}
	sure, err := a.sureStatements(ctx, in, builtIn)
	if err != nil {
		return ConsultOutput{}, err
	}
	model, err := a.memoLLM(ctx, in)
	if err != nil {
		return ConsultOutput{}, err
	}
	step := stage[[]judge.Passage, judge.Answer]{passagesFormat, run.FindingsFormat, modelCalls}
	ask := func(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
		if sure[s.ID] {
			return builtIn[s.ID], nil
		}
		answer, err := llm.Judge{Consult: model.consult}.Judge(ctx, s, passages)
		if answer.Opinion.Failed() {
			answer.Stances = builtIn[s.ID].Stances
		}
		return answer, err
	}
	findings, err := step.run(ctx, a.Store, in.Shard, in.Passages, ask)
	if err != nil || len(model.transcript) == 0 {
		return ConsultOutput{Findings: findings}, err
	}
	transcript, err := run.TranscriptFormat.Put(ctx, a.Store, model.transcript)
	model.use.Transcripts = []storage.Ref{transcript}
	return ConsultOutput{Findings: findings, Use: model.use}, err
}

// sureStatements returns the ids of those that the built-in verifier has decided surely enough.
func (a *CPU) sureStatements(ctx context.Context, in ConsultInput, builtIn check.ByStatement[judge.Answer]) (map[string]bool, error) {
	if in.Findings.Digest == "" {
		return nil, nil
	}
	rules, err := a.rules(ctx, in.Decision, in.Pipeline)
	if err != nil {
		return nil, err
	}
	claims, err := StatementsFormat.Get(ctx, a.Store, in.Statements)
	if err != nil {
		return nil, err
	}
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return nil, err
	}
	sure := map[string]bool{}
	for _, claim := range claims {
		c, err := in.Pipeline.Case(corpus, claim, builtIn)
		if err != nil {
			return nil, final(err)
		}
		for j, s := range claim.Statements {
			sure[s.ID] = !language.Unsupported(s.Language) && rules.Sure(claim.Claim, c.Parts[j], in.LLM.Below)
		}
	}
	return sure, nil
}

// memoLLM is a language model behind the stage cache. It stores each consultation, and counts them.
type memoLLM struct {
	store   storage.Store
	session *llm.Session
	// server and model tell its answers from another's.
	server, model string
	// watch names the revision of a tick's watch, and is empty for any other run.
	watch string
	// replayed is nil unless the run is a reproduction, which sends nothing.
	replayed run.Transcript

	lock       sync.Mutex
	transcript run.Transcript
	use        run.LLMUse
}

func (a *CPU) memoLLM(ctx context.Context, in ConsultInput) (*memoLLM, error) {
	m := &memoLLM{store: a.Store, session: a.LLM.Session(in.Run, in.LLM.Model), transcript: run.Transcript{}}
	m.server, m.model = a.LLM.URL, in.LLM.Model
	if in.WatchID != "" {
		m.watch = fmt.Sprint(in.WatchID, "/", in.Revision)
	}
	if in.Replays == "" {
		return m, nil
	}
	original, err := run.Load(ctx, a.Store, in.Replays)
	if err != nil {
		return nil, err
	}
	m.replayed, err = a.transcripts.get(storage.Ref{Digest: original.ID}, func() (run.Transcript, error) {
		return original.LLMUse.Consultations(ctx, a.Store)
	})
	return m, err
}

func (m *memoLLM) consult(ctx context.Context, q llm.Question) (llm.Consultation, error) {
	digest := q.Digest()
	known, err := m.recall(ctx, q)
	if err != nil {
		return llm.Consultation{}, err
	}
	if known.Digest != "" {
		c, err := run.ConsultationFormat.Get(ctx, m.store, known)
		m.note(digest, known, c, run.LLMUse{Reused: 1})
		return c, err
	}

	c := llm.Consultation{Model: m.model, Claim: q.Claim, Fault: "the run that is reproduced did not ask it this"}
	if m.replayed == nil {
		c, err = m.session.Consult(ctx, q)
		if err != nil {
			return c, err
		}
	}
	ref, err := run.ConsultationFormat.Put(ctx, m.store, c)
	if err != nil {
		return c, err
	}
	m.note(digest, ref, c, costOf(c))
	made := func() (storage.Ref, error) { return ref, nil }
	switch {
	case c.Fault == "":
		_, err = consultStage.Once(ctx, m.store, m.key(q), made)
	case !c.Outage && m.watch != "" && m.replayed == nil:
		_, err = consultStage.Once(ctx, m.store, m.faultKey(q), made)
	}
	return c, err
}

// recall returns the stored consultation on a question, or the zero Ref. A reproduction knows only those of its original.
func (m *memoLLM) recall(ctx context.Context, q llm.Question) (storage.Ref, error) {
	if m.replayed != nil {
		return m.replayed[q.Digest()], nil
	}
	known, err := consultStage.Find(ctx, m.store, m.key(q))
	if err != nil || known.Digest != "" || m.watch == "" {
		return known, err
	}
	return consultStage.Find(ctx, m.store, m.faultKey(q))
}

func (m *memoLLM) key(q llm.Question) []string { return []string{m.server, m.model, q.Key()} }

func (m *memoLLM) faultKey(q llm.Question) []string { return append([]string{m.watch}, m.key(q)...) }

func costOf(c llm.Consultation) run.LLMUse {
	use := run.LLMUse{Asked: 1, Requests: len(c.Exchanges)}
	for _, exchange := range c.Exchanges {
		use.PromptTokens += exchange.PromptTokens
		use.CompletionTokens += exchange.CompletionTokens
	}
	return use
}

func (m *memoLLM) note(digest string, ref storage.Ref, c llm.Consultation, use run.LLMUse) {
	if c.Fault != "" {
		use.Faults, use.FirstFault = 1, c.Fault
	}
	if c.Outage {
		use.Outage = c.Fault
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.transcript[digest] = ref
	m.use.Add(use)
}

// standIn is the built-in verifier of a run with a language model. It reads the statements on which that model has failed,
// or all if consulted is nil, but none in a language that only that model reads.
type standIn struct {
	builtIn   judge.Judge
	consulted check.ByStatement[judge.Answer]
}

// Judge implements judge.Judge.
func (j standIn) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	earlier, asked := j.consulted[s.ID]
	if asked && !earlier.Opinion.Failed() || language.Unsupported(s.Language) {
		return earlier, nil
	}
	answer, err := j.builtIn.Judge(ctx, s, passages)
	answer.Opinion = earlier.Opinion
	return answer, err
}

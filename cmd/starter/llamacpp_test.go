package main

import (
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sashabaranov/go-openai"

	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/testenv/llamacpp"
	"factflow/storage"
)

// A model of this size cannot follow the instructions. So whether its answer or the built-in verifier's stands is left open,
// and what is tested is that a real server takes each request and holds the model to the schema.
func TestACheckThroughARealLlamaServer(t *testing.T) {
	t.Parallel()
	const key, claim = "the-servers-key", "The Elm Street shelter is open."
	u := newUser(t, "FACTFLOW_PRESET=fast", "FACTFLOW_LLM_MODEL=smollm2", "FACTFLOW_LLM_KEY="+key)
	u = u.with("FACTFLOW_LLM_URL="+llamacpp.Start(t, 1024, key), "FACTFLOW_LLM_TIMEOUT=10m", "FACTFLOW_LLM_MAX_REQUESTS=2")
	source := filepath.Join(testenv.Folder(t, map[string]string{"update.txt": claim}), "update.txt")

	p := u.start("", "check", claim, "--source", source, "--verifier", "llm", "--json")
	_ = p.Wait()
	results := p.results()
	if len(results) != 1 {
		t.Fatal(&p.stderr)
	}
	if r := results[0]; r.Judge != "smollm2" && (r.JudgeFault == "" || r.Verdict != fact.Supported) {
		t.Errorf("neither the model nor the built-in verifier decided: %+v", r)
	}
	exchanges := u.exchanges()
	if len(exchanges) != 2 {
		t.Errorf("%d requests were recorded", len(exchanges))
	}
	for _, exchange := range exchanges {
		followsTheSchema(t, exchange)
	}
}

// exchanges returns all that the last run sent to its language model, with the responses.
func (u user) exchanges() (all []llm.Exchange) {
	u.t.Helper()
	s, err := storage.Open(u.t.Context(), filepath.Join(u.home, "store"), storage.S3{})
	if err != nil {
		u.t.Fatal(err)
	}
	transcript, err := u.lastRun().LLMUse.Consultations(u.t.Context(), s)
	if err != nil {
		u.t.Fatal(err)
	}
	for _, ref := range transcript.Refs() {
		c, err := run.ConsultationFormat.Get(u.t.Context(), s, ref)
		if err != nil {
			u.t.Fatal(err)
		}
		all = append(all, c.Exchanges...)
	}
	return all
}

func followsTheSchema(t *testing.T, exchange llm.Exchange) {
	t.Helper()
	if exchange.Status != http.StatusOK {
		t.Fatalf("the server answered %d: %s", exchange.Status, exchange.Response)
	}
	if exchange.PromptTokens == 0 || exchange.CompletionTokens == 0 {
		t.Errorf("no tokens were counted in %s", exchange.Response)
	}
	var response openai.ChatCompletionResponse
	if err := json.Unmarshal([]byte(exchange.Response), &response); err != nil {
		t.Fatal(err)
	}
	content := response.Choices[0].Message.Content
	var fields map[string]any
	if err := json.Unmarshal([]byte(content), &fields); err != nil {
		t.Fatalf("%v in %s", err, content)
	}
	want := []string{"background", "confidence", "open_question", "reason", "refutes", "supports"}
	if !slices.Equal(slices.Sorted(maps.Keys(fields)), want) {
		t.Errorf("the model wrote %s", content)
	}
}

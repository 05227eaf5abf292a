package activities

import (
	"net/http"
	"testing"
	"time"

	"factflow/internal/check/judge/llm"
	"factflow/internal/check/premise"
	"factflow/internal/testenv"
	"factflow/internal/testenv/chatserver"
)

func TestATickAsksAgainOnlyAfterAnOutage(t *testing.T) {
	refuses := func(w http.ResponseWriter, _ chatserver.Request) { chatserver.Complete(w, "", "content_filter") }
	down := func(w http.ResponseWriter, _ chatserver.Request) { w.WriteHeader(http.StatusNotFound) }
	for name, c := range map[string]struct {
		model chatserver.Handler
		watch string
		asked int
	}{
		"an answer":            {chatserver.Script{}.Answer, "W1", 0},
		"a refusal":            {refuses, "W1", 0},
		"an outage":            {down, "W1", 1},
		"a refusal in a check": {refuses, "", 1},
	} {
		server := llm.Server{URL: chatserver.Start(t, c.model).URL, Key: func() string { return "" }, Timeout: time.Minute, MaxRequests: 9}
		cpu := &CPU{Store: testenv.Store(t), LLM: llm.NewClient(server)}
		var asked int
		for _, day := range []string{"Monday 2025-03-10", "Tuesday 2025-03-11"} {
			model, err := cpu.memoLLM(t.Context(), ConsultInput{Run: day, LLM: llm.Choice{Model: "reader"}, WatchID: c.watch})
			if err != nil {
				t.Fatal(err)
			}
			passages := []llm.Passage{{Number: 1, Excerpt: premise.Excerpt{Text: "The shelter has closed."}}}
			if _, err := model.consult(t.Context(), llm.Question{Claim: "The shelter is open.", AsOf: day, Passages: passages}); err != nil {
				t.Fatal(err)
			}
			asked = model.use.Asked
		}
		if asked != c.asked {
			t.Errorf("on the day after %s, %d were asked", name, asked)
		}
	}
}

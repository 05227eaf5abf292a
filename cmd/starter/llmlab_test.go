package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/lab/finetune"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
	"factflow/internal/testenv/chatserver"
)

func TestALanguageModelsAnswersAreCalibratedAndLearnt(t *testing.T) {
	t.Parallel()
	// The model supports every claim with high certainty, and the labels say that a third of them are untrue.
	script, update, table := chatserver.Script{}, "", "claim,verdict\n"
	for i, town := range strings.Fields("Alton Bath Cairo Dover Elgin Flora") {
		claim, said := town+" has a shelter.", town+" opened its gym as a shelter."
		script[claim] = chatserver.Reading{Supports: []string{said}}
		update += "## " + town + "\n\n" + said + "\n\n"
		table += fmt.Sprintf("%s,%s\n", claim, []string{"supported", "supported", "refuted"}[i%3])
	}
	const unlabelled = "People can stay in Alton."
	script[unlabelled] = script["Alton has a shelter."]
	dir := testenv.Folder(t, map[string]string{"update.md": update, "claims.csv": table})
	source, layer := filepath.Join(dir, "update.md"), filepath.Join(dir, "layer.json")
	server := chatserver.Start(t, script.Answer)
	u := newTrainee(t).with("FACTFLOW_PRESET=fast", "FACTFLOW_LLM_URL="+server.URL, "FACTFLOW_LLM_MODEL=reader")

	u.run(0, "eval", "claims", filepath.Join(dir, "claims.csv"), "--corpus", source, "--verifier", "llm")
	evaluation := u.lastRun().ID
	u.run(0, "calibrate", evaluation, "--out", layer)
	check := []string{"check", unlabelled, "--source", source, "--verifier", "llm", "--decision-layer", layer, "--json"}
	fitted := u.run(0, check...).results()[0]
	other := u.with("FACTFLOW_LLM_MODEL=other").run(0, check...).results()[0]
	if fitted.Uncalibrated || !other.Uncalibrated {
		t.Errorf("uncalibrated: %v for the model that was fitted, and %v for another", fitted.Uncalibrated, other.Uncalibrated)
	}
	if fitted.Confidence >= other.Confidence {
		t.Errorf("the model's mistakes took its confidence from %v to %v", other.Confidence, fitted.Confidence)
	}

	runs := evaluation + "," + fitted.Run
	p := u.run(0, "train", "verifier", "--judged", runs, "--base", hub.DefaultReranker, "--name", "pupil", "--max-steps", "1", "--json")
	o := printed[finetune.Outcome](p.says("model-labelled"))[0]
	if in := o.Inputs[0]; in.Name != "judged pairs" || in.Claims < len(script) {
		t.Errorf("it learnt from %+v, want a pair at least for each of %d statements", in, len(script))
	}
	u.run(exitUsage, "train", "verifier", "--judged", u.lastRun().ID, "--name", "second").says("asked no language model")
}

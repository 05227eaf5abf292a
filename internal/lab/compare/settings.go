package compare

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"factflow/internal/run"
	"factflow/internal/store"
)

// Setting is one that two runs differ in. A value is empty where a run does not have it.
type Setting struct {
	Name string `json:"name"`
	A    string `json:"a"`
	B    string `json:"b"`
}

func changedSettings(a, b run.Manifest) []Setting {
	x, y := settingsOf(a), settingsOf(b)
	all := maps.Clone(x)
	maps.Copy(all, y)
	changed := []Setting{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if x[name] != y[name] {
			changed = append(changed, Setting{name, x[name], y[name]})
		}
	}
	return changed
}

func settingsOf(m run.Manifest) map[string]string {
	var pipelines []string
	for _, trial := range m.Trials {
		pipelines = append(pipelines, trial.Name())
	}
	slices.Sort(pipelines) // their order changes no answer
	var tree map[string]any
	data, _ := json.Marshal(map[string]any{ // all of these came from JSON
		"version": m.Version, "sources": m.Sources, "filter": m.Filter, "follow_links": m.FollowLinks, "as_of": m.AsOfText(),
		"pipeline": m.Pipeline, "head": m.Head.Digest,
		"decision_layer": m.Decision.Layer.Digest, "min_confidence": m.Decision.MinConfidence, "ranks": m.Decision.Ranks,
		"experiment": m.Experiment, "training": m.Training, "base": m.Base.Checkpoint.String(),
		"models": m.UsedModels(), "claims": m.ClaimCount, "documents": m.Documents, "sources_failed": m.SourcesFailed,
		"content": map[string]string{"documents": store.Fingerprint(m.Corpus), "claims": store.Fingerprint(append(m.Claims, m.Tested))},
	})
	_ = json.Unmarshal(data, &tree)
	flat := map[string]string{}
	flatten(flat, "", tree)
	flat["experiment.pipelines"] = strings.Join(pipelines, " ")
	if m.LLM.Model != "" {
		flat["llm.model"], flat["llm.below"] = m.LLM.Model, fmt.Sprint(m.LLM.Below)
	}
	for _, w := range m.Work {
		flat["ran."+w.Stage] = fmt.Sprintf("%s on %s", w.Precision, w.Device)
	}
	return flat
}

func flatten(into map[string]string, path string, value any) {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for key, child := range v {
			if key != "files" { // a checkpoint's revision stands for them
				flatten(into, strings.TrimPrefix(path+"."+key, "."), child)
			}
		}
	default:
		into[path] = fmt.Sprint(v)
	}
}

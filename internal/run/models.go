package run

import (
	"slices"

	"factflow/internal/check"
	"factflow/internal/model"
	"factflow/internal/model/graph"
)

// Models are a run's models. Those that it does not need are zero.
type Models struct {
	Embed   model.Spec `json:"embed,omitzero"`
	Rerank  model.Spec `json:"rerank,omitzero"`
	Extract model.Spec `json:"extract,omitzero"`
	Verify  model.Spec `json:"verify,omitzero"`
	// Second reads the pairs of which Verify is unsure.
	Second model.Spec `json:"second,omitzero"`
	// RerankMultilingual and VerifyMultilingual stand by for what is not in English. Without them, Rerank and Verify read that too.
	RerankMultilingual model.Spec `json:"rerank_multilingual,omitzero"`
	VerifyMultilingual model.Spec `json:"verify_multilingual,omitzero"`
	// Encode embeds claims and evidence for DisC.
	Encode model.Spec `json:"encode,omitzero"`
	// Supported and Refuted write claims with those labels.
	Supported model.Spec `json:"supported,omitzero"`
	Refuted   model.Spec `json:"refuted,omitzero"`
}

// Job is what a run needs one of its models for.
type Job struct {
	// Stage names the work that the model does, such as "embed" or "verify".
	Stage string
	Spec  *model.Spec
	Head  graph.Head
}

// Jobs lists the models that are set.
func (m *Models) Jobs() []Job {
	return slices.DeleteFunc([]Job{
		{"generate", &m.Supported, graph.Text}, {"generate", &m.Refuted, graph.Text},
		{"embed", &m.Embed, graph.Hidden}, {"rerank", &m.Rerank, graph.Logits}, {"extract", &m.Extract, graph.Spans},
		{"verify", &m.Verify, graph.Logits}, {"reread", &m.Second, graph.Logits}, {"encode", &m.Encode, graph.Hidden},
		{string(check.RerankMultilingual), &m.RerankMultilingual, graph.Logits},
		{string(check.VerifyMultilingual), &m.VerifyMultilingual, graph.Logits},
	}, func(j Job) bool { return j.Spec.Checkpoint.Name == "" })
}

// For returns the place of the model that has a role.
func (m *Models) For(role check.Role) *model.Spec {
	return map[check.Role]*model.Spec{
		check.Embed: &m.Embed, check.Rerank: &m.Rerank, check.Extract: &m.Extract,
		check.Verify: &m.Verify, check.Reread: &m.Second, check.Encode: &m.Encode,
		check.RerankMultilingual: &m.RerankMultilingual, check.VerifyMultilingual: &m.VerifyMultilingual,
	}[role]
}

// UsedModels returns the run's models without the multilingual ones that only stood by.
func (m *Manifest) UsedModels() *Models {
	used := m.Models
	for _, job := range used.Jobs() {
		if check.Role(job.Stage).Multilingual() && !slices.Contains(m.Multilingual, job.Stage) {
			*job.Spec = model.Spec{}
		}
	}
	return &used
}

// Identity is the same for two sets of pinned models that give the same answers.
func (m *Models) Identity() (id string) {
	for _, job := range m.Jobs() {
		id += job.Spec.Checkpoint.String() + " " + string(job.Spec.Precision) + " " + string(job.Spec.Device) + ";"
	}
	return id
}

package run

import (
	"factflow/internal/check"
	"factflow/internal/check/repeat"
	"factflow/internal/store"
	"factflow/storage"
)

// RulingsFormat is that of the rulings that a run may show.
const RulingsFormat store.Format[[]repeat.Ruled] = "rulings/1"

// MatchStage names the models' work on matching claims.
const MatchStage = "match"

// Matching is what a check's claims are matched with. With the zero Matching they are not.
type Matching struct {
	// Rulings has those that the store had when the check was asked for, if there were any.
	Rulings storage.Ref `json:"rulings,omitzero"`
	// Group asks for the claims to be matched with one another.
	Group bool `json:"group,omitempty"`
	// Models has those of MatchRoles that the check's own pipeline does without.
	Models Models `json:"models,omitzero"`
}

// IsWanted reports whether there is anything to match.
func (m Matching) IsWanted() bool { return m.Group || m.Rulings.Digest != "" }

// MatchRoles lists the models that match claims, whatever verifies them.
func MatchRoles() []check.Role {
	return []check.Role{check.Embed, check.Verify, check.VerifyMultilingual}
}

// MissingMatchRoles lists those of MatchRoles that have no model yet.
func (r *Request) MissingMatchRoles() (roles []check.Role) {
	for _, role := range MatchRoles() {
		if r.Models.For(role).Checkpoint.Name == "" {
			roles = append(roles, role)
		}
	}
	return roles
}

// MatchModels returns the models of MatchRoles.
func (r *Request) MatchModels() Models {
	models := r.Matching.Models
	for _, role := range MatchRoles() {
		if own := r.Models.For(role); own.Checkpoint.Name != "" {
			*models.For(role) = *own
		}
	}
	return models
}

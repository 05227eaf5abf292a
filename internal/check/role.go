package check

// Role is what a run needs a model for. It also names the stage whose work a manifest counts.
type Role string

// The roles.
const (
	Embed   Role = "embed"
	Rerank  Role = "rerank"
	Extract Role = "extract"
	Verify  Role = "verify"
	// Reread is a second opinion on the pairs of which Verify is unsure.
	Reread Role = "reread"
	// Encode embeds claims and evidence for a trained head.
	Encode Role = "encode"
)

// Roles lists the models that a complete pipeline needs.
func (p Pipeline) Roles() (roles []Role) {
	if p.Vectors() != nil {
		roles = append(roles, Embed)
	}
	if reader := p.Reader(); reader != "" {
		roles = append(roles, reader)
	}
	return append(roles, p.Verifier.Kind().Roles(p.Preset)...)
}

package activities

import (
	"context"
	"slices"
	"sync"

	"factflow/internal/check"
	"factflow/internal/check/repeat"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// matched is what Match adds to one claim's result.
type matched struct {
	Ruling *fact.Ruling `json:"ruling,omitempty"`
	Group  fact.Group   `json:"group,omitzero"`
}

const matchesFormat store.Format[[]matched] = "matches/1"

// MatchInput is the input of Match.
type MatchInput struct {
	Task
	// Statements has all the run's shards.
	Statements []storage.Ref `json:"statements"`
	// Rulings and Group are as in run.Matching, and Models has those of run.MatchRoles.
	Rulings storage.Ref `json:"rulings,omitzero"`
	Group   bool        `json:"group,omitempty"`
	Models  run.Models  `json:"models"`
	Zone    fact.Zone   `json:"time_zone,omitempty"`
}

// MatchOutput is the output of Match.
type MatchOutput struct {
	// Matches has a shard for each shard of statements.
	Matches []storage.Ref `json:"matches"`
	Work    []run.Work    `json:"work"`
	// Notes say what had to be done without.
	Notes []string `json:"notes,omitempty"`
}

// Match finds the ruling on each claim, and the claims that report one rumor.
func (a *GPU) Match(ctx context.Context, in MatchInput) (out MatchOutput, _ error) {
	var claims []fact.Claim
	var sizes []int
	for _, ref := range in.Statements {
		shard, err := StatementsFormat.Get(ctx, a.Store, ref)
		if err != nil {
			return out, err
		}
		for _, claim := range shard {
			claims = append(claims, claim.Claim)
		}
		sizes = append(sizes, len(shard))
	}
	models := &judgeModels{ctx: ctx, gpu: a, specs: in.Models}
	matcher, err := models.matcher()
	if err != nil {
		return out, err
	}
	var once sync.Once
	matcher.Warn = func(err error) {
		once.Do(func() {
			out.Notes = append(out.Notes, "Rulings and repeats in Spanish may have been missed: "+err.Error())
		})
	}
	all := make([]matched, len(claims))
	if err := a.addRulings(ctx, matcher, in, claims, all); err != nil {
		return out, err
	}
	if in.Group {
		err := addGroups(ctx, matcher, claims, all)
		hasRulings := slices.ContainsFunc(all, func(m matched) bool { return m.Ruling != nil })
		if err != nil && (!hasRulings || ctx.Err() != nil) {
			return out, err
		}
		if err != nil {
			out.Notes = append(out.Notes, "The results have their rulings, but could not be grouped: "+err.Error())
		}
	}
	for _, size := range sizes {
		ref, err := matchesFormat.Put(ctx, a.Store, all[:size])
		if err != nil {
			return out, err
		}
		out.Matches, all = append(out.Matches, ref), all[size:]
	}
	for _, m := range models.opened {
		if m.wasUsed() {
			m.work.Stage = run.MatchStage
			out.Work = append(out.Work, m.work)
		}
	}
	return out, nil
}

func (a *GPU) addRulings(ctx context.Context, matcher repeat.Matcher, in MatchInput, claims []fact.Claim, all []matched) error {
	ruled, err := getIfAny(ctx, a.Store, run.RulingsFormat, in.Rulings)
	if err != nil || len(ruled) == 0 {
		return err
	}
	rulings, err := matcher.Rulings(ctx, claims, ruled, in.Zone.Location())
	for i, ruling := range rulings {
		all[i].Ruling = ruling
	}
	return err
}

// addGroups adds none if every claim stands alone.
func addGroups(ctx context.Context, matcher repeat.Matcher, claims []fact.Claim, all []matched) error {
	groups, err := matcher.Group(ctx, repeat.Texts(claims))
	if err != nil || !slices.ContainsFunc(groups, func(g fact.Group) bool { return g.Count > 1 }) {
		return err
	}
	for i, group := range groups {
		all[i].Group = group
	}
	return nil
}

// matcher shares its cache with the steps of a check, which embed most claims in the same words.
func (j *judgeModels) matcher() (m repeat.Matcher, _ error) {
	embedder, err := j.gpu.memoModel(j.ctx, embedStage, j.specs.Embed)
	if err != nil {
		return m, err
	}
	j.opened = append(j.opened, embedder)
	m.Embed = func(ctx context.Context, text string) (store.Vector, error) {
		vectors, err := embedder.embed(ctx, check.Alone, text, []string{text})
		if err != nil {
			return nil, err
		}
		return vectors[0], nil
	}
	m.Verify, err = j.Inference(check.Verify)
	if err != nil {
		return m, err
	}
	m.VerifyMultilingual, err = j.Inference(check.VerifyMultilingual)
	return m, err
}

// FindRepeatInput is the input of FindRepeat.
type FindRepeatInput struct {
	Task
	// Claims has the claim, and then those that it may repeat.
	Claims storage.Ref `json:"claims"`
	Models run.Models  `json:"models"`
}

// FindRepeat returns the place, among the others, of the claim that the first one repeats, or -1.
func (a *GPU) FindRepeat(ctx context.Context, in FindRepeatInput) (int, error) {
	claims, err := run.ClaimsFormat.Get(ctx, a.Store, in.Claims)
	if err != nil {
		return -1, err
	}
	matcher, err := (&judgeModels{ctx: ctx, gpu: a, specs: in.Models}).matcher()
	if err != nil {
		return -1, err
	}
	texts := repeat.Texts(claims)
	found, err := matcher.Find(ctx, texts[:1], texts[1:])
	if err != nil || len(found[0]) == 0 {
		return -1, err
	}
	return found[0][0], nil
}

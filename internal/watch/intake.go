package watch

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Addition is what became of one rumor that was added to a watch.
type Addition struct {
	Outcome AdditionOutcome `json:"outcome" enum:"added,repeat,counted_before,skipped"`
	// Rumor is in the words of its first report, and Claim in the watch's.
	Rumor    string `json:"rumor"`
	Claim    string `json:"claim,omitempty"`
	ClaimKey string `json:"claim_key,omitempty"`
	// NewReports were counted now, and Reports are all that the claim has.
	NewReports int `json:"new_reports"`
	Reports    int `json:"reports"`
	// Reason says why it was skipped.
	Reason string `json:"reason,omitempty"`
}

// AdditionOutcome is the kind of an Addition.
type AdditionOutcome string

// The outcomes.
const (
	// Added is a new claim of the watch, and Repeat has raised the count of one that it had.
	Added  AdditionOutcome = "added"
	Repeat AdditionOutcome = "repeat"
	// CountedBefore changed nothing, as the watch has all its reports.
	CountedBefore AdditionOutcome = "counted_before"
	// Skipped cannot be checked.
	Skipped AdditionOutcome = "skipped"
)

// Summary says in a sentence what became of the rumor.
func (a Addition) Summary() string {
	switch a.Outcome {
	case Added:
		return "Added as a new claim, " + Reported(a.Reports) + "."
	case Repeat:
		return fmt.Sprintf("It repeats a watched claim, whose count rises by %d: now %s.", a.NewReports, Reported(a.Reports))
	case CountedBefore:
		return "It was counted before: still " + Reported(a.Reports) + "."
	}
	return "Not added. " + a.Reason
}

// After returns the addition with what an earlier attempt at the same step has counted.
func (a Addition) After(attempt Addition) Addition {
	a.NewReports = max(a.NewReports, attempt.NewReports)
	if a.Outcome == CountedBefore && a.NewReports > 0 {
		a.Outcome = Repeat
	}
	return a
}

// PrintAdditions writes what became of each rumor.
func PrintAdditions(w io.Writer, additions []Addition) error {
	var lines []string
	for _, a := range additions {
		lines = append(lines, run.ShortClaim(a.Rumor), "   "+a.Summary())
		if a.ClaimKey != "" {
			lines = append(lines, fmt.Sprintf("   In the watch: %s (key %s)", run.ShortClaim(a.Claim), a.ClaimKey))
		}
	}
	return terminal.Lines(w, lines...)
}

// RepeatFinder returns the place of the text that a claim repeats, or -1.
type RepeatFinder func(claim string, among []string) (int, error)

// Intake adds rumors to one revision of a watch. Nothing is stored before Record.
type Intake struct {
	// Claims are the watch's, and then those that were added.
	Claims []fact.Claim

	watch Watch
	// watched has Claims by their keys, counted the key that each report counts for, and counts the reports of each key.
	watched map[string]fact.Claim
	counted map[string]string
	counts  map[string]int
	// own has the watch's own claims as reports, by their keys. A claim was heard once to be watched at all.
	own map[string][]Report
	// wordings are the ways in which the watch's claims have been put, their own first, and wordingKeys has the claim of each.
	// What this intake adds is not among them, since the check has already found that its rumors differ.
	wordings    []string
	wordingKeys map[string]string
	// fresh are the reports that Record has to store.
	fresh []Report
}

// NewIntake loads a watch's claims and reports.
func NewIntake(ctx context.Context, s storage.Store, w Watch) (*Intake, error) {
	claims, err := store.All(ctx, s, run.ClaimsFormat, w.ClaimShards)
	if err != nil {
		return nil, err
	}
	reports, err := Reports(ctx, s, w.ID)
	if err != nil {
		return nil, err
	}
	in := &Intake{
		Claims: claims, watch: w,
		watched: map[string]fact.Claim{}, counted: map[string]string{}, counts: map[string]int{}, own: map[string][]Report{},
		wordingKeys: map[string]string{},
	}
	for i, id := range reportIDs(w.ID, claims) {
		key := keyOf(claims[i])
		in.watched[key] = claims[i]
		in.own[key] = append(in.own[key], Report{ID: id, Text: claims[i].Text, Columns: claims[i].Columns})
		in.addWording(claims[i].Text, key)
	}
	for _, r := range reports {
		in.counted[r.ID] = r.ClaimKey
		in.counts[r.ClaimKey]++
		in.addWording(r.Text, r.ClaimKey)
	}
	return in, nil
}

// addWording passes over a claim with a date of its own, which is about the past.
func (in *Intake) addWording(text, key string) {
	if in.wordingKeys[text] == "" && in.isWatched(key) && in.watched[key].AsOf == "" {
		in.wordings = append(in.wordings, text)
		in.wordingKeys[text] = key
	}
}

// Add counts a rumor's reports for the claim that it repeats, or else for a new claim. That has no date of its own, whatever
// the reports were checked as of, since a watch is to tell what holds now.
func (in *Intake) Add(rumor Rumor, findRepeat RepeatFinder) (Addition, error) {
	if rumor.Fault != "" {
		return Addition{Outcome: Skipped, Rumor: rumor.Text(), Reason: rumor.Fault}, nil
	}
	key, err := in.find(rumor, findRepeat)
	if err != nil {
		return Addition{}, err
	}
	a := Addition{Outcome: Repeat, Rumor: rumor.Text()}
	if key == "" {
		a.Outcome, key = Added, in.addClaim(rumor.Text())
	} else if in.counts[key] == 0 {
		in.count(key, in.own[key])
	}
	a.NewReports = in.count(key, rumor.Reports)
	if a.Outcome == Repeat && a.NewReports == 0 {
		a.Outcome = CountedBefore
	}
	a.Claim, a.ClaimKey, a.Reports = in.watched[key].Text, key, in.counts[key]
	return a, nil
}

// Found counts the reports of a rumor for a new watch that was made from its check. The watch's claim is then one of them.
// A rumor that the watch was made without is passed over.
func (in *Intake) Found(rumor Rumor) {
	for _, r := range rumor.Reports {
		if key := keyOf(fact.Claim{Text: r.Text}); in.isWatched(key) {
			in.count(key, rumor.Reports)
			return
		}
	}
}

func (in *Intake) isWatched(key string) bool {
	_, found := in.watched[key]
	return found
}

// find returns the key of the watched claim that a rumor repeats, or "". It asks findRepeat only if nothing known tells.
func (in *Intake) find(rumor Rumor, findRepeat RepeatFinder) (string, error) {
	var keys []string
	for _, r := range rumor.Reports {
		keys = append(keys, in.counted[r.ID], keyOf(fact.Claim{Text: r.Text}))
	}
	for _, ruling := range rumor.Rulings {
		if ruling.Watch == in.watch.Name {
			keys = append(keys, ruling.ClaimKey)
		}
	}
	if i := slices.IndexFunc(keys, in.isWatched); i >= 0 {
		return keys[i], nil
	}
	place, err := findRepeat(rumor.Text(), in.wordings)
	if err != nil || place < 0 {
		return "", err
	}
	return in.wordingKeys[in.wordings[place]], nil
}

// addClaim appends a claim under the next free number, and returns its key.
func (in *Intake) addClaim(text string) string {
	number := len(in.Claims) + 1
	for slices.ContainsFunc(in.Claims, func(c fact.Claim) bool { return c.ID == strconv.Itoa(number) }) {
		number++
	}
	claim := fact.Claim{ID: strconv.Itoa(number), Text: text}
	in.Claims = append(in.Claims, claim)
	in.watched[keyOf(claim)] = claim
	return keyOf(claim)
}

// count gives a claim those of the reports that no watched claim has, and returns how many they are.
func (in *Intake) count(key string, reports []Report) (n int) {
	for _, r := range reports {
		if in.isWatched(in.counted[r.ID]) {
			continue
		}
		r.ClaimKey = key
		in.counted[r.ID] = key
		in.fresh = append(in.fresh, r)
		n++
	}
	in.counts[key] += n
	return n
}

// Record stores the new reports. It comes before the watch is saved with its new claims: if that fails, adding the same rumors
// again finds their reports counted, and adds only the claims.
func (in *Intake) Record(ctx context.Context, s storage.Store, actor string) error {
	if len(in.fresh) == 0 {
		return nil
	}
	now := time.Now().UTC()
	for i := range in.fresh {
		in.fresh[i].Actor, in.fresh[i].At = actor, now
	}
	return reportLog.Append(ctx, s, in.watch.ID, in.fresh)
}

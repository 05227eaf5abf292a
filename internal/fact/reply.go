package fact

import "slices"

// LatestWord returns what the sources last said on a claim's matter: the evidence that decides it or comes closest, with its other
// side if they conflict, and all that is later. Evidence that is merely related is left out, so there may be none.
func (r Result) LatestWord() (word []Evidence) {
	for i, e := range r.Evidence {
		hasSide := slices.ContainsFunc(word, func(have Evidence) bool { return have.Stance == e.Stance })
		isOtherSide := r.Verdict == Conflicting && e.Stance != Neutral && !hasSide
		isFirstToMatter := i == 0 && e.Matters(r.Verdict, i)
		if !e.Replaced && (isFirstToMatter || isOtherSide || e.Later) {
			word = append(word, e)
		}
	}
	return word
}

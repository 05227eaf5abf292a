package decide

// Cascade returns a model that gives to second, too, the pairs of which first is unsure, and then takes the
// mean of their odds.
func Cascade(first, second Model) Model {
	const sure = 0.9
	return func(pairs [][2]string) ([]Odds, error) {
		odds, err := first(pairs)
		if err != nil {
			return nil, err
		}
		var doubtful [][2]string
		var at []*Odds
		for i, o := range odds {
			if max(o.Supports, o.Refutes, o.Neutral) < sure {
				doubtful, at = append(doubtful, pairs[i]), append(at, &odds[i])
			}
		}
		others, err := second(doubtful)
		for i, other := range others {
			o := at[i]
			o.Supports, o.Refutes, o.Neutral = (o.Supports+other.Supports)/2, (o.Refutes+other.Refutes)/2, (o.Neutral+other.Neutral)/2
		}
		return odds, err
	}
}

package decide

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

func TestAnExpiredAlertSupportsOnlyAClaimAboutThePast(t *testing.T) {
	expired := found(fact.Supports, "2024-11-01", func(f *Finding) { f.Evidence.Expires = time.Date(2024, 11, 2, 0, 0, 0, 0, time.UTC) })
	for claim, want := range map[string]fact.Verdict{
		"A flood warning was in effect for Marlow":                  fact.Supported,
		"The weather service issued a flood warning for Marlow":     fact.Supported,
		"Marlow had a flood warning on November 1, 2024":            fact.Supported,
		"The flood warning that covered the valley ended at noon":   fact.Supported,
		"The flood warning issued for Marlow is in effect":          fact.NotEnoughInfo,
		"Flood warning issued for Marlow":                           fact.NotEnoughInfo,
		"The flood warning will last all night":                     fact.NotEnoughInfo,
		"Marlow is under its first flood warning of 2024":           fact.NotEnoughInfo,
		"The flood warning that was issued yesterday covers Marlow": fact.NotEnoughInfo,
		"A warning was issued, and Marlow remains under it":         fact.NotEnoughInfo,
		"People in Marlow need a boat":                              fact.NotEnoughInfo,
		"There's a flood warning, as there was last week":           fact.NotEnoughInfo,
		"Hubo un aviso de inundación para Marlow":                   fact.Supported,
		"El servicio emitio un aviso para Marlow":                   fact.Supported,
		"Hay un aviso de inundación para Marlow":                    fact.NotEnoughInfo,
		"El aviso que se emitió ayer cubre a Marlow":                fact.NotEnoughInfo,
	} {
		got := decide(t, Rules{}, part(claim, expired)).Verdict
		if got != want {
			t.Errorf("%q: got %s, want %s", claim, got, want)
		}
	}
}

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
)

// readTranslations returns the Spanish for each English text of a file in training/spanish.
func readTranslations(name string) (map[string]string, error) {
	rows, err := readLines[struct{ En, Es string }]("training/spanish/" + name + ".jsonl")
	if err != nil {
		return nil, err
	}
	spanish := map[string]string{}
	for _, row := range rows {
		spanish[row.En] = row.Es
	}
	return spanish, nil
}

// spanishPairs returns each pair in every mix of the two languages that the translations allow, other than all English.
func spanishPairs(english []pair) ([]pair, error) {
	claims, err := readTranslations("claims")
	if err != nil {
		return nil, err
	}
	passages, err := readTranslations("passages")
	if err != nil {
		return nil, err
	}
	var pairs []pair
	for _, p := range english {
		add := func(mix, claim, passage string) {
			if claim != "" && passage != "" {
				pairs = append(pairs, pair{p.ID + "-" + mix, claim, p.Verdict, passage, p.Kind})
			}
		}
		add("es-en", claims[p.Claim], p.Evidence)
		add("en-es", p.Claim, passages[p.Evidence])
		add("es-es", claims[p.Claim], passages[p.Evidence])
	}
	return pairs, nil
}

// translateClaims writes a file of calibration claims in Spanish, with their labels and evidence as they are.
func (lab) translateClaims(_ context.Context, args []string) error {
	flags := flag.NewFlagSet("translate", flag.ExitOnError)
	out := flags.String("out", "spanish.jsonl", "the `file` to write")
	_ = flags.Parse(args) // it exits on an error
	if flags.NArg() != 1 {
		return errors.New("name one file of claims")
	}
	spanish, err := readTranslations("calibration")
	if err != nil {
		return err
	}
	rows, err := readLines[map[string]any](flags.Arg(0))
	if err != nil {
		return err
	}
	for _, row := range rows {
		claim, _ := row["claim"].(string)
		if spanish[claim] == "" {
			return fmt.Errorf("training/spanish/calibration.jsonl has no translation of %q", claim)
		}
		row["claim"] = spanish[claim]
	}
	return writeLines(*out, rows)
}

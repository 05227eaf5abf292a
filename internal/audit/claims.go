package audit

import (
	"bytes"
	"encoding/json"
	"fmt"

	"factflow/internal/fact"
)

// claimsFile has the claims of a run that ended without verdicts. Bundles of version 0.1.0 lack it.
const claimsFile = "claims.jsonl"

// addClaims adds the claims that got no verdict, and the shards in which the manifest names them.
func (x *exporter) addClaims(story Story) {
	if len(story.Claims) == 0 {
		return
	}
	x.add(claimsFile, func() ([]byte, error) { return claimLines(story.Claims) })
	for _, ref := range story.Manifest.Claims {
		x.addValue(ref)
	}
}

func claimLines(claims []fact.Claim) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, claim := range claims {
		if err := encoder.Encode(claim); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// checkClaims checks that a check's claims are those that the manifest names.
func (v *verifier) checkClaims() error {
	if v.Files[claimsFile] == "" || len(v.manifest.Claims) == 0 {
		return nil
	}
	var claims []fact.Claim
	for _, ref := range v.manifest.Claims {
		var shard struct{ Data []fact.Claim }
		if err := v.decodeValue(ref, &shard); err != nil {
			return err
		}
		claims = append(claims, shard.Data...)
	}
	want, err := claimLines(claims)
	if err != nil {
		return err
	}
	got, err := v.files.read(claimsFile)
	if err != nil {
		return err
	}
	if got != string(want) {
		return fmt.Errorf("%s differs from the claims that the run was given", claimsFile)
	}
	return nil
}

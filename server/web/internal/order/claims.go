// Package order has what callers on the web may ask for, from a form or as JSON, and turns it into the use
// cases' options. What it has no field for, such as a model or a path, they cannot ask for.
package order

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/tabular/claims"
)

// Claims are the ways to give claims. Any may be combined.
type Claims struct {
	Claims     []Claim        `json:"claims,omitempty" doc:"Each a string, or an object with its own id or date."`
	ClaimsFile *source.Upload `json:"claims_file,omitempty" doc:"Lines, JSON Lines, CSV, TSV or .xlsx."`
	Column     string         `json:"column,omitempty" doc:"The column of claims_file that holds the claims: its header, letter or number."`
	Text       string         `json:"text,omitempty" doc:"A post or an article, whose statements are to be checked."`
	// Pasted is read as a file is, and TextFile as Text is.
	Pasted   string         `json:"-"`
	TextFile *source.Upload `json:"-"`
}

// Claim is one that is given in JSON.
type Claim claimFields

type claimFields struct {
	Claim string `json:"claim"`
	ID    string `json:"id,omitempty"`
	AsOf  string `json:"as_of,omitempty"`
}

// UnmarshalJSON also takes the claim by itself.
func (c *Claim) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.Claim)
	}
	return json.Unmarshal(data, (*claimFields)(c))
}

// Schema is that of huma.SchemaProvider.
func (Claim) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, r.Schema(reflect.TypeFor[claimFields](), true, "")}}
}

// Read returns nil if none are given.
func (c Claims) Read() (list claims.List, err error) {
	for _, given := range c.Claims {
		asOf, err := fact.ParseDate(given.AsOf)
		if err != nil {
			return nil, fact.BadInput("the date of claim %d: %w", len(list)+1, err)
		}
		if err := list.Add(fact.Claim{ID: strings.TrimSpace(given.ID), Text: strings.TrimSpace(given.Claim), AsOf: asOf}); err != nil {
			return nil, err
		}
	}
	if strings.TrimSpace(c.Pasted) != "" {
		column := c.Column
		if c.ClaimsFile != nil {
			column = ""
		}
		if err := list.AddFile("the pasted text", []byte(c.Pasted), column); err != nil {
			return nil, err
		}
	}
	if f := c.ClaimsFile; f != nil {
		before := len(list)
		if err := list.AddFile(f.Name, f.Content, c.Column); err != nil {
			return nil, err
		}
		if len(list) == before {
			return nil, fact.BadInput("the file %.80q has no claims", f.Name)
		}
	}
	if strings.TrimSpace(c.Text) != "" {
		if err := list.AddText("the text", []byte(c.Text)); err != nil {
			return nil, err
		}
	}
	if f := c.TextFile; f != nil {
		err = list.AddText(f.Name, f.Content)
	}
	return list, err
}

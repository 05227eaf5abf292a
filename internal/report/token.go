package report

import (
	"cmp"
	"io"

	"factflow/internal/host/auth"
)

// Tokens writes a line for each token.
func Tokens(w io.Writer, tokens []auth.Token) error {
	rows := [][]string{{"NAME", "ROLE", "CREATED", "BY", "REVOKED"}}
	for _, t := range tokens {
		rows = append(rows, []string{t.Name, string(t.Role), localTime(t.CreatedAt), t.CreatedBy, cmp.Or(localTime(t.RevokedAt), "-")})
	}
	return Table(w, rows)
}

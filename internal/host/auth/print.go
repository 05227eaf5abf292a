package auth

import (
	"cmp"
	"io"

	"factflow/internal/host/terminal"
)

// PrintTokens writes a line for each token.
func PrintTokens(w io.Writer, tokens []Token) error {
	rows := [][]string{{"NAME", "ROLE", "CREATED", "BY", "REVOKED"}}
	for _, t := range tokens {
		revokedAt := cmp.Or(terminal.Time(t.RevokedAt), "-")
		rows = append(rows, []string{t.Name, string(t.Role), terminal.Time(t.CreatedAt), t.CreatedBy, revokedAt})
	}
	return terminal.Table(w, rows)
}

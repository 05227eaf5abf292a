package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"factflow/internal/host/auth"
	"factflow/server/app"
	"factflow/server/app/admin"
)

func (p *program) tokenCommand() *cobra.Command {
	return group("token", "Make, list and revoke the tokens of the console and the API", p.tokenCreate(), p.tokenList(), p.tokenRevoke())
}

func (p *program) tokenCreate() *cobra.Command {
	type issued struct {
		auth.Token
		Secret string `json:"token"`
	}
	role := auth.Auditor
	c := &cobra.Command{
		Use: "create NAME", Short: "Print a new token, whose name is the actor of all that is done with it", Args: cobra.ExactArgs(1),
		Long: `Print a new token. Only its hash is stored, so it cannot be shown again. From the first token on, the
console and the API ask everyone for one.`,
		Example: "  factflow token create duty-desk --role operator\n  factflow token create inspector",
	}
	c.Flags().Func("role", "`role`: operator, or auditor, who can only read (default auditor)", oneOf(&role, auth.Operator, auth.Auditor))
	show := itemFlag(c, func(w io.Writer, t issued) error {
		p.screen.notice(fmt.Sprintf("The token of %s, with the role %s. It cannot be shown again.", t.Name, t.Role))
		_, err := fmt.Fprintln(w, t.Secret)
		return err
	})
	return p.withApp(c, func(a *app.App, args []string) error {
		token, secret, err := admin.New(a.Env).CreateToken(c.Context(), args[0], role)
		return show(issued{token, secret}, err)
	})
}

func (p *program) tokenList() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the tokens, revoked ones too", Args: cobra.NoArgs, Example: "  factflow token list"}
	list := listFlag(c, auth.PrintTokens)
	return p.withApp(c, func(a *app.App, _ []string) error {
		tokens, skipped, err := admin.New(a.Env).Tokens(c.Context())
		p.warnOfSkipped(skipped)
		return list(tokens, err)
	})
}

func (p *program) tokenRevoke() *cobra.Command {
	c := &cobra.Command{
		Use: "revoke NAME", Short: "End a token, and log its browsers out", Args: cobra.ExactArgs(1),
		Example: "  factflow token revoke duty-desk",
	}
	list := listFlag(c, auth.PrintTokens)
	return p.withApp(c, func(a *app.App, args []string) error {
		token, err := admin.New(a.Env).RevokeToken(c.Context(), args[0])
		return list([]auth.Token{token}, err)
	})
}

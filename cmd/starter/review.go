package main

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/watch"
	"factflow/server/app"
)

func (p *program) reviewCommand() *cobra.Command {
	var r watch.Review
	c := &cobra.Command{
		Use: "review WATCH CLAIM --by NAME --note TEXT", Args: cobra.ExactArgs(2),
		Short: "Confirm or overrule the verdict on a watched claim",
		Long: `Confirm the verdict on a watched claim or, with --verdict, overrule it. CLAIM is its key, its text or its id,
as "factflow watch show" gives them. A number that has stood for several claims is refused. The watch's receivers
are told. The model's answer stays on record, and new evidence reopens the review.

The note is for colleagues. --answer is what the public is told, on the site that "factflow publish" writes.
Each review takes the place of the one before, so one without an answer takes the claim off that site.
Once the model has been overruled, an answer needs --verdict.`,
		Example: `  factflow review helene 3 --by "Duty officer" --note "Read the release"
  factflow review helene 7 --verdict refuted --by "Duty officer" --note "The county confirmed by phone"
  factflow review helene 7 --by "Duty officer" --note "Read the notice" \
    --answer "The water is safe to drink." --answer-es "El agua es segura para beber."`,
	}
	c.Flags().StringVar(&r.By, "by", "", "your `name`")
	c.Flags().StringVar(&r.Note, "note", "", "why you judge so")
	c.Flags().StringVar(&r.Answer, "answer", "", "the `text` that the public is told")
	c.Flags().StringVar(&r.AnswerES, "answer-es", "", "the public answer's `text` in Spanish")
	c.Flags().StringVar(&r.Rumor, "rumor", "", "the `text` that stands for the claim in public (default: the last one given, or the claim)")
	c.Flags().StringVar(&r.RumorES, "rumor-es", "", "the `text` that stands for the claim in public, in Spanish")
	c.Flags().StringVar(&r.Link, "link", "", "the `URL` of a public page that backs the answer")
	c.Flags().Func("verdict", "your `verdict` (default: the model's)", oneOf(&r.Verdict, watch.ReviewVerdicts()...))
	var zone *time.Location
	show := itemFlag(c, func(w io.Writer, r watch.Review) error { return watch.PrintReview(w, r, zone) })
	return p.withApp(c, func(a *app.App, args []string) error {
		r.ClaimID = args[1]
		zone = a.Watches.Location(c.Context(), args[0])
		return show(a.Watches.Review(c.Context(), p.caller, args[0], r))
	})
}

package main

import (
	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/server/app"
)

func (p *program) publishCommand() *cobra.Command {
	var to app.Publication
	var remove bool
	c := &cobra.Command{
		Use: "publish WATCH --out FOLDER", Args: cobra.ExactArgs(1),
		Short: "Write a watch's public answers as a Rumor and Fact site",
		Long: `Write a static Rumor and Fact site, in English and Spanish, for any web server: index.html, a page for each
answer with its ClaimReview, and an Atom feed. It has only the claims whose last review has an --answer, and
of their sources only public web pages. Other files in the folder are left alone.

From then on, each review and tick brings the folder up to date. When new evidence reopens a ruling, its page
says that it is being checked again, and no longer has the answer. The title, organization and URL are remembered.`,
		Example: `  factflow publish helene --out site
  factflow publish helene --out /var/www/rumors --url https://example.org/rumors/ --organization "County Emergency Management"
  factflow publish helene --out site --remove`,
	}
	f := c.Flags()
	f.StringVarP(&to.Folder, "out", "o", "", "the `folder` for the site")
	f.StringVar(&to.Address, "url", "", "the `URL` at which the public finds that folder")
	f.Func("title", "the site's `title` (default \"Rumor and Fact\")", pointAt(&to.Settings.Title))
	f.Func("title-es", "its `title` in Spanish (default \"Rumores y hechos\")", pointAt(&to.Settings.TitleES))
	f.Func("organization", "the `name` of whoever gives the answers", pointAt(&to.Settings.Organization))
	f.BoolVar(&to.Once, "once", false, "do not keep the folder up to date")
	f.BoolVar(&remove, "remove", false, "take the site out of the folder")
	show := itemFlag(c, publish.PrintOutcome)
	return p.withApp(c, func(a *app.App, args []string) error {
		switch {
		case to.Folder == "":
			return fact.BadInput("name the site's folder with --out")
		case remove:
			return show(a.Sites.Remove(c.Context(), p.caller, args[0], to.Folder))
		}
		return show(a.Sites.Publish(c.Context(), p.caller, args[0], to))
	})
}

// pointAt is for a flag whose empty value differs from its absence, which leaves the pointer nil.
func pointAt(target **string) func(string) error {
	return func(value string) error {
		*target = &value
		return nil
	}
}

package console

import (
	"slices"

	"factflow/internal/publish"
	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/server/web/internal/site"
)

type publishData struct {
	Name string
	// Settings are the site's, or those that were just typed.
	Settings            publish.Settings
	Answers, Rechecking int
	// PublicPath is set if this server shows the site without a login.
	PublicPath string
}

func (v *visit) publishData() (publishData, error) {
	name, err := watch.ParseName(v.PathValue("name"))
	if err != nil {
		return publishData{}, err
	}
	s, err := v.app.Sites.Get(v.Context(), name)
	d := publishData{Name: name, Settings: s.Settings, Answers: len(s.Items) - s.Rechecking(), Rechecking: s.Rechecking()}
	if slices.Contains(v.Public, name) {
		d.PublicPath = site.PublicPath + name + "/"
	}
	return d, err
}

func (v *visit) publishPage() error {
	d, err := v.publishData()
	if err != nil {
		return err
	}
	return v.show("publish", "The public site of "+d.Name, d)
}

func (v *visit) configureSite() error {
	d, err := v.publishData()
	if err != nil {
		return err
	}
	d.Settings = publish.Settings{Title: v.field("title"), TitleES: v.field("title_es"), Organization: v.field("organization")}
	change := app.SettingsChange{Title: &d.Settings.Title, TitleES: &d.Settings.TitleES, Organization: &d.Settings.Organization}
	if err := v.app.Sites.Configure(v.Context(), v.caller(), d.Name, change); err != nil {
		return v.showAgain(err, "publish", "The public site of "+d.Name, d)
	}
	return v.goTo("/watches/" + d.Name + "/publish")
}

// previewSite shows the very pages that the public would get.
func (v *visit) previewSite() error {
	s, err := v.app.Sites.Get(v.Context(), v.PathValue("name"))
	if err != nil {
		return err
	}
	return site.Serve(v.w, v.Request, s)
}

package publish

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// MaxSettingLength is the longest title or organization, in characters.
const MaxSettingLength = 200

// Settings say whose site it is. They hold for the preview, the served site and every folder alike. All may be empty.
type Settings struct {
	Title        string `json:"title,omitempty"`
	TitleES      string `json:"title_es,omitempty"`
	Organization string `json:"organization,omitempty"`
}

// settingsLog is keyed by the watch's id.
const settingsLog store.Log[Settings] = "sites/1"

// LoadSettings returns those of a watch's site. Damaged ones count as none, since a title must not hold up a withdrawal.
func LoadSettings(ctx context.Context, s storage.Store, watchID string) (Settings, error) {
	settings, _, err := settingsLog.Last(ctx, s, watchID)
	if storage.IsUnreadable(err) {
		return Settings{}, nil
	}
	return settings, err
}

// SaveSettings replaces those of a watch's site.
func SaveSettings(ctx context.Context, s storage.Store, watchID string, settings Settings) error {
	for _, text := range []*string{&settings.Title, &settings.TitleES, &settings.Organization} {
		*text = strings.Join(strings.Fields(*text), " ")
		isPlain := utf8.ValidString(*text) && !strings.ContainsFunc(*text, unicode.IsControl)
		if !isPlain || utf8.RuneCountInString(*text) > MaxSettingLength {
			return fact.BadInput("a site's title and organization are plain text of at most %d characters, unlike %.80q",
				MaxSettingLength, *text)
		}
	}
	old, err := LoadSettings(ctx, s, watchID)
	if err != nil || old == settings {
		return err
	}
	return settingsLog.Append(ctx, s, watchID, settings)
}

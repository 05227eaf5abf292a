package language

import (
	"testing"

	"factflow/internal/testenv"
)

func TestDetectNamesALanguageOnlyWhenSure(t *testing.T) {
	for text, want := range map[string]string{
		"The shelter is open to all who need it.":          "en",
		"El refugio está cerrado hasta el lunes.":          "es",
		"FEMA no ayuda a los que alquilan una casa":        "es",
		"Les abris sont fermés pour la nuit.":              "fr",
		"O abrigo não está aberto para você.":              "pt",
		"Tôi không thể nộp đơn xin trợ cấp của FEMA.":      "vi",
		"FEMA pa bay moun ki lwe kay yo lajan.":            "ht",
		"避难所已经关闭":                                          "zh",
		"대피소는 문을 닫았습니다":                                    "ko",
		"Shelters open: El Paso, Las Cruces, Los Alamos":   "",
		"la county shelter closed lol https://example.org": "",
		"$750, 11/18": "",
		"":            "",
	} {
		if got := Detect(text); got != want {
			t.Errorf("Detect(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRealArticlesGetTheirLanguage(t *testing.T) {
	articles := testenv.Rows[struct{ URL, Text, Lang string }](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz"))
	if len(articles) != 602 {
		t.Fatalf("there are %d articles", len(articles))
	}
	for _, a := range articles {
		if got := Detect(a.Text); got != a.Lang {
			t.Errorf("%s: got %q, want %q", a.URL, got, a.Lang)
		}
	}
}

func TestNoEnglishClaimIsCalledForeign(t *testing.T) {
	claims := testenv.Rows[struct{ Claim string }](t, testenv.Shared(t, "data/disaster/claims.jsonl"))
	if len(claims) != 200 {
		t.Fatalf("there are %d claims", len(claims))
	}
	for _, c := range claims {
		if got := Detect(c.Claim); got != "en" && got != "" {
			t.Errorf("Detect(%q) = %q", c.Claim, got)
		}
	}
}

func TestShortSpanishRumorsAreToldFromEnglishOnes(t *testing.T) {
	for _, r := range testenv.Rows[struct{ Rumor, Lang string }](t, testenv.Shared(t, "data/disaster/rumors.jsonl")) {
		if got := Detect(r.Rumor); got != r.Lang && (got != "" || r.Lang != "en") {
			t.Errorf("Detect(%q) = %q, want %q", r.Rumor, got, r.Lang)
		}
	}
}

package publish_test

import (
	"encoding/xml"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestOnlyAClaimWhoseLastReviewHasAnAnswerAppears(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted)
	lacks(t, "the site before a review", d.everything(), rumor)
	d.review(watch.Review{})
	lacks(t, "the site after a review without an answer", d.everything(), rumor)
	d.review(watch.Review{Answer: answer})
	testenv.Holds(t, d.page("index.html").Find("article").Text(), "False", rumor, answer, "Answered")
	d.review(watch.Review{})
	lacks(t, "the site after the answer was taken back", d.everything(), rumor, answer)

	d.review(watch.Review{Answer: answer})
	d.ClaimShards = nil
	d.Save()
	lacks(t, "the site after the claim left the watch", d.everything(), rumor, answer)
}

func TestNothingInternalReachesTheSite(t *testing.T) {
	d := newDesk(t, "Caller Quenby says that the tap water is safe")
	file := source.Snapshot{Name: "/srv/eoc/sitrep-7.docx", By: "clerk@eoc"}
	d.Tick(fact.Refuted, file.Attest(fact.Evidence{
		URL: file.Name, Title: "Staff briefing", Sheet: "Casualties", Text: "The plant's pump has failed.", Stance: fact.Refutes,
	}))
	d.review(watch.Review{
		Verdict: fact.Supported, By: "Night shift", Actor: "ann@eoc", Note: "The mayor phoned.", Answer: "Yes.", Rumor: rumor,
	})
	internal := []string{
		"Quenby", "/srv", "sitrep", "clerk", "Staff briefing", "Casualties", "pump", "Night shift", "ann@eoc", "mayor", "model's reason",
		"False", "flood", d.ID,
	}
	testenv.Holds(t, d.everything(), rumor, "True")
	lacks(t, "the site", d.everything(), internal...)

	d.Tick(fact.Supported)
	lacks(t, "the site while it is checked again", d.everything(), append(internal, "True")...)
	d.review(watch.Review{Answer: "Yes, again."})
	lacks(t, "the site after an answer that does not reword the rumor again", d.everything(), internal...)
}

func TestOnlyAPageThatAnyoneCanReadIsASource(t *testing.T) {
	for name, c := range map[string]struct {
		source, page string
		isShown      bool
	}{
		"a public page":             {notice, notice, true},
		"a page with a long slug":   {"fema:4827", "https://www.fema.gov/press-release/20241118/misrepresentations-dr-4827-nc", true},
		"words that are joined":     {"", "https://example.org/EmergencyManagement/HurricaneUpdate2025", true},
		"an alert's id":             {"", "https://api.weather.gov/alerts/urn:oid:2.49.0.1.840.0.5f1c9e07ab34d2886e10.001.1", true},
		"a key of letters alone":    {"", "https://example.org/s/xKqZpLMVbTnRwGHa", false},
		"a private address":         {"", "http://10.1.2.3/water", false},
		"loopback":                  {"", "http://[::1]:8080/water", false},
		"a host without a domain":   {"", "http://wiki/water", false},
		"a private domain":          {"", "https://wiki.county.internal/water", false},
		"a name that leads inside":  {"", "https://intranet.example.org/water", false},
		"a password":                {"", "https://desk:hunter2@example.org/water", false},
		"a token that was redacted": {"", "https://example.org/water?token=REDACTED", false},
		"a shared document's key":   {"", "https://example.org/d/1x7Kq9ZpLm3Vb8Tn2Rw5/export", false},
		"a secret URL":              {"env:FEED", "env:FEED", false},
		"a page behind that URL":    {"env:FEED", "https://example.org/members/water", false},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, rumor)
			d.Tick(fact.Refuted, d.fetched(c.source, c.page, "Water notice"))
			d.review(watch.Review{Answer: answer})
			if !c.isShown {
				lacks(t, "the site", d.everything(), c.page, "Water notice")
				return
			}
			equal(t, "the link", d.page("index.html").Find(".sources a").AttrOr("href", ""), c.page)
			testenv.Holds(t, d.page("index.html").Find(".sources").Text(), "Water notice", "March 10, 2025")
		})
	}
}

func TestEvidenceThatAPersonOverruledIsNoSource(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted, d.fetched(notice, notice, "Water notice"))
	d.review(watch.Review{Verdict: fact.Supported, Answer: "It is.", Link: "https://example.org/lifted"})
	equal(t, "sources", d.site().Items[0].Sources, []watch.PublicSource{{URL: "https://example.org/lifted"}})
}

func TestALinkThatIsNotPublicIsRefused(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted)
	for _, link := range []string{
		"javascript:alert(1)", "file:///srv/notice.pdf", "/srv/notice.pdf", "http://localhost/notice", "http://192.168.1.4/notice",
		"https://desk:hunter2@example.org/", "https://example.org/?api_key=hunter2", "https://example.org/a notice",
	} {
		err := d.tryReview(watch.Review{Answer: answer, Link: link})
		if !fact.IsBadInput(err) {
			t.Fatalf("%s gave %v, want a refusal", link, err)
		}
		lacks(t, "the refusal", err.Error(), "hunter2")
	}
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `</title></script><img class="planted" src=x onerror='alert(1)'> ]]> <!-- &amp; {{.}}`
	d := newDesk(t, "Claim "+markup)
	must(0, publish.SaveSettings(t.Context(), d.Store, d.ID, publish.Settings{Title: markup, TitleES: markup, Organization: markup}))
	d.Tick(fact.Refuted, d.fetched(notice, notice, "Title "+markup))
	d.review(watch.Review{Answer: "Answer " + markup, AnswerES: "Answer " + markup, Link: `https://example.org/"><img/class="planted">`})

	for _, folder := range []string{"", "es/"} {
		for _, name := range []string{"index.html", d.itemPage()} {
			page := d.page(folder + name)
			equal(t, "elements made of a text", page.Find(`.planted, img, script:not([type="application/ld+json"])`).Length(), 0)
			testenv.Holds(t, page.Find("article").Text(), "Claim "+markup, "Answer "+markup, "Title "+markup)
			equal(t, "the title", page.Find(".title").Text(), markup)
		}
		review := d.claimReview(folder + d.itemPage())
		equal(t, "the claim in ClaimReview", review["claimReviewed"], any("Claim "+markup))

		var feed struct {
			Entry struct {
				Title   string `xml:"title"`
				Content struct {
					Type string `xml:"type,attr"`
					Text string `xml:",chardata"`
				} `xml:"content"`
			} `xml:"entry"`
		}
		must(0, xml.Unmarshal(must(d.site().File(folder+"feed.xml", address)), &feed))
		testenv.Holds(t, feed.Entry.Title, "Claim "+markup)
		equal(t, "the entry's content", feed.Entry.Content.Text, "Answer "+markup)
		equal(t, "its type", feed.Entry.Content.Type, "text")
	}
}

func TestAReopenedRulingIsBeingCheckedAgain(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted, d.fetched(notice, notice, "Water notice"))
	d.review(watch.Review{Answer: answer, AnswerES: "Hierva el agua."})
	before := d.feed("feed.xml").Entries[0]

	event := d.Tick(fact.Supported).Alert().Events[0]
	testenv.Holds(t, strings.Join(event.Lines(), "\n"), "Its public answer is withdrawn")
	lacks(t, "the site", d.everything(), answer, "Hierva", "Water notice", "False", "True", "ClaimReview")
	testenv.Holds(t, d.page(d.itemPage()).Find("article").Text(), rumor, "being checked again")
	testenv.Holds(t, d.page("es/index.html").Find("article").Text(), "verificando de nuevo")
	after := d.feed("feed.xml").Entries[0]
	testenv.Holds(t, after.Content.Value, "being checked again")
	equal(t, "the entry's id", after.ID, before.ID)
	equal(t, "the entry is later", after.UpdatedParsed.After(*before.UpdatedParsed), true)

	d.review(watch.Review{Answer: "The notice is lifted."})
	testenv.Holds(t, d.page("index.html").Find("article").Text(), "True", "The notice is lifted.")
}

func TestClaimReviewHasWhatSearchEnginesRequire(t *testing.T) {
	type node = map[string]any
	d := newDesk(t, rumor)
	must(0, publish.SaveSettings(t.Context(), d.Store, d.ID, publish.Settings{Organization: "County"}))
	d.Tick(fact.Refuted, d.fetched(notice, notice, "Water notice"))
	d.review(watch.Review{Answer: answer})
	at := d.site().Items[0].Updated.In(d.Location()).Format(time.RFC3339)
	equal(t, "ClaimReview", d.claimReview(d.itemPage()), node{
		"@context": "https://schema.org", "@type": "ClaimReview", "url": address + d.itemPage(), "inLanguage": "en",
		"datePublished": at, "dateModified": at, "author": node{"@type": "Organization", "name": "County", "url": address},
		"claimReviewed": rumor, "itemReviewed": node{"@type": "Claim", "text": rumor},
		"reviewRating": node{
			"@type": "Rating", "alternateName": "False", "ratingExplanation": answer,
			"ratingValue": 1.0, "worstRating": 1.0, "bestRating": 5.0,
		},
		"citation": []any{node{"@type": "WebPage", "url": notice, "name": "Water notice"}},
	})
	equal(t, "the index's", d.claimReview("index.html"), nil)
}

func TestAQuestionIsAnsweredAndNotRated(t *testing.T) {
	d := newDesk(t, "When does the curfew start?")
	d.Tick(fact.Answered)
	d.review(watch.Review{Answer: "At 9 pm."})
	equal(t, "labels", d.page("index.html").Find(".label").Text(), "QuestionAnswer")
	equal(t, "ClaimReview", d.claimReview(d.itemPage()), nil)
}

func TestAFeedHasWhatAtomRequires(t *testing.T) {
	d := newDesk(t, rumor)
	equal(t, "an empty feed has a time", d.feed("feed.xml").UpdatedParsed != nil, true)
	d.Tick(fact.Refuted)
	d.review(watch.Review{Answer: answer})
	feed := d.feed("es/feed.xml")
	entry := feed.Entries[0]
	equal(t, "title", feed.Title, "Rumores y hechos")
	equal(t, "author", feed.Authors[0].Name, "Control de rumores")
	equal(t, "the link to itself", feed.Links[0].Rel+" "+feed.Links[0].Href, "self "+address+"es/feed.xml")
	equal(t, "the entry's link", entry.Links[0].Href, address+"es/"+d.itemPage())
	equal(t, "the entry's title", entry.Title, "Falso: "+rumor)
	equal(t, "the feed's time", must(time.Parse(time.RFC3339, feed.Updated)), must(time.Parse(time.RFC3339, entry.Updated)))
	ids := map[string]bool{}
	for _, id := range []string{feed.ID, entry.ID, d.feed("feed.xml").ID, d.feed("feed.xml").Entries[0].ID} {
		ids[id] = must(url.Parse(id)).IsAbs()
		equal(t, id+" is absolute", ids[id], true)
	}
	equal(t, "different ids", len(ids), 4)
}

func TestEachReaderGetsTheirLanguageWhereThereIsOne(t *testing.T) {
	const rumorES, answerES = "El agua de la llave se puede beber.", "Hierva el agua hasta nuevo aviso."
	type text = publish.Text
	type wording = publish.Wording
	for name, c := range map[string]struct {
		claim         string
		review        watch.Review
		rumor, answer wording
	}{
		"both": {
			rumor, watch.Review{Answer: answer, AnswerES: answerES, RumorES: rumorES},
			wording{"en": text{rumor, "en"}, "es": text{rumorES, "es"}}, wording{"en": text{answer, "en"}, "es": text{answerES, "es"}},
		},
		"English alone": {
			rumor, watch.Review{Answer: answer},
			wording{"en": text{rumor, "en"}, "es": text{rumor, "en"}}, wording{"en": text{answer, "en"}, "es": text{answer, "en"}},
		},
		"Spanish given as the only answer": {
			rumorES, watch.Review{Answer: answerES},
			wording{"en": text{rumorES, "es"}, "es": text{rumorES, "es"}}, wording{"en": text{answerES, "es"}, "es": text{answerES, "es"}},
		},
		"a Spanish claim that is reworded": {
			"Mi vecina dice que el agua se puede beber", watch.Review{AnswerES: "No.", RumorES: rumorES},
			wording{"en": text{rumorES, "es"}, "es": text{rumorES, "es"}}, wording{"en": text{"No.", "es"}, "es": text{"No.", "es"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, c.claim)
			d.Tick(fact.Refuted)
			d.review(c.review)
			equal(t, "rumor", d.site().Items[0].Rumor, c.rumor)
			equal(t, "answer", d.site().Items[0].Answer, c.answer)
			page := d.page("es/index.html")
			equal(t, "the answer's language", page.Find(".answer").AttrOr("lang", ""), c.answer["es"].Language)
			equal(t, "a translation is missed", strings.Contains(page.Text(), "no está disponible"), c.answer["es"].Language != "es")
			lacks(t, "the Spanish page", page.Find("body").Text(), "False", "Fact", "Answered", "Sources")
		})
	}
}

func TestEveryVerdictHasALabelInBothLanguages(t *testing.T) {
	for _, verdict := range watch.ReviewVerdicts() {
		d := newDesk(t, "Where is the shelter?")
		d.Tick(fact.Answered)
		d.review(watch.Review{Verdict: verdict, Answer: answer})
		inEnglish, _, _ := strings.Cut(d.feed("feed.xml").Entries[0].Title, ":")
		inSpanish, _, _ := strings.Cut(d.feed("es/feed.xml").Entries[0].Title, ":")
		if inEnglish == "" || inSpanish == "" || inEnglish == inSpanish {
			t.Errorf("%s is %q and %q", verdict, inEnglish, inSpanish)
		}
	}
}

func TestThePageSaysHowFreshItIsInTheWatchsZone(t *testing.T) {
	tick := time.Date(2025, time.March, 10, 18, 5, 0, 0, time.UTC)
	view := watch.View{Watch: watch.Watch{Schedule: watch.Schedule{Zone: "America/Chicago"}}, LastTick: tick}
	index := func(name string) string {
		return strings.ReplaceAll(string(must(publish.New(view, publish.Settings{}).File(name, ""))), "\u00a0", " ")
	}
	testenv.Holds(t, index("index.html"), "March 10, 2025 at 1:05 PM CDT")
	testenv.Holds(t, index("es/index.html"), "10 de marzo de 2025 a la 1:05 p. m. CDT")

	view.Failing, view.Paused = []watch.Trouble{{Since: tick.Add(-4 * time.Hour)}}, true
	testenv.Holds(t, index("index.html"), "at 9:05 AM CDT", "not being kept up to date")
	testenv.Holds(t, index("es/index.html"), "a las 9:05 a. m. CDT")
}

func TestEveryLinkWithinTheSiteLeadsToAFile(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted)
	d.review(watch.Review{Answer: answer})
	for _, name := range []string{"index.html", "es/index.html", d.itemPage(), "es/" + d.itemPage()} {
		for _, link := range d.page(name).Find("[href]:not([href^='#']):not([rel=canonical])").EachIter() {
			target := path.Join(path.Dir(name), link.AttrOr("href", ""))
			if _, err := d.site().File(target, ""); err != nil {
				t.Errorf("%s links to %s: %v", name, target, err)
			}
		}
	}
	for _, name := range []string{"page.html", "theme/page.html", "fr/index.html", "0000000000000000.html"} {
		_, err := d.site().File(name, "")
		equal(t, name+" is missing", errors.Is(err, fs.ErrNotExist), true)
	}
}

func TestADraftHasTheEvidencesWordsAndNothingElse(t *testing.T) {
	quote := func(stance fact.Stance, text string) fact.Evidence {
		return fact.Evidence{URL: "/srv/eoc/update.md", Title: "update.md", Sheet: "Staff", Text: text, Stance: stance}
	}
	moment := watch.Moment{Verdict: fact.Outdated, Reason: "As /srv/eoc/update.md says.", Evidence: []fact.Evidence{
		quote(fact.Refutes, "The notice is **lifted** for\nall of the town."),
		quote(fact.Supports, "Boil your water."),
		quote(fact.Refutes, "Ya no es necesario hervir el agua en el pueblo."),
	}}
	equal(t, "the draft", publish.NewDraft(moment, fact.Outdated),
		publish.Draft{Answer: "The notice is lifted for all of the town.", AnswerES: "Ya no es necesario hervir el agua en el pueblo."})
	equal(t, "that for an overruling", publish.NewDraft(moment, fact.Supported), publish.Draft{Answer: "Boil your water."})
	equal(t, "that without evidence", publish.NewDraft(moment, fact.NotEnoughInfo), publish.Draft{})
}

func TestAnAddressIsThatOfAFolder(t *testing.T) {
	for _, given := range []string{"https://example.org/rumors", " https://example.org/rumors/ ", "https://example.org/rumors/index.html"} {
		equal(t, given, must(publish.ParseAddress(given)), address)
	}
	for _, given := range []string{"example.org/rumors", "javascript:alert(1)", "https://a:b@example.org", "https://example.org?a"} {
		_, err := publish.ParseAddress(given)
		equal(t, given+" is refused", fact.IsBadInput(err), true)
	}
}

func TestAnAnswerGoesOutUnderNoVerdictThatNobodyMeant(t *testing.T) {
	d := newDesk(t, rumor)
	refuses := func(parts ...string) {
		t.Helper()
		err := d.tryReview(watch.Review{Answer: "It is not safe."})
		if !fact.IsBadInput(err) {
			t.Fatalf("got %v, want a refusal", err)
		}
		testenv.Holds(t, err.Error(), parts...)
	}
	d.Tick(fact.Unchecked)
	refuses("not checked", "--verdict")
	d.Tick(fact.Supported)
	d.review(watch.Review{Verdict: fact.Refuted, Answer: answer})
	refuses("refuted", "supported", "--verdict")
	equal(t, "the verdict", d.site().Items[0].Verdict, fact.Refuted)
	d.review(watch.Review{Verdict: fact.Supported, Answer: "It is safe."})
	d.review(watch.Review{Answer: "It is safe again."})
}

func TestANewWordingOfTheRumorDropsTheOldTranslation(t *testing.T) {
	d := newDesk(t, rumor)
	d.Tick(fact.Refuted)
	d.review(watch.Review{Answer: answer, Rumor: "Quenby says that it is safe.", RumorES: "Quenby dice que es segura."})
	d.review(watch.Review{Answer: "Boil it."})
	testenv.Holds(t, d.everything(), "Quenby says", "Quenby dice")
	d.review(watch.Review{Answer: answer, Rumor: "It is safe."})
	lacks(t, "the site", d.everything(), "Quenby")
}

func TestAnAnswerThatIsTakenBackKeepsItsEntryAndItsPage(t *testing.T) {
	for name, takeBack := range map[string]func(desk){
		"a review without an answer": func(d desk) { d.review(watch.Review{}) },
		"the claim is removed":       func(d desk) { d.ClaimShards = nil },
		"the watch is deleted":       func(d desk) { d.Deleted = true },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, rumor)
			d.Tick(fact.Refuted)
			d.Answer(answer)
			page, before := d.itemPage(), d.feed("feed.xml")
			takeBack(d)
			d.Save()
			after := d.feed("feed.xml")
			equal(t, "the entry's id", after.Entries[0].ID, before.Entries[0].ID)
			equal(t, "its title", after.Entries[0].Title, "This answer has been withdrawn")
			equal(t, "it is later", after.Entries[0].UpdatedParsed.After(*before.UpdatedParsed), true)
			equal(t, "the feed's time", after.Updated, after.Entries[0].Updated)
			testenv.Holds(t, d.page("es/"+page).Find("h1").Text(), "ha sido retirada")
			equal(t, "items in the index", d.page("index.html").Find("article").Length(), 0)
			lacks(t, "the site", d.everything(), rumor, answer, "ClaimReview")
		})
	}
}

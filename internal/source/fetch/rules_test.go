package fetch

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestRobotsRulesDecideAsTheStandardSays(t *testing.T) {
	const all = "User-agent: *\n"
	for _, test := range []struct{ name, file, allowed, forbidden string }{
		{"a pattern matches from the start", all + "Disallow: /maps/*.pdf", "/county/maps/a.pdf", "/maps/a.pdf /maps/b/c.pdf?v=2"},
		{"the longest match wins", all + "Allow: /news/\nDisallow: /news/drafts\nDisallow: /", "/news/a", "/news/drafts/a /about"},
		{"a wildcard counts as one character", all + "Disallow: /*.x\nAllow: /pub/a", "/pub/a.x", "/pub/b.x"},
		{"Allow wins a tie", all + "Disallow: /a\nAllow: /a\nAllow: /b\nDisallow: /b", "/a /b", ""},
		{"a dollar sign ends the path", all + "Disallow: /*.xls$\nDisallow: /$", "/a.xlsx /a.xls?x /a", "/a.xls /a.xls.xls /"},
		{"a wildcard may come first", all + "Disallow: *print=", "/a", "/a?print=1"},
		{"paths keep their case", all + "DISALLOW : /Staff # and nothing else", "/staff", "/Staff"},
		{"an empty pattern forbids nothing", all + "Disallow:", "/ /a", ""},
		{"the file itself is allowed", all + "Disallow: /", "/robots.txt", "/a"},
		{"encoding does not matter", all + "Disallow: /año\nDisallow: /%7eann\nDisallow: /caf%c3%a9", "/ano", "/a%C3%B1o /~ann /%7Eann /café"},
		{"an encoded slash is no slash", all + "Disallow: /a/b\nDisallow: /c%2fd", "/a%2Fb /c/d", "/a/b /c%2Fd"},
		{"an address in a query has two spellings", all + "Disallow: /go?to=http://x", "/go", "/go?to=http%3A%2F%2Fx /go?to=http://x"},
		{"encoded signs are literal", all + "Disallow: /a%2Ab\nDisallow: /fee%24\nDisallow: /x$y", "/axb /fee /x", "/a*b /fee$s /x$y"},
		{"the own groups merge", "User-agent: FACTFLOW\nDisallow: /a\n" + all + "Disallow: /\nUser-agent: Factflow/2\nDisallow: /b", "/c", "/a /b"},
		{"the groups for all merge", all + "Disallow: /a\nUser-agent: other\nDisallow: /c\n" + all + "Disallow: /b", "/c", "/a /b"},
		{"agents share a group", "User-agent: factflow\n\nSitemap: /map.xml\nUser-agent: other\nDisallow: /a", "/b", "/a"},
		{"an own group may be empty", all + "Disallow: /\nUser-agent: factflow", "/a", ""},
		{"a part of the name is another agent", "User-agent: fact\nUser-agent: factflow-images\nDisallow: /", "/a", ""},
		{"a rule before any group is void", "Disallow: /a\n" + all + "Disallow: /b", "/a", "/b"},
		{"a delay alone makes a group", all + "Crawl-delay: 5\n\nUser-agent: other\nDisallow: /", "/a", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			for want, paths := range map[bool]string{true: test.allowed, false: test.forbidden} {
				for path := range strings.FieldsSeq(paths) {
					if got := parseRules(test.file).allows(parsed("http://127.0.0.1" + path)); got != want {
						t.Errorf("%s is allowed: %t", path, got)
					}
				}
			}
		})
	}
}

func TestAPatternMatchesAsItsRegularExpressionWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`/[ab/*]{0,6}\$?`).Draw(t, "pattern")
		path := rapid.StringMatching(`/[ab/]{0,8}`).Draw(t, "path")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path)
		if got := !parseRules("User-agent: *\nDisallow: " + pattern).allows(parsed("http://127.0.0.1" + path)); got != want {
			t.Errorf("it matches: %t", got)
		}
	})
}

func TestTheDelayIsThatOfTheOwnGroup(t *testing.T) {
	if got := parseRules("User-agent: *\nCrawl-delay: 30\nUser-agent: factflow\nCrawl-delay: 2.5").crawlDelay; got != 2500*time.Millisecond {
		t.Errorf("got %s", got)
	}
}

func TestAServersErrorForbidsAllAndAMissingFileNothing(t *testing.T) {
	for status, allowed := range map[int]bool{401: true, 403: true, 404: true, 429: true, 500: false, 501: false, 522: false} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			t.Parallel()
			s := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/robots.txt" {
					w.WriteHeader(status)
				}
			}))
			_, err := New(testenv.Store(t), Options{}).Get(t.Context(), s.URL+"/a", Response{})
			if (err == nil) != allowed {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestARuleAfter500KiBIsObeyed(t *testing.T) {
	filler := strings.Repeat("Disallow: /old/\n", 500<<10/16)
	s := site(t, "User-agent: *\n"+filler+"Disallow: /late\n"+filler, hello)
	_, err := New(testenv.Store(t), Options{}).Get(t.Context(), s.URL+"/late", Response{})
	wantFault(t, err, "robots.txt forbids")
}

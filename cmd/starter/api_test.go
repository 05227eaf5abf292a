package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func (c caller) awaitTicks(name string, n int) (v watch.View) {
	c.t.Helper()
	testenv.Eventually(c.t, fmt.Sprint("tick ", n), func() bool {
		v = decoded[watch.View](c, c.ask(200, "GET /api/v1/watches/"+name, nil))
		return v.Ticks >= n && !v.Ticking
	})
	return v
}

func TestEveryRouteOfTheAPI(t *testing.T) {
	t.Parallel()
	hook := serveReceiver(t)
	silent := testenv.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	u := newUser(t, guard.Variable+"=127.0.0.1")
	c := u.start("", "serve", "--listen", "0", "--offer", bulletins).caller(u.token("Duty desk", "operator"))
	testenv.Holds(t, c.ask(200, "GET /api/v1/sources", nil), `"bulletins"`)

	order := object{"claims": []any{newDeadline, object{"id": "=old", "claim": oldDeadline}}, "sources": []string{"bulletins"}}
	id := c.startCheck(order, "Idempotency-Key: a")
	if again := c.startCheck(order, "Idempotency-Key: a"); again != id {
		t.Errorf("the same key started %s and %s", id, again)
	}
	c.ask(409, "POST /api/v1/checks", object{"claims": []string{oldDeadline}, "sources": []string{"bulletins"}}, "Idempotency-Key: a")
	actor, at := c.await(id, run.Completed).Actor, "GET /api/v1/runs/"+id
	results := listed[fact.Result](c, "/api/v1/runs/"+id+"/results?limit=1")
	if actor != "Duty desk" || !slices.Equal(verdicts(results), []fact.Verdict{fact.Supported, fact.Outdated}) {
		t.Fatalf("%s got %+v", actor, results)
	}
	testenv.Holds(t, c.ask(200, "GET /api/v1/artifacts/"+results[0].Evidence[0].Document, nil), results[0].Evidence[0].Text)
	for path, part := range map[string]string{"/results.csv": "'=old", "/results.jsonl": `"outdated"`, "/results.xlsx": "PK", "/audit": "Duty desk", "/history": "Judge"} {
		testenv.Holds(t, c.ask(200, at+path, nil), part)
	}
	bundle := c.ask(200, at+"/bundle", nil)
	if _, err := audit.Verify(strings.NewReader(bundle), int64(len(bundle)), decoded[audit.PublicKey](c, c.ask(200, "GET /api/v1/key", nil)).Fingerprint); err != nil {
		t.Error(err)
	}

	broken := c.startCheck(object{"claims": []string{oldDeadline}, "documents": []source.Upload{{Name: "broken.pdf", Content: []byte("%PDF-1.7")}}})
	testenv.Holds(t, c.await(broken, run.Failed).Error, "upload:broken.pdf", "damaged")
	gone := testenv.Serve(t, http.NotFoundHandler())
	uploaded := c.startCheck(object{
		"sources":     []string{gone.URL + "/page"},
		"claims_file": source.Upload{Name: "rumors.csv", Content: []byte("Claim;Seen\n" + oldDeadline + ";radio\n")},
		"documents":   []source.Upload{{Name: "note.txt", Content: []byte(oldDeadline + ".")}},
	})
	c.await(uploaded, run.Completed)
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+uploaded+"/failures", nil), gone.URL+"/page")
	testenv.Holds(t, c.ask(200, at+"/diff/"+uploaded, nil), `"outdated"`, `"supported"`)

	stuck := c.startCheck(object{"text": newDeadline + ".", "sources": []string{silent.URL}})
	c.ask(409, "GET /api/v1/runs/"+stuck+"/results", nil)
	c.ask(202, "POST /api/v1/runs/"+stuck+"/cancel", nil)
	c.await(stuck, run.Cancelled)
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+stuck, nil), `"cancelled_by":"Duty desk"`)
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+stuck+"/claims", nil), newDeadline)
	if runs := listed[runState](c, "/api/v1/runs?limit=1&status=completed&actor=Duty+desk"); len(runs) != 2 || runs[0].ID != uploaded {
		t.Errorf("got %+v", runs)
	}
	u.run(0, "eval", "claims", "examples/claims.jsonl", "--corpus", bulletins, "--out", t.TempDir())
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+u.lastRun().ID+"/files/metrics.json", nil), "accuracy")

	w := object{"name": "il", "claims": []string{oldDeadline}, "sources": []string{"bulletins"}, "schedule": object{"every_seconds": 1e7}, "paused": true, "receivers": []string{hook.URL + "/s3cret"}}
	if strings.Contains(c.ask(201, "POST /api/v1/watches", w), "s3cret") {
		t.Error("the receiver's URL is shown")
	}
	c.ask(409, "POST /api/v1/watches", w)
	for range 2 {
		c.ask(202, "POST /api/v1/watches/il/ticks", nil, "Idempotency-Key: b")
		c.awaitTicks("il", 1)
	}
	c.ask(201, "POST /api/v1/watches/il/reviews", object{"claim": "1", "verdict": "refuted", "note": "It never was"})
	testenv.Holds(t, c.ask(200, "GET /api/v1/watches/il/claims", nil), "overruled", "Duty desk")
	tick := listed[runState](c, "/api/v1/runs?watch=il")[0].ID
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+tick+"/results.csv", nil), ",run,review_verdict,", ",outdated,", tick+",refuted,Duty desk,It never was,")
	testenv.Holds(t, c.ask(200, "POST /api/v1/watches/il/reports", object{"run": uploaded}), `"repeat"`)
	testenv.Holds(t, c.ask(200, "GET /api/v1/watches/il/reports", nil), uploaded)
	testenv.Holds(t, c.ask(200, "GET /api/v1/watches/il/digest?since=1h", nil), oldDeadline, "It never was")
	c.ask(200, "PATCH /api/v1/watches/il", object{"revision": 1, "fail_after": 2})
	c.ask(409, "PATCH /api/v1/watches/il", object{"revision": 1, "fail_after": 5})
	if all := listed[watch.View](c, "/api/v1/watches?limit=1"); len(all) != 1 || all[0].Ticks != 1 || all[0].FailAfter != 2 || len(all[0].Receivers) != 1 {
		t.Errorf("got %+v", all)
	}
	c.ask(204, "DELETE /api/v1/watches/il", nil)
	c.ask(404, "GET /api/v1/watches/il", nil)

	metrics := c.ask(200, "GET /metrics", nil)
	testenv.Holds(t, metrics, `factflow_queue_wait_seconds_count{queue="cpu"}`, `origin="computed",stage="verify"`, "factflow_alerts_total")
	testenv.Holds(t, metrics, "factflow_source_failures_total 2") // the broken upload and the page that is gone
	if len(c.untried) > 0 {
		t.Errorf("never tried: %q", slices.Sorted(maps.Keys(c.untried)))
	}
}

func TestAWatchCanBeEditedWhileOthersLookAtIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.storeWatch("aid", func(w *watch.Watch) { w.Paused = true }, "Renters can apply")
	c := u.start("", "serve", "--listen", "0").caller("")
	var lookers sync.WaitGroup
	for range 3 {
		lookers.Go(func() {
			for range 8 {
				status, answer := c.try("GET /api/v1/watches/aid", nil)
				if status != http.StatusOK {
					t.Errorf("a look at the watch gave %d: %s", status, answer)
				}
			}
		})
	}
	defer lookers.Wait()
	for hours := range 4 {
		c.ask(200, "PATCH /api/v1/watches/aid", object{"schedule": object{"every_seconds": 3600 * (hours + 1)}})
	}
}

func TestACallerCannotReachIntoTheServer(t *testing.T) {
	t.Parallel()
	inner := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, newDeadline+".") }))
	byName := strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)
	u := newUser(t, "INNER="+inner.URL)
	c := u.start("", "serve", "--listen", "0", "--offer", bulletins).caller("")
	for message, extra := range map[string]object{
		"own files":      {"sources": []string{bulletins}},
		"no source":      {"sources": []string{"file://" + testenv.Root(t) + "/README.md"}},
		"and variables":  {"sources": []string{"env:INNER"}},
		guard.Variable:   {"sources": []string{inner.URL}},
		"verify_model":   {"verify_model": "./models"},
		"body.claims[0]": {"claims": []int{1}},
	} {
		order := object{"claims": []string{newDeadline}, "sources": []string{"bulletins"}}
		maps.Copy(order, extra)
		testenv.Holds(t, decoded[object](c, c.ask(422, "POST /api/v1/checks", order))["detail"].(string), message)
	}
	w := object{"name": "w", "claims": []string{newDeadline}, "sources": []string{"bulletins"}, "schedule": object{"every_seconds": 1e7}}
	for _, receiver := range []string{inner.URL, "env:INNER"} {
		w["receivers"] = []string{receiver}
		c.ask(422, "POST /api/v1/watches", w)
	}

	// A name tells nothing until it is dialled, and what the operator has fetched is not handed on.
	u.run(0, "scrape", "--source", byName+"/page.txt")
	inner.Asked()
	testenv.Holds(t, c.await(c.startCheck(object{"claims": []string{newDeadline}, "sources": []string{byName + "/page.txt"}}), run.Failed).Error, guard.Variable)
	w["receivers"] = []string{byName}
	c.ask(201, "POST /api/v1/watches", w)
	u.run(exitFailed, "watch", "test", "w").prints(guard.Variable)
	if asked := inner.Asked(); len(asked) > 0 {
		t.Errorf("the private server was asked for %q", asked)
	}
}

func TestFiftyClientsGetAResultOrA429EvenIfTheServerIsKilled(t *testing.T) {
	t.Parallel()
	const clients, most = 50, 32
	u, args := newUser(t), []string{"serve", "--listen", "0", "--offer", bulletins}
	serve := u.start("", append(args, "--no-workers")...) // so that none ends before all have asked
	c, accepted := serve.caller(""), make([]string, clients)
	var asking sync.WaitGroup
	for i := range clients {
		asking.Go(func() {
			status, data := c.try("POST /api/v1/checks", object{"claims": []object{{"id": fmt.Sprint("client ", i), "claim": newDeadline}}, "sources": []string{"bulletins"}})
			if status == http.StatusAccepted {
				accepted[i] = decoded[runState](c, string(data)).ID
			} else if status != http.StatusTooManyRequests || !strings.Contains(string(data), "try again") {
				t.Errorf("client %d got %d: %s", i, status, data)
			}
		})
	}
	asking.Wait()
	serve.kill()

	c = u.start("", args...).caller("")
	for i, id := range accepted {
		if id == "" {
			continue
		}
		if r := c.results(id); len(r) != 1 || r[0].ID != fmt.Sprint("client ", i) || r[0].Verdict != fact.Supported {
			t.Errorf("client %d got %+v", i, r)
		}
	}
	if runs := listed[runState](c, "/api/v1/runs?limit=7"); len(runs) != most || len(slices.DeleteFunc(accepted, func(id string) bool { return id == "" })) != most {
		t.Errorf("there are %d runs", len(runs))
	}
}

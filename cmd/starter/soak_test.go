package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/testenv"
	"factflow/internal/watch"
)

var (
	soakWatches = flag.Int("watches", 4, "how many watches share a source in TestManyWatches")
	soakTicks   = flag.Int("ticks", 3, "how many ticks each of them makes")
	soakEvery   = flag.String("every", "8s", "their interval")
)

// memory returns that of a process and then of its children, on Linux.
func memory(pid string) string {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	used := string(regexp.MustCompile(`RssAnon:.*`).Find(status))
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			used += ", " + memory(child)
		}
	}
	return used
}

// With -v it logs the memory of `serve` and of its Temporal server.
func TestManyWatchesShareTheirRequests(t *testing.T) {
	t.Parallel()
	const claims = 20
	site := serveChangingFEMA(t)
	u := newUser(t, "FACTFLOW_FEMA_URL="+site.URL)
	serve := u.serve()
	pool := make([]string, 2*claims)
	for i := range pool {
		pool[i] = fmt.Sprintf("Illinois residents have until November %d to apply", 1+i%min(30, *soakWatches))
		if *soakWatches > 10 {
			pool[i] += []string{"", " to FEMA"}[i/30]
		}
	}
	for i := range *soakWatches {
		u.start(strings.Join(pool[i%claims:][:claims], "\n"), "watch", "create", fmt.Sprint("w", i), "--source", "fema:4819", "--crawl-delay", "0", "--every", *soakEvery).exits(0)
	}

	ticks := func() (least, all int) {
		chains, _ := filepath.Glob(filepath.Join(u.home, "store", "ticks", "*"))
		counts := make([]int, *soakWatches)
		for i, chain := range chains {
			links, _ := os.ReadDir(chain)
			counts[i], all = len(links), all+len(links)
		}
		return slices.Min(counts), all
	}
	start, ticksBefore := time.Now(), 0
	for round := 1; round <= *soakTicks; round++ {
		testenv.Eventually(t, fmt.Sprint("round ", round), func() bool {
			time.Sleep(time.Second)
			least, _ := ticks()
			return least >= round
		})
		if round == 1 { // until now the watches were starting one by one
			site.Asked()
			_, ticksBefore = ticks()
		}
		t.Logf("round %d at %s: %s", round, time.Since(start).Round(time.Second), memory(fmt.Sprint(serve.Process.Pid)))
	}
	_, all := ticks()
	asked := len(slices.DeleteFunc(site.Asked(), func(address string) bool { return address != "/disaster/4819" }))
	if t.Logf("%d ticks asked %d times for the disaster's page", all-ticksBefore, asked); asked == 0 || asked >= all-ticksBefore {
		t.Error("they share nothing")
	}
	for _, v := range printed[watch.View](u.run(0, "watch", "list", "--json")) {
		if v.Stale || len(v.Verdicts) == 0 {
			t.Errorf("got %+v", v)
		}
	}
}

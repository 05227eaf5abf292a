// Command bench measures Factflow, beside the Python in peer/ where there is a peer. Run it through
// `make bench`; docs/performance.md has its figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
)

// bench is what all suites share.
type bench struct {
	program, released, python, data string
	rounds                          int
	// scratch is removed at the end.
	scratch string
}

type suite struct {
	name string
	run  func(*bench, context.Context) error
}

var suites = []suite{
	{"first", (*bench).first}, {"cold", (*bench).cold}, {"vitaminc", (*bench).vitaminC}, {"limit", (*bench).limit}, {"tick", (*bench).tick},
	{"verify", (*bench).verify}, {"embed", (*bench).embed}, {"rerank", (*bench).rerank}, {"generate", (*bench).generate},
	{"check", (*bench).check}, {"presets", (*bench).presets}, {"scale", (*bench).scale},
	{"index", (*bench).index}, {"fleet", (*bench).fleet},
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.program, "program", "./factflow", "the built `program`")
	flag.StringVar(&b.released, "released", "", "a released `program`, which takes turns with it in first, cold, vitaminc and tick")
	flag.StringVar(&b.python, "python", "python3", "a `python` with bench/peer/requirements.txt")
	flag.StringVar(&b.data, "data", "../shared/data", "the `folder` of the data sets")
	flag.IntVar(&b.rounds, "rounds", 3, "how often each side runs")
	child := flag.Bool("search", false, "be the child process of the suite index")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if *child {
		err = searchAsChild(ctx)
	} else {
		err = b.run(ctx, flag.Args())
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(ctx context.Context, names []string) (err error) {
	var known []string
	for _, s := range suites {
		known = append(known, s.name)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(known, name) }); i >= 0 {
		return fmt.Errorf("%q is none of the suites %s", names[i], known)
	}
	if b.rounds < 1 {
		return fmt.Errorf("-rounds must be 1 or more, unlike %d", b.rounds)
	}
	b.scratch, err = os.MkdirTemp("", "factflow-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	fmt.Printf("%d threads on %s/%s. A figure is the median of its rounds, with their range.\n",
		runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)
	for _, s := range suites {
		if len(names) == 0 || slices.Contains(names, s.name) {
			fmt.Printf("\n%s\n", s.name)
			if err := s.run(b, ctx); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

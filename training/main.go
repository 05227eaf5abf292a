// Command training fits and measures what is built into Factflow. README.md tells when to use it.
//
//	go run ./training passages -out FOLDER
//	go run ./training pairs -out pairs.jsonl [-spanish]
//	go run ./training translate -out spanish.jsonl CLAIMS
//	go run ./training ranking > ranking.json
//	go run ./training ablation RUN...
//	go run ./training repeats FILE
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/storage"
)

var commands = map[string]func(lab, context.Context, []string) error{
	"passages":  lab.findPassages,
	"pairs":     lab.writePairs,
	"translate": lab.translateClaims,
	"ranking":   lab.fitRanking,
	"ablation":  lab.ablate,
	"repeats":   lab.scoreRepeats,
}

func main() {
	log.SetFlags(0)
	if err := dispatch(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func dispatch(ctx context.Context, args []string) error {
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("name a command: passages, pairs, translate, ranking, ablation or repeats")
	}
	cfg, err := config.Load(config.Config{})
	if err != nil {
		return err
	}
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return err
	}
	models := model.NewRuntime(model.Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: model.Device(cfg.Device), HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken,
	})
	defer models.Close()
	return commands[args[0]](lab{s, models}, ctx, args[1:])
}

// lab has the store and the models that a run would use.
type lab struct {
	store  storage.Store
	models *model.Runtime
}

// named returns a model of the hub, at its pinned revision.
func (l lab) named(ctx context.Context, name string) (model.Model, error) {
	checkpoint, err := l.models.Hub().Pin(ctx, hub.Checkpoint{Name: name})
	if err != nil {
		return model.Model{}, err
	}
	return l.models.Model(ctx, model.Spec{Checkpoint: checkpoint})
}

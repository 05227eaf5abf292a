package activities

import (
	"slices"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/storage"
)

func TestAnAlertStaysEndedWhenItsCancellationIsGone(t *testing.T) {
	const (
		start = `<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><sender>eoc</sender><status>Actual</status>`
		order = start + `<identifier>1</identifier><sent>2025-05-09T08:00:00-06:00</sent><msgType>Alert</msgType>
			<info><event>Evacuation Order</event></info></alert>`
		cancel = start + `<identifier>2</identifier><sent>2025-05-09T10:00:00-06:00</sent><msgType>Cancel</msgType>
			<references>eoc,1,2025-05-09T08:00:00-06:00</references></alert>`
	)
	ctx, cpu := t.Context(), &CPU{Store: testenv.Store(t)}
	var earlier run.Earlier
	for i, files := range [][]string{{order, cancel}, {order}, {order}} {
		var snapshots []source.Snapshot
		for n, text := range files {
			content := must[storage.Ref](t)(storage.Put(ctx, cpu.Store, "snapshot/1", []byte(text)))
			snapshots = append(snapshots, source.Snapshot{Name: []string{"order.xml", "cancel.xml"}[n], Content: content})
		}
		in := ReadInput{Tick: run.Tick{Number: i + 1, Earlier: earlier}, Filter: source.Filter{Since: "2025-05-09"}}
		reading := must[run.Reading](t)(cpu.read(ctx, in, snapshots))
		earlier = run.Earlier{Snapshots: reading.Snapshots, Corpus: reading.Corpus}

		docs := must[[]fact.Document](t)(store.All(ctx, cpu.Store, run.DocumentsFormat, reading.Corpus))
		at := slices.IndexFunc(docs, func(doc fact.Document) bool { return doc.URL == "order.xml" })
		if got := fact.MomentText(docs[at].Expires); got != "2025-05-09 10:00 -06:00" {
			t.Errorf("at tick %d it expires at %s", i+1, got)
		}
	}
}

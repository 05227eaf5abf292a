package audit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
)

// Proof is what a bundle that passed has shown.
type Proof struct {
	Run        string    `json:"run"`
	ExportedAt time.Time `json:"exported_at"`
	// Fingerprint is that of the key that signed the bundle, and Pinned says that it was the one asked for.
	Fingerprint string `json:"fingerprint"`
	Pinned      bool   `json:"pinned"`
	// OtherKeys are those that sealed histories, where another worker's key did.
	OtherKeys  []string `json:"other_keys,omitempty"`
	Files      int      `json:"files"`
	Histories  int      `json:"histories"`
	Quotations int      `json:"quotations"`
	Ticks      int      `json:"ticks,omitempty"`
	ChainHead  string   `json:"chain_head,omitempty"`
}

type verifier struct {
	files files
	index
	manifest run.Manifest
	proof    Proof
}

// VerifyFile is Verify for the bundle at path.
func VerifyFile(path, pin string) (Proof, error) {
	f, err := os.Open(path)
	if err != nil {
		return Proof{}, fact.BadInput("read the bundle: %w", err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return Proof{}, err
	}
	proof, err := Verify(f, info.Size(), pin)
	if err != nil {
		err = fmt.Errorf("%s fails the check: %w", path, err)
	}
	return proof, err
}

// Verify checks a bundle with nothing but its own bytes. pin, if not empty, is the fingerprint that its
// key must have. An error names the file at fault.
func Verify(r io.ReaderAt, size int64, pin string) (Proof, error) {
	all, err := openZip(r, size)
	if err != nil {
		return Proof{}, err
	}
	v := &verifier{files: all}
	for _, check := range []func() error{func() error { return v.signature(pin) }, v.digests, v.seals, v.results, v.chain} {
		if err := check(); err != nil {
			return Proof{}, err
		}
	}
	return v.proof, nil
}

func (v *verifier) signature(pin string) error {
	signed, err := v.files.read(indexFile)
	signature, err2 := v.files.read(signatureFile)
	if err := cmp.Or(err, err2, v.files.decode(indexFile, &v.index)); err != nil {
		return err
	}
	if !signedBy(v.Key, []byte(signed), []byte(signature)) {
		return fmt.Errorf("the signature does not fit: %s or %s was changed", indexFile, signatureFile)
	}
	v.proof = Proof{Run: v.Run, ExportedAt: v.ExportedAt, Fingerprint: Fingerprint(v.Key), Pinned: pin != "", Files: len(v.files), Ticks: v.Ticks}
	if pin != "" && pin != v.proof.Fingerprint {
		return fmt.Errorf("it is signed with the key %s, not with %s", v.proof.Fingerprint, pin)
	}
	if v.Format != bundleFormat {
		return fmt.Errorf("it has the format %q, and this version of Factflow reads %q; upgrade it", v.Format, bundleFormat)
	}
	return nil
}

func (v *verifier) digests() error {
	const mostNamed = 20
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(v.Files)) {
		if digest, err := v.files.digest(name); err != nil {
			faults = append(faults, err)
		} else if digest != v.Files[name] {
			faults = append(faults, fmt.Errorf("%s was changed", name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.files)) {
		if v.Files[name] == "" && name != indexFile && name != signatureFile {
			faults = append(faults, fmt.Errorf("%s was added", name))
		}
	}
	return errors.Join(faults[:min(len(faults), mostNamed)]...)
}

// holds checks that the bundle has the content with that digest under the name.
func (v *verifier) holds(name, digest, needer string) error {
	if v.Files[name] != digest {
		return fmt.Errorf("%s is missing, or is not the file that %s names", name, needer)
	}
	return nil
}

func (v *verifier) seals() error {
	var seals []Seal
	var stored struct{ Data *run.Manifest }
	stored.Data = &v.manifest
	if err := cmp.Or(v.files.decode(sealsFile, &seals), v.files.decode(manifestFile, &stored)); err != nil {
		return err
	}
	if v.manifest.ID != v.Run {
		return fmt.Errorf("%s is that of another run", manifestFile)
	}
	for i, seal := range seals {
		if !seal.Valid() || seal.Run != v.Run {
			return fmt.Errorf("%s: the seal of %s is not a signed one of this run", sealsFile, historyFile(i))
		}
		if err := cmp.Or(v.holds(historyFile(i), seal.History, "its seal"), v.holds(manifestFile, cmp.Or(seal.Manifest, v.Files[manifestFile]), "the history's seal")); err != nil {
			return err
		}
		if key := Fingerprint(seal.Key); key != v.proof.Fingerprint && !slices.Contains(v.proof.OtherKeys, key) {
			v.proof.OtherKeys = append(v.proof.OtherKeys, key)
		}
	}
	v.proof.Histories = len(seals)
	return nil
}

// results checks that the lines are the results that the manifest names, and then their quotations.
func (v *verifier) results() error {
	text, err := v.files.read(resultsFile)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(strings.NewReader(text))
	for _, ref := range v.manifest.Results {
		var shard struct{ Data []fact.Result }
		if err := cmp.Or(v.holds(named("artifacts", ref.Digest), ref.Digest, manifestFile), v.files.decode(named("artifacts", ref.Digest), &shard)); err != nil {
			return err
		}
		for _, stored := range shard.Data {
			var line fact.Result
			err := lines.Decode(&line)
			a, _ := json.Marshal(line) // both were JSON a moment ago
			if b, _ := json.Marshal(stored); err != nil || !slices.Equal(a, b) {
				return fmt.Errorf("%s differs from what the run answered to the claim %s", resultsFile, stored.ID)
			}
			if err := v.quotations(stored); err != nil {
				return err
			}
		}
	}
	if lines.More() {
		return fmt.Errorf("%s has a result that the run did not give", resultsFile)
	}
	return nil
}

func (v *verifier) quotations(r fact.Result) error {
	for _, e := range r.Evidence {
		name, needer := named("documents", e.Document), "the claim "+r.ID
		if err := cmp.Or(v.holds(name, e.Document, needer), v.holds(named("snapshots", e.Snapshot), e.Snapshot, needer)); err != nil {
			return err
		}
		text, err := v.files.read(name)
		if err != nil {
			return err
		}
		if e.Start < 0 || e.End < e.Start || e.End > len(text) || e.In(text) != e.Text {
			return fmt.Errorf("%s does not hold, from byte %d to %d, what %s quotes", name, e.Start, e.End, needer)
		}
		v.proof.Quotations++
	}
	return nil
}

func (v *verifier) chain() error {
	var chain watch.Chain
	for number := 1; number <= v.Ticks; number++ {
		stored, err := v.files.read(tickFile(number))
		if err != nil {
			return err
		}
		if err := chain.Follow([]byte(stored)); err != nil {
			return fmt.Errorf("%s: %w", tickFile(number), err)
		}
	}
	if v.proof.ChainHead = chain.Head; v.Ticks > 0 {
		return v.holds(manifestFile, chain.Last.Manifest, tickFile(v.Ticks))
	}
	return nil
}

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
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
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
	// Withheld counts the pages and files of which the bundle has only the digest.
	Withheld int `json:"withheld,omitempty"`
	// Abridged names the files from which the server's paths were taken out. Only the bundle's own signature covers them.
	Abridged []string `json:"abridged,omitempty"`
}

type verifier struct {
	files files
	// pin is the fingerprint that the bundle's key must have, if any.
	pin string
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
		return Proof{}, fmt.Errorf("%s fails the check: %w", path, err)
	}
	return proof, nil
}

// Verify checks a bundle with nothing but its own bytes. pin, if not empty, is the fingerprint that its
// key must have. An error names the file at fault.
func Verify(r io.ReaderAt, size int64, pin string) (Proof, error) {
	all, err := openZip(r, size)
	if err != nil {
		return Proof{}, err
	}
	v := &verifier{files: all, pin: pin}
	for _, check := range []func() error{v.checkSignature, v.checkDigests, v.checkSeals, v.checkClaims, v.checkResults, v.checkChain} {
		if err := check(); err != nil {
			return Proof{}, err
		}
	}
	return v.proof, nil
}

func (v *verifier) checkSignature() error {
	signed, indexErr := v.files.read(indexFile)
	signature, signatureErr := v.files.read(signatureFile)
	if err := cmp.Or(indexErr, signatureErr); err != nil {
		return err
	}
	if err := v.files.decode(indexFile, &v.index); err != nil {
		return err
	}
	if !signedBy(v.Key, []byte(signed), []byte(signature)) {
		return fmt.Errorf("the signature does not fit: %s or %s was changed", indexFile, signatureFile)
	}
	v.proof = Proof{Run: v.Run, ExportedAt: v.ExportedAt, Files: len(v.files), Ticks: v.Ticks}
	v.proof.Fingerprint, v.proof.Pinned = Fingerprint(v.Key), v.pin != ""
	if v.proof.Pinned && v.pin != v.proof.Fingerprint {
		return fmt.Errorf("it is signed with the key %s, not with %s", v.proof.Fingerprint, v.pin)
	}
	v.proof.Withheld, v.proof.Abridged = len(v.Withheld), slices.Sorted(maps.Keys(v.Abridged))
	if v.Format != bundleFormat && v.Format != abridgedFormat {
		return fmt.Errorf("it has the format %q, and this version of Factflow reads %q; upgrade it", v.Format, bundleFormat)
	}
	return nil
}

func (v *verifier) checkDigests() error {
	const maxFaults = 20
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
	return errors.Join(faults[:min(len(faults), maxFaults)]...)
}

// require checks that the bundle's file of that name has the digest that referrer gives for it.
func (v *verifier) require(name, digest, referrer string) error {
	if v.digestAsStored(name) != digest {
		return fmt.Errorf("%s is missing, or is not the file that %s names", name, referrer)
	}
	return nil
}

func (v *verifier) checkSeals() error {
	var seals []Seal
	if err := v.files.decode(sealsFile, &seals); err != nil {
		return err
	}
	if err := v.files.decode(manifestFile, &struct{ Data *run.Manifest }{&v.manifest}); err != nil {
		return err
	}
	if v.manifest.ID != v.Run {
		return fmt.Errorf("%s is that of another run", manifestFile)
	}
	for i, seal := range seals {
		if !seal.Valid() || seal.Run != v.Run {
			return fmt.Errorf("%s: the seal of %s is not a signed one of this run", sealsFile, historyFile(i))
		}
		if err := v.require(historyFile(i), seal.History, "its seal"); err != nil {
			return err
		}
		// A seal that was made before the run ended names no manifest.
		if err := v.require(manifestFile, seal.Manifest, "the history's seal"); err != nil && seal.Manifest != "" {
			return err
		}
		if key := Fingerprint(seal.Key); key != v.proof.Fingerprint && !slices.Contains(v.proof.OtherKeys, key) {
			v.proof.OtherKeys = append(v.proof.OtherKeys, key)
		}
	}
	v.proof.Histories = len(seals)
	return nil
}

// checkResults checks that the lines are the results that the manifest names, and then their quotations.
func (v *verifier) checkResults() error {
	text, err := v.files.read(resultsFile)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(strings.NewReader(text))
	for _, ref := range v.manifest.Results {
		var shard struct{ Data []fact.Result }
		if err := v.decodeValue(ref, &shard); err != nil {
			return err
		}
		for _, stored := range shard.Data {
			var line fact.Result
			err := lines.Decode(&line)
			got, _ := json.Marshal(line) // both were JSON a moment ago
			want, _ := json.Marshal(stored)
			if err != nil || !slices.Equal(got, want) {
				return fmt.Errorf("%s differs from what the run answered to the claim %s", resultsFile, stored.ID)
			}
			if err := v.checkQuotations(stored); err != nil {
				return err
			}
		}
	}
	if lines.More() {
		return fmt.Errorf("%s has a result that the run did not give", resultsFile)
	}
	return nil
}

// decodeValue reads a list that the manifest names, with the parts that it shares with other ticks.
func (v *verifier) decodeValue(ref storage.Ref, value any) error {
	data, err := store.Assemble(ref, func(part storage.Ref) ([]byte, error) {
		name := digestFile("artifacts", part.Digest)
		if err := v.require(name, part.Digest, manifestFile); err != nil {
			return nil, err
		}
		text, err := v.files.read(name)
		return []byte(text), err
	})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", digestFile("artifacts", ref.Digest), err)
	}
	return nil
}

func (v *verifier) checkQuotations(r fact.Result) error {
	for _, e := range r.Evidence {
		name, referrer := digestFile("documents", e.Document), "the claim "+r.ID
		if err := v.require(name, e.Document, referrer); err != nil {
			return err
		}
		if err := v.require(digestFile("snapshots", e.Snapshot), e.Snapshot, referrer); err != nil {
			return err
		}
		text, err := v.files.read(name)
		if err != nil {
			return err
		}
		if e.Start < 0 || e.End < e.Start || e.End > len(text) || e.In(text) != e.Text {
			return fmt.Errorf("%s does not hold, from byte %d to %d, what %s quotes", name, e.Start, e.End, referrer)
		}
		v.proof.Quotations++
	}
	return nil
}

func (v *verifier) checkChain() error {
	var chain watch.Chain
	for number := 1; number <= v.Ticks; number++ {
		stored, err := v.files.read(tickFile(number))
		if err != nil {
			return err
		}
		if err := chain.Follow([]byte(stored)); err != nil {
			return fmt.Errorf("%s: %w", tickFile(number), err)
		}
		chain.Head = v.digestAsStored(tickFile(number))
	}
	v.proof.ChainHead = chain.Head
	if v.Ticks > 0 {
		return v.require(manifestFile, chain.Last.Manifest, tickFile(v.Ticks))
	}
	return nil
}

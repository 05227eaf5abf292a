package audit

import (
	"encoding/base64"
	"testing"

	"factflow/storage"
)

func TestATicksHistoryComesBackByteForByte(t *testing.T) {
	manifest := []byte(`{"data":{"watch":"helene"}}`)
	payload := func(text string) string { return `{"data":"` + base64.StdEncoding.EncodeToString([]byte(text)) + `"}` }
	for _, history := range []string{
		"{}", payload("a") + payload(string(manifest)), payload("a\x00b"), `{"data":"YR=="}{"data":"Y"}{"data":""}`, "a\x00b",
	} {
		kind, packed, err := packHistory([]byte(history), manifest)
		if err != nil {
			t.Fatal(err)
		}
		got, err := unpackHistory(kind, packed, manifest)
		if err != nil || string(got) != history {
			t.Errorf("%q came back as %q, %v", history, got, err)
		}
	}
}

func TestTheDictionaryOfStoredHistoriesNeverChanges(t *testing.T) {
	if got := storage.Digest(commonText); got != "sha256:60b33d84dac9ff514f25f72633116fc8800f02331cae42ddd4d8944735e4d6ff" {
		t.Errorf("no stored tick's history opens with the dictionary %s; a new one needs a new kind", got)
	}
}

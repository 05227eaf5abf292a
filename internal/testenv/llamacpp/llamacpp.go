// Package llamacpp starts a real llama.cpp server on loopback. Its model is far too small to judge claims, so it tests only the protocol.
package llamacpp

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/model/download"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

var chatModel = hub.Checkpoint{
	Name: "HuggingFaceTB/SmolLM2-135M-Instruct", Revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
	Files: map[string]download.Content{
		hub.ConfigFile:    {Digest: "sha256:8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a", Size: 861},
		hub.TokenizerFile: {Digest: "sha256:9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c", Size: 2104556},
		hub.WeightsFile:   {Digest: "sha256:5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c", Size: 269060552},
	},
}

// template is the model's own, except that it passes on only the start of the system message. The model could not follow the
// rest, and reading it would take most of a test's time.
const template = `{% for message in messages %}<|im_start|>{{ message.role }}
{% if message.role == 'system' %}{{ message.content[:80] }}{% else %}{{ message.content }}{% endif %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}`

// Start runs a server until the test ends, and returns its address up to /v1. Its context holds so many tokens, and it asks for the key.
func Start(t *testing.T, tokens int, key string) string {
	t.Helper()
	program := testenv.Program(t, "llama-server")
	address := testenv.FreeAddress(t)
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	testenv.Start(t, exec.Command(program,
		"--model", modelFile(t), "--jinja", "--chat-template", template, "--ctx-size", strconv.Itoa(tokens), "--parallel", "1",
		"--host", host, "--port", port, "--api-key", key, "--no-warmup",
		"--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32", // float32 throughout, like the weights
		"--threads", "1", // several threads wait for each other in a busy loop, which is very slow beside other tests
	))
	testenv.AwaitOK(t, "http://"+address+"/health")
	return "http://" + address + "/v1"
}

// modelFile brings the model into the usual cache, and converts it.
func modelFile(t *testing.T) string {
	t.Helper()
	c, err := config.Load(config.Config{Home: t.TempDir()})
	must(t, err)
	models := model.NewRuntime(model.Options{Cache: c.Cache, HubEndpoint: c.HubEndpoint}).Hub()
	files := map[string][]byte{}
	for name := range chatModel.Files {
		path, err := models.Fetch(t.Context(), chatModel, name)
		must(t, err)
		files[name], err = os.ReadFile(path)
		must(t, err)
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "model.gguf"))
	must(t, err)
	must(t, convert(file, files))
	must(t, file.Close())
	return file.Name()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

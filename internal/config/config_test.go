package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

// newHome clears the environment of settings and returns a home that holds the files.
func newHome(t *testing.T, files map[string]string) string {
	t.Helper()
	for _, s := range new(Config).settings() {
		t.Setenv(s.env, "")
	}
	home := testenv.Folder(t, files)
	t.Setenv("FACTFLOW_HOME", home)
	return home
}

func load(t *testing.T, flags Config) Config {
	t.Helper()
	c, err := Load(flags)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestDefaults(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"no file":       nil,
		"an empty file": {"config.yaml": ""},
		"only comments": {"config.yaml": "# device: cuda\n"},
	} {
		home := newHome(t, files)
		c := load(t, Config{})
		if c.Home != home || c.Store != filepath.Join(home, "store") || filepath.Base(c.Cache) != "factflow" ||
			c.Device != "auto" || c.Precision != "" || c.HubEndpoint != "https://huggingface.co" || c.VerifyModel != hub.DefaultVerifier {
			t.Errorf("with %s: %+v", name, c)
		}
	}
}

func TestFlagsBeatTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	newHome(t, map[string]string{"config.yaml": "embed_model: file\nrerank_model: file\nverify_model: file\n"})
	t.Setenv("FACTFLOW_RERANK_MODEL", "environment")
	t.Setenv("FACTFLOW_VERIFY_MODEL", "environment")
	if c := load(t, Config{VerifyModel: "flag"}); c.EmbedModel != "file" || c.RerankModel != "environment" || c.VerifyModel != "flag" {
		t.Errorf("got %+v", c)
	}
}

func TestSettingsHaveTheirKeysAndVariables(t *testing.T) {
	dir := t.TempDir()
	for _, tc := range []struct {
		key, env, value string
		field           func(Config) string
	}{
		{"cache", "FACTFLOW_CACHE", dir, func(c Config) string { return c.Cache }},
		{"store", "FACTFLOW_STORE", "s3://bucket/prefix", func(c Config) string { return c.Store }},
		{"s3_endpoint", "FACTFLOW_S3_ENDPOINT", "http://localhost:9000", func(c Config) string { return c.S3Endpoint }},
		{"onnxruntime", "FACTFLOW_ONNXRUNTIME", dir, func(c Config) string { return c.Library }},
		{"hf_endpoint", "HF_ENDPOINT", "http://localhost:8080", func(c Config) string { return c.HubEndpoint }},
		{"contact", "FACTFLOW_CONTACT", "ops@example.org", func(c Config) string { return c.Contact }},
		{"device", "FACTFLOW_DEVICE", "cuda", func(c Config) string { return c.Device }},
		{"precision", "FACTFLOW_PRECISION", "fp32", func(c Config) string { return c.Precision }},
		{"embed_model", "FACTFLOW_EMBED_MODEL", "a/b@c", func(c Config) string { return c.EmbedModel }},
	} {
		newHome(t, map[string]string{"config.yaml": tc.key + ": '" + tc.value + "'"})
		if got := tc.field(load(t, Config{})); got != tc.value {
			t.Errorf("the key %s gave %q", tc.key, got)
		}
		newHome(t, nil)
		t.Setenv(tc.env, tc.value)
		if got := tc.field(load(t, Config{})); got != tc.value {
			t.Errorf("%s gave %q", tc.env, got)
		}
	}
}

func TestHomeFlagChoosesTheFileAndIsMadeAbsolute(t *testing.T) {
	newHome(t, map[string]string{"config.yaml": "device: cuda"})
	t.Chdir(testenv.Folder(t, map[string]string{"other/config.yaml": "device: cpu"}))
	if c := load(t, Config{Home: "other"}); c.Device != "cpu" || !filepath.IsAbs(c.Home) || filepath.Base(c.Home) != "other" {
		t.Errorf("got %+v", c)
	}
}

func TestHomeFallsBackToTheUsersFolder(t *testing.T) {
	user := newHome(t, nil)
	t.Setenv("FACTFLOW_HOME", "")
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	if c := load(t, Config{}); c.Home != filepath.Join(user, ".factflow") {
		t.Errorf("the home is %s", c.Home)
	}
	if entries, err := os.ReadDir(user); err != nil || len(entries) > 0 {
		t.Errorf("loading wrote %v, %v", entries, err)
	}

	t.Setenv("HOME", "")
	t.Setenv("USERPROFILE", "")
	if _, err := Load(Config{}); err == nil || !strings.Contains(err.Error(), "FACTFLOW_HOME") {
		t.Errorf("without a user's folder: %v", err)
	}
}

func TestFileFromAWindowsEditorIsRead(t *testing.T) {
	newHome(t, map[string]string{"config.yaml": "\ufeffdevice: CPU\r\nprecision: FP32\r\n"})
	if c := load(t, Config{}); c.Device != "cpu" || c.Precision != "fp32" {
		t.Errorf("got %+v", c)
	}
}

func TestMistakesAreBadInputOfOneLine(t *testing.T) {
	for name, tc := range map[string]struct {
		files map[string]string
		flags Config
		want  string
	}{
		"an unknown key":       {files: map[string]string{"config.yaml": "\ndevcie: cpu"}, want: "line 2: field devcie"},
		"a token in the file":  {files: map[string]string{"config.yaml": "hf_token: secret"}, want: "hf_token"},
		"broken YAML":          {files: map[string]string{"config.yaml": "device: [cpu"}, want: "config.yaml"},
		"a folder for a file":  {files: map[string]string{"config.yaml/x": ""}, want: "config.yaml"},
		"an unknown device":    {flags: Config{Device: "tpu"}, want: `"tpu"`},
		"an unknown precision": {files: map[string]string{"config.yaml": "precision: fp8"}, want: `"fp8"`},
		"a two-line contact":   {flags: Config{Contact: "a\nb"}, want: "one line"},
	} {
		newHome(t, tc.files)
		_, err := Load(tc.flags)
		if _, bad := errors.AsType[*fact.InputError](err); !bad || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s gave %v; want bad input with %q", name, err, tc.want)
		}
	}
}

func TestALanguageModelsSettingsAreChecked(t *testing.T) {
	for _, c := range [][2]string{
		{"FACTFLOW_LLM_URL", "localhost:11434"}, {"FACTFLOW_LLM_URL", "http://me:hunter2@localhost/v1"},
		{"FACTFLOW_LLM_URL", "http://localhost/v1?key=hunter2"}, {"FACTFLOW_LLM_BELOW", "90"}, {"FACTFLOW_LLM_TIMEOUT", "60"},
		{"FACTFLOW_LLM_CONCURRENCY", "0"}, {"FACTFLOW_LLM_MAX_REQUESTS", "many"},
	} {
		t.Run(c[0], func(t *testing.T) {
			t.Setenv(c[0], c[1])
			_, err := Load(Config{Home: t.TempDir()})
			if err == nil || !strings.Contains(err.Error(), c[0]) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: got %v", c[1], err)
			}
		})
	}
}

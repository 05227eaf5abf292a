// Package config gathers the settings. Flags beat the environment, which beats config.yaml in the home.
package config

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/thlib/go-timezone-local/tzlocal"
	"go.yaml.in/yaml/v3"
	"golang.org/x/net/http/httpguts"

	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/model/hub"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// Config is the settings of one process. docs/configuration.md describes each.
type Config struct {
	Home         string `yaml:"-"`
	Cache        string `yaml:"cache"`
	Store        string `yaml:"store"`
	S3Endpoint   string `yaml:"s3_endpoint"`
	Library      string `yaml:"onnxruntime"`
	Trainer      string `yaml:"trainer"`
	HubEndpoint  string `yaml:"hf_endpoint"`
	HubToken     string `yaml:"-"`
	Contact      string `yaml:"contact"`
	AuditKey     string `yaml:"audit_key"`
	TimeZone     string `yaml:"time_zone"`
	Device       string `yaml:"device"`
	Precision    string `yaml:"precision"`
	Preset       string `yaml:"preset"`
	SecondModel  string `yaml:"second_model"`
	EmbedModel   string `yaml:"embed_model"`
	RerankModel  string `yaml:"rerank_model"`
	ExtractModel string `yaml:"extract_model"`
	Layer        string `yaml:"decision_layer"`
	VerifyModel  string `yaml:"verify_model"`

	MultilingualRerankModel string `yaml:"multilingual_rerank_model"`
	MultilingualVerifyModel string `yaml:"multilingual_verify_model"`

	LLMSettings `yaml:",inline"`
	// LLM and LLMServer are what LLMSettings say. LLM is zero unless a language model is set up.
	LLM       llm.Choice `yaml:"-"`
	LLMServer llm.Server `yaml:"-"`

	// These come from the environment alone.
	S3Region string `yaml:"-"`
	// Temporal is the address of the user's own cluster, or empty for the embedded server.
	Temporal   string `yaml:"-"`
	TemporalUI string `yaml:"-"`
	// Hosts has the names by which others reach the server, set apart by commas or spaces.
	Hosts    string        `yaml:"-"`
	Terminal string        `yaml:"-"`
	Network  crawl.Network `yaml:"-"`
	Secrets  *Secrets      `yaml:"-"`
}

// setting ties a field to its environment variable and its default.
type setting struct {
	field         *string
	env, fallback string
}

func (c *Config) settings() []setting {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = filepath.Join(c.Home, "cache")
	}
	return []setting{
		{&c.Cache, "FACTFLOW_CACHE", filepath.Join(cache, "factflow")},
		{&c.Store, "FACTFLOW_STORE", filepath.Join(c.Home, "store")},
		{&c.S3Endpoint, "FACTFLOW_S3_ENDPOINT", ""},
		{&c.S3Region, "AWS_REGION", os.Getenv("AWS_DEFAULT_REGION")},
		{&c.Temporal, "TEMPORAL_ADDRESS", ""},
		{&c.TemporalUI, "FACTFLOW_TEMPORAL_UI", ""},
		{&c.Hosts, "FACTFLOW_HOSTS", ""},
		{&c.Terminal, "TERM", ""},
		{&c.Library, "FACTFLOW_ONNXRUNTIME", ""},
		{&c.Trainer, "FACTFLOW_TRAINER", ""},
		{&c.HubEndpoint, "HF_ENDPOINT", "https://huggingface.co"},
		{&c.HubToken, "HF_TOKEN", ""},
		{&c.Contact, "FACTFLOW_CONTACT", ""},
		{&c.AuditKey, "FACTFLOW_AUDIT_KEY", filepath.Join(c.Home, "audit-key.pem")},
		{&c.TimeZone, "FACTFLOW_TIME_ZONE", ""},
		{&c.Device, "FACTFLOW_DEVICE", "auto"},
		{&c.Precision, "FACTFLOW_PRECISION", ""},
		{&c.Preset, "FACTFLOW_PRESET", string(check.Default)},
		{&c.SecondModel, "FACTFLOW_SECOND_MODEL", hub.LargeVerifier},
		{&c.EmbedModel, "FACTFLOW_EMBED_MODEL", hub.DefaultEmbedder},
		{&c.RerankModel, "FACTFLOW_RERANK_MODEL", hub.DefaultReranker},
		{&c.ExtractModel, "FACTFLOW_EXTRACT_MODEL", hub.DefaultExtractor},
		{&c.Layer, "FACTFLOW_DECISION_LAYER", ""},
		{&c.VerifyModel, "FACTFLOW_VERIFY_MODEL", hub.DefaultVerifier},
		{&c.MultilingualRerankModel, "FACTFLOW_MULTILINGUAL_RERANK_MODEL", hub.MultilingualReranker},
		{&c.MultilingualVerifyModel, "FACTFLOW_MULTILINGUAL_VERIFY_MODEL", hub.MultilingualVerifier},
		{&c.LLMURL, "FACTFLOW_LLM_URL", ""},
		{&c.LLMModel, "FACTFLOW_LLM_MODEL", ""},
		{&c.LLMBelow, "FACTFLOW_LLM_BELOW", "0.9"},
		{&c.LLMTimeout, "FACTFLOW_LLM_TIMEOUT", "2m"},
		{&c.LLMConcurrency, "FACTFLOW_LLM_CONCURRENCY", "4"},
		{&c.LLMMaxRequests, "FACTFLOW_LLM_MAX_REQUESTS", "10000"},
	}
}

// Load completes flags, whose empty fields were not given.
func Load(flags Config) (Config, error) {
	home, err := findHome(cmp.Or(flags.Home, os.Getenv("FACTFLOW_HOME")))
	if err != nil {
		return Config{}, err
	}
	c, err := readFile(filepath.Join(home, "config.yaml"))
	if err != nil {
		return c, err
	}
	c.Home = home
	for _, path := range []*string{&c.Cache, &c.Store, &c.Library, &c.Trainer, &c.Layer, &c.AuditKey} {
		*path = resolve(*path, home)
	}
	given := flags.settings()
	for i, s := range c.settings() {
		*s.field = cmp.Or(*given[i].field, os.Getenv(s.env), *s.field, s.fallback)
	}

	if _, err := fact.ParseZone(c.TimeZone); err != nil {
		return c, err
	}
	c.Device, c.Precision = strings.ToLower(c.Device), strings.ToLower(c.Precision)
	if !slices.Contains([]string{"auto", "cpu", "cuda"}, c.Device) {
		return c, fact.BadInput("the device %q is none of auto, cpu and cuda", c.Device)
	}
	if !slices.Contains([]string{"", "int8", "fp16", "fp32"}, c.Precision) {
		return c, fact.BadInput("the precision %q is none of int8, fp16 and fp32", c.Precision)
	}
	usual, err := check.Pipeline{Search: check.Search{Preset: check.Preset(c.Preset)}}.Complete()
	if err != nil {
		return c, err
	}
	c.Preset = string(usual.Preset)
	if !httpguts.ValidHeaderFieldValue(c.Contact) {
		return c, fact.BadInput("the contact %q must be one line of text, such as a mail address", c.Contact)
	}
	c.Secrets = new(Secrets)
	if err := c.parseLLM(); err != nil {
		return c, err
	}
	c.Network = crawl.NewNetwork(c.Secrets.Get)
	c.Network.Mirrors, err = source.Mirrors(os.Getenv)
	if err != nil {
		return c, err
	}
	c.Network.Guard, err = guard.New(os.Getenv(guard.Variable))
	return c, err
}

// Zone returns the zone of times that name none: the one that is set, or else the machine's.
func (c Config) Zone() fact.Zone {
	name := c.TimeZone
	if name == "" {
		name, _ = tzlocal.RuntimeTZ() // empty if the machine has no name for its zone
	}
	zone, _ := fact.ParseZone(name)
	return cmp.Or(zone, fact.MachineZone)
}

// Model returns the name of the model that the settings choose for a role.
func (c Config) Model(role check.Role) string {
	return map[check.Role]string{
		check.Embed: c.EmbedModel, check.Rerank: c.RerankModel, check.Extract: c.ExtractModel,
		check.Verify: c.VerifyModel, check.Reread: c.SecondModel, check.Encode: c.EmbedModel,
		check.RerankMultilingual: c.MultilingualRerankModel, check.VerifyMultilingual: c.MultilingualVerifyModel,
	}[role]
}

// OpenStore opens the store that the settings name.
func (c Config) OpenStore(ctx context.Context) (storage.Store, error) {
	return storage.Open(ctx, c.Store, storage.S3{Endpoint: c.S3Endpoint, Region: c.S3Region})
}

// resolve makes a path in config.yaml mean the same from every folder.
func resolve(path, home string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if dir, err := os.UserHomeDir(); err == nil {
			return filepath.Join(dir, rest)
		}
	}
	if path == "" || filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(home, path)
}

func findHome(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", fact.BadInput("set FACTFLOW_HOME to a folder for Factflow's data, since %w", err)
	}
	return filepath.Join(dir, ".factflow"), nil
}

func readFile(path string) (Config, error) {
	var c Config
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, fact.BadInput("read the settings: %w", err)
	}
	text, err := textfile.Decode(path, data)
	if err != nil {
		return c, err
	}
	decoder := yaml.NewDecoder(bytes.NewBufferString(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c); err != nil && !errors.Is(err, io.EOF) {
		return c, fact.BadInput("%s: %s", path, strings.Join(strings.Fields(err.Error()), " "))
	}
	return c, nil
}

// Secrets has the variables that a source or a receiver names in place of its credentials: those of the
// environment, and those that were typed to this process. It is safe for concurrent use.
type Secrets struct{ typed sync.Map }

// Get returns a variable's value, or "" if it has none.
func (s *Secrets) Get(name string) string {
	if value, ok := s.typed.Load(name); ok {
		return value.(string)
	}
	return os.Getenv(name)
}

// Set gives a variable a value for this process's own workers.
func (s *Secrets) Set(name, value string) { s.typed.Store(name, value) }

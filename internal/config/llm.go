package config

import (
	"cmp"
	"strconv"
	"time"

	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
)

// LLMSettings are those of the language model, as they were written. Its key is a secret, and has no place here.
type LLMSettings struct {
	LLMURL         string `yaml:"llm_url"`
	LLMModel       string `yaml:"llm_model"`
	LLMBelow       string `yaml:"llm_below"`
	LLMTimeout     string `yaml:"llm_timeout"`
	LLMConcurrency string `yaml:"llm_concurrency"`
	LLMMaxRequests string `yaml:"llm_max_requests"`
}

// parseLLM sets LLMServer and, if both an address and a model are given, LLM.
func (c *Config) parseLLM() error {
	if c.LLMURL != "" {
		if err := llm.CheckURL(c.LLMURL); err != nil {
			return fact.BadInput("FACTFLOW_LLM_URL: %w", err)
		}
	}
	below, err := strconv.ParseFloat(c.LLMBelow, 64)
	if err != nil || !(below > 0 && below <= 1) {
		return fact.BadInput("FACTFLOW_LLM_BELOW must be a confidence above 0 and up to 1, unlike %q", c.LLMBelow)
	}
	timeout, err := time.ParseDuration(c.LLMTimeout)
	if err != nil || timeout <= 0 {
		return fact.BadInput("FACTFLOW_LLM_TIMEOUT must be a duration such as 90s or 5m, unlike %q", c.LLMTimeout)
	}
	concurrency, badConcurrency := count("FACTFLOW_LLM_CONCURRENCY", c.LLMConcurrency)
	maxRequests, badMaxRequests := count("FACTFLOW_LLM_MAX_REQUESTS", c.LLMMaxRequests)
	secrets := c.Secrets
	c.LLMServer = llm.Server{
		URL: c.LLMURL, Key: func() string { return secrets.Get(llm.KeyVariable) },
		Timeout: timeout, Concurrency: concurrency, MaxRequests: maxRequests,
	}
	if c.LLMURL != "" && c.LLMModel != "" {
		c.LLM = llm.Choice{Model: c.LLMModel, Below: below}
	}
	return cmp.Or(badConcurrency, badMaxRequests)
}

func count(name, value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 {
		return 0, fact.BadInput("%s must be a whole number above 0, unlike %q", name, value)
	}
	return n, nil
}

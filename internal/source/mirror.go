package source

import (
	"net/url"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/fema"
	"factflow/internal/source/fetch"
	"factflow/internal/source/openfema"
)

// Mirrors returns the mirrors that the environment's variables name.
func Mirrors(getenv func(string) string) ([]fetch.Mirror, error) {
	var mirrors []fetch.Mirror
	for _, m := range []struct{ variable, origin string }{
		{"FACTFLOW_OPENFEMA_URL", openfema.Origin}, // first, since it lies under FEMA's
		{"FACTFLOW_FEMA_URL", fema.Origin},
		{"FACTFLOW_NWS_URL", alert.Origin},
	} {
		value := getenv(m.variable)
		if value == "" {
			continue
		}
		address, err := fetch.ParseAddress(value, m.variable)
		if err != nil {
			return nil, fact.BadInput("%s: %w", m.variable, err)
		}
		// A bare host mirrors the whole site, and has the API at the same path.
		if u, _ := url.Parse(address.URL); m.origin == openfema.Origin && strings.Trim(u.Path, "/") == "" {
			mirrors = append(mirrors, fetch.Mirror{Origin: m.origin, Address: address, Path: strings.TrimPrefix(m.origin, fema.Origin)})
		} else {
			mirrors = append(mirrors, fetch.Mirror{Origin: m.origin, Address: address})
		}
	}
	return mirrors, nil
}

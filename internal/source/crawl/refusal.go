package crawl

import (
	"fmt"

	"factflow/internal/source/fema"
	"factflow/internal/source/openfema"
	"factflow/internal/source/page"
)

// withOtherWays adds to a 403 from fema.gov, which often gives one to programs, how else its facts can be had.
func withOtherWays(address string, refusal error) error {
	api, site := openfema.Kind.Site, fema.Kind.Site
	switch {
	case page.Under(address, api.Origin):
		return fmt.Errorf("%w; name an answer saved from a browser, or set %s to a mirror", refusal, api.MirrorVariable)
	case page.Under(address, site.Origin):
		return fmt.Errorf("%w; fema.gov often refuses programs, so use OpenFEMA (openfema:NUMBER), "+
			"name pages saved from a browser, or set %s to a mirror", refusal, site.MirrorVariable)
	}
	return refusal
}

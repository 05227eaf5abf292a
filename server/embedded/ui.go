package embedded

import (
	"errors"
	"io/fs"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/csrf"
	"github.com/temporalio/ui-server/v2/server/route"
	"github.com/temporalio/ui-server/v2/ui"
)

// UI returns Temporal's own Web UI for the server at address. It can change nothing, and asks for no
// token, so it belongs on loopback. It is put together from its routes, since its own server would answer
// to any host name and end the process if its port is taken.
func UI(address, namespace string) (http.Handler, error) {
	settings, err := config.NewConfigProviderWithRefresh(&config.Config{
		TemporalGRPCAddress: address, DefaultNamespace: namespace, EnableUI: true, DisableNewsFetch: true, DisableWriteActions: true,
	})
	if err != nil {
		return nil, err
	}
	all, err := ui.Assets()
	if err != nil {
		return nil, err
	}
	assets, err := fs.Sub(all, "local")
	if err != nil {
		return nil, err
	}
	e := echo.New()
	e.Use(csrf.EnsureTokenCookie(false)) // its script expects one
	route.SetRenderRoute(e, "")
	return e, errors.Join(route.SetAPIRoutes(e, settings, nil), route.SetUIRoutes(e, "", assets))
}

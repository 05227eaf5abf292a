package embedded

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/temporalio/ui-server/v2/server/api"
	"github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/csrf"
	"github.com/temporalio/ui-server/v2/ui"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"
)

// UI returns Temporal's own Web UI for the server at address, to be served under the path prefix. It can change nothing, and
// asks for no token, so it belongs behind the console's gate. It is put together from its handlers, since its own server
// needs a port, and has no policy for scripts under a prefix.
func UI(address, namespace, prefix string, home *tls.Config) (http.Handler, error) {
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
	page, err := indexPage(assets, prefix)
	if err != nil {
		return nil, err
	}
	const largestAnswer = 64 << 20
	conn, err := grpc.NewClient(address,
		grpc.WithTransportCredentials(credentials.NewTLS(home)),
		grpc.WithUnaryInterceptor(readOnly),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestAnswer)))
	if err != nil {
		return nil, err
	}

	e := echo.New()
	e.Use(csrf.EnsureTokenCookie(false)) // its script expects one
	e.GET("/api/v1/settings", api.GetSettings(settings))
	e.GET("/api/v1"+api.WorkflowRawHistoryUrl, api.WorkflowRawHistoryHandler(workflowservice.NewWorkflowServiceClient(conn)))
	e.Match([]string{http.MethodGet, http.MethodPost}, "/api/v1/*", api.TemporalAPIHandler(settings, nil, conn))
	e.GET("/_app/*", echo.WrapHandler(http.FileServerFS(assets)))
	e.GET("/*", page)
	return http.StripPrefix(prefix, e), nil
}

var readingCall = regexp.MustCompile(`^(?:Get|List|Count|Describe|Query)[A-Z]`)

// readOnly refuses every call that could change something. A request's method and path cannot tell: a query is a POST, and a
// workflow's id may look like a part of the path.
func readOnly(
	ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption,
) error {
	if !readingCall.MatchString(path.Base(method)) {
		return status.Error(codes.Unimplemented, "this Web UI is read-only")
	}
	return invoke(ctx, method, request, reply, conn, opts...)
}

var (
	ownPolicy   = regexp.MustCompile(`(?i)<meta http-equiv="content-security-policy"[^>]*>`)
	startScript = regexp.MustCompile(`(?s)<script>(.*?)</script>`)
)

// indexPage serves the UI's one page, moved under prefix. The page shares the console's origin, so its policy lets it run only
// the UI's own scripts, and ask no other host for anything.
func indexPage(assets fs.FS, prefix string) (echo.HandlerFunc, error) {
	built, err := fs.ReadFile(assets, "index.html")
	if err != nil {
		return nil, err
	}
	move := strings.NewReplacer(`base: ""`, `base: "`+prefix+`"`, `"/_app/`, `"`+prefix+`/_app/`)
	page := ownPolicy.ReplaceAllString(move.Replace(string(built)), "")
	script := startScript.FindStringSubmatch(page)
	if script == nil {
		return nil, errors.New("the page of Temporal's Web UI has no script that starts it")
	}
	sum := sha256.Sum256([]byte(script[1]))
	policy := fmt.Sprintf("default-src 'self'; script-src 'self' 'sha256-%s'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "+
		"font-src 'self' data:; manifest-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
		base64.StdEncoding.EncodeToString(sum[:]))
	return func(c echo.Context) error {
		c.Response().Header().Set("Content-Security-Policy", policy)
		return c.HTML(http.StatusOK, page)
	}, nil
}

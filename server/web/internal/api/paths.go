package api

import (
	"context"
	"io"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/host/paths"
)

// hidePaths takes the server's paths out of every answer that is JSON, a problem too.
func (a *API) hidePaths(ctx huma.Context, _ string, v any) (any, error) {
	watch := ""
	if strings.HasPrefix(ctx.Operation().Path, "/watches/") {
		watch = ctx.Param("name")
	}
	return paths.Hide(a.Paths.Of(ctx.Context(), watch, ctx.Param("run"), ctx.Param("other")), v), nil
}

func (a *API) output(ctx context.Context, in *struct {
	RunPath
	Name string `path:"name"`
}) (*huma.StreamResponse, error) {
	content, err := a.Runs.Output(ctx, in.Run, in.Name)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	return a.download(in.Name, bytesType, func(w io.Writer) error {
		_, err := w.Write(a.Paths.Of(ctx, "", in.Run).File(in.Name, data))
		return err
	}), err
}

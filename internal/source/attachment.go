package source

import (
	"context"
	"errors"
	"slices"

	"factflow/internal/source/page"
)

// readAttachment reads a file that came in a mail. One of no known kind gets the advice that it would get in a folder.
func readAttachment(ctx context.Context, in page.Input) (page.Content, error) {
	matches := func(kind page.Kind) bool { return kind.Matches(in) }
	if in.Extension() != "" && !slices.Contains(extensions(), in.Extension()) && !slices.ContainsFunc(kinds(), matches) {
		return page.Content{}, errors.New(kindFault(in.Extension(), extensions()))
	}
	return readKind(ctx, in)
}

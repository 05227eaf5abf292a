package app

import (
	"context"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/temporal"

	"factflow/internal/run"
	"factflow/workflows"
)

// searchable reports whether the cluster knows the runs' search attributes. It adds them if it may:
// Temporal Cloud leaves that to its own tools.
func (a *App) searchable(ctx context.Context) bool {
	names := workflows.SearchAttributeNames()
	known := func() bool {
		_, err := a.client.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: strings.Join(names, " = '-' AND ") + " = '-'"})
		return err == nil
	}
	if known() {
		return true
	}
	request := &operatorservice.AddSearchAttributesRequest{Namespace: a.namespace, SearchAttributes: map[string]enums.IndexedValueType{}}
	for _, name := range names {
		request.SearchAttributes[name] = enums.INDEXED_VALUE_TYPE_KEYWORD
	}
	if _, err := a.client.OperatorService().AddSearchAttributes(ctx, request); err != nil {
		return false
	}
	const cacheLife = 15 * time.Second // of the cluster's copy of a namespace
	waiting, cancel := context.WithTimeout(ctx, cacheLife)
	defer cancel()
	return until(waiting, func() (bool, error) { return known(), nil }) == nil
}

func (a *App) searchAttributes(ctx context.Context, r run.Request) temporal.SearchAttributes {
	if !a.searchable(ctx) {
		return temporal.SearchAttributes{}
	}
	return workflows.SearchAttributes(r)
}

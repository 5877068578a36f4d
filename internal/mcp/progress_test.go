package mcp

import (
	"context"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestASlowCallSendsProgress(t *testing.T) {
	s := connect(t, project(t, map[string]string{"a.md": "Hello."})).server
	near, far := sdk.NewInMemoryTransports()
	if _, err := s.sdk.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	// The call waits in the queue until the client has heard of it.
	for range maxRunning {
		s.running <- struct{}{}
	}
	heard := make(chan *sdk.ProgressNotificationParams, 100)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, n *sdk.ProgressNotificationClientRequest) {
			if heard <- n.Params; n.Params.Progress == 1 {
				<-s.running
			}
		},
	}).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	call := &sdk.CallToolParams{Name: "cite", Arguments: args{}}
	call.SetProgressToken("mine")
	if result, err := session.CallTool(t.Context(), call); err != nil || result.IsError {
		t.Fatal(result, err)
	}
	if first := <-heard; first.ProgressToken != "mine" || !strings.HasPrefix(first.Message, "cite (") {
		t.Errorf("got %+v", first)
	}
}

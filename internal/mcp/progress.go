package mcp

import (
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/sys/progress"
)

// notifyProgress has a long call send a notification each second, if the client gave a token for them.
func notifyProgress(ctx context.Context, asked *sdk.CallToolRequest) (context.Context, *progress.Meter) {
	if asked.Params == nil || asked.Params.GetProgressToken() == nil {
		return ctx, nil
	}
	sent := 0.0 // the protocol wants a figure that only rises, and the whole is not known
	return progress.Start(ctx, clip(asked.Params.Name, maxPath), notifier(func(status string) {
		sent++
		// A client that has left misses the answer too.
		_ = asked.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: asked.Params.GetProgressToken(), Progress: sent, Message: status})
	}), time.Second)
}

type notifier func(status string)

func (n notifier) Show(status string) { n(status) }
func (notifier) Hide()                {}

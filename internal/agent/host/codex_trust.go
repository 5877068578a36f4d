package host

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/go-json-experiment/json"
)

// codexUntrusted compares a hook with what the user's config.toml recorded when it was trusted.
func codexUntrusted(user Decode, hook Placed) string {
	var config struct {
		Hooks struct {
			State map[string]struct {
				Hash    string `toml:"trusted_hash"`
				Enabled *bool  `toml:"enabled"`
			} `toml:"state"`
		} `toml:"hooks"`
	}
	user(&config)
	event := map[string]string{"UserPromptSubmit": "user_prompt_submit", "PostToolUse": "post_tool_use", "Stop": "stop"}[hook.Event]
	switch state := config.Hooks.State[fmt.Sprintf("%s:%s:%d:%d", hook.File, event, hook.Group, hook.Index)]; {
	case state.Enabled != nil && !*state.Enabled:
		return "you have switched it off: type /hooks in Codex"
	case state.Hash == "":
		return "you have not trusted it: type /hooks in Codex"
	case state.Hash != codexHash(event, hook):
		return "it has changed since you trusted it: type /hooks in Codex"
	}
	return ""
}

// codexHash is hook_hash of codex-rs/hooks/src/engine/discovery.rs: that of the handler as JSON with sorted keys and its defaults filled in.
func codexHash(event string, hook Placed) string {
	const defaultTimeout = 600
	handler := map[string]any{"type": "command", "command": hook.Command, "timeout": cmp.Or(hook.Timeout, defaultTimeout), "async": hook.Async}
	identity := map[string]any{"event_name": event, "hooks": []any{handler}}
	if hook.Status != "" {
		handler["statusMessage"] = hook.Status
	}
	if hook.Matcher != "" && event == "post_tool_use" {
		identity["matcher"] = hook.Matcher
	}
	text, _ := json.Marshal(identity, json.Deterministic(true)) // a hook that cannot be written matches no hash
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}

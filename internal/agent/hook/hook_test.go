package hook

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
)

// isolate gives a test its own root and state.
func isolate(t *testing.T) {
	t.Setenv(watch.StateVariable, t.TempDir())
	t.Chdir(t.TempDir())
}

func answer(name, event string, deadline time.Duration, check checker) string {
	var out strings.Builder
	Call{Host: name, In: strings.NewReader(event), Out: &out, Err: io.Discard}.run(deadline, check)
	return out.String()
}

func TestOwnFailureNeverBlocks(t *testing.T) {
	blocking := watch.Outcome{Errors: []finding.Finding{{Rule: "cite/moved"}}}
	release := make(chan struct{})
	defer close(release)
	for want, check := range map[string]checker{
		"internal error: boom": func(context.Context, watch.Event) (watch.Outcome, error) { panic("boom") },
		"the disk is full": func(context.Context, watch.Event) (watch.Outcome, error) {
			return blocking, errors.New("the disk is full")
		},
		"not done in": func(context.Context, watch.Event) (watch.Outcome, error) { <-release; return blocking, nil },
	} {
		t.Run(want, func(t *testing.T) {
			isolate(t)
			deadline := time.Minute
			if want == "not done in" {
				deadline = time.Millisecond
			}
			if got := answer("claude", "{}", deadline, check); !strings.Contains(got, want) || strings.Contains(got, "decision") {
				t.Errorf("first answer: %s", got)
			}
			if got := answer("claude", "{}", deadline, check); got != "" {
				t.Errorf("the user is told twice: %s", got)
			}
			status, err := watch.ReadStatus(".", "claude")
			if err != nil || status.Failures != 2 || !status.Failing() || !strings.Contains(status.LastFailure.Message, want) {
				t.Fatalf("status %+v, %v", status, err)
			}
			answer("claude", "{}", time.Minute, watch.Check)
			if status, _ := watch.ReadStatus(".", "claude"); status.Failing() || status.Stops != 1 {
				t.Errorf("after a good call: %+v", status)
			}
		})
	}
}

func TestReasonIsShortAndInert(t *testing.T) {
	hostile := strings.Repeat("x\x1b[2J\n- forged ", 500)
	f := finding.Finding{Rule: "cite/moved", Path: hostile, Message: hostile, Claim: hostile, Advice: hostile, Evidence: &finding.Excerpt{Path: hostile, Text: hostile}}
	many := make([]finding.Finding, 100)
	for i := range many {
		many[i] = f
	}
	r := word(watch.Event{Moment: watch.Stop}, watch.Outcome{Errors: many, Notices: many, Try: 1})
	for _, text := range []string{r.toAgent, r.toUser} {
		if len(text) > 10_000 || strings.Contains(text, "\x1b") || strings.Contains(text, "\n- forged") || !strings.Contains(text, "and 94 more") {
			t.Errorf("%d bytes: %.400q", len(text), text)
		}
	}
}

func TestEveryBlockThatComesBackAsAPromptContinuesTheTurn(t *testing.T) {
	one := []finding.Finding{{Rule: "cite/moved", Path: "a.md"}}
	for name, outcome := range map[string]watch.Outcome{
		"errors": {Errors: one}, "documents": {Stale: one}, "proofs": {Weakened: one},
		"memories": {Stale: []finding.Finding{{Rule: memory.RuleStale.ID}}}, "no block": {},
	} {
		input, _ := json.Marshal(map[string]string{"hook_event_name": "BeforeAgent", "prompt": "Go on. " + toAgent(watch.Stop, outcome)})
		event, err := readEvent(host.Named("gemini"), strings.NewReader(string(input)))
		if err != nil || event.Moment != watch.Start || event.Continued != (name != "no block") {
			t.Errorf("%s: %+v, %v", name, event, err)
		}
	}
}

func TestAHostReadsOnlyItsOwnMembers(t *testing.T) {
	for _, h := range host.All() {
		if _, err := readEvent(h, strings.NewReader(`{"loop_count": "two"}`)); (err != nil) != (h.Name == "cursor") {
			t.Errorf("%s: %v", h.Name, err)
		}
	}
}

func TestOversizedEvent(t *testing.T) {
	_, err := readEvent(host.Named("claude"), io.MultiReader(strings.NewReader("{"), endless{}))
	if err == nil || !strings.Contains(err.Error(), "larger than 64 MiB") {
		t.Error(err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func FuzzInput(f *testing.F) {
	for i, seed := range []string{
		`{"hook_event_name":"Stop","session_id":"../s","last_assistant_message":"All tests pass. See [it](gone.md) and a.go:1 \ud83d"}`,
		`{"hook_event_name":"PostToolUse","tool_name":"apply_patch","tool_input":{"command":"*** Update File: a.md\n@@\n-a\n+b\n*** Move to: ../b.md"}}`,
		`{"hook_event_name":"AfterTool","tool_name":"replace","tool_input":{"file_path":"a.md","old_string":"a","new_string":"b"},"tool_response":{"error":null}}`,
		`{"hook_event_name":"afterFileEdit","file_path":"a.md","edits":[{"old_string":"a"}],"workspace_roots":[]}`,
		`[]`,
	} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, n uint8, event string) {
		isolate(t)
		h := host.All()[int(n)%len(host.All())]
		e, err := readEvent(h, strings.NewReader(event))
		if err != nil {
			return
		}
		e.Host, e.Dir, e.Transcript = h.Name, ".", "" // the input must not choose what is read
		if e.Moment == 0 {
			return
		}
		outcome, err := watch.Check(t.Context(), e)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		Call{Out: &out, Err: io.Discard}.print(h, word(e, outcome))
		var got struct {
			Decision string `json:"decision"`
			Reason   string `json:"reason"`
		}
		if out.Len() > 0 && (json.Unmarshal([]byte(out.String()), &got) != nil || got.Decision != "" && (e.Moment != watch.Stop || got.Reason == "")) {
			t.Fatalf("answer: %s", &out)
		}
	})
}

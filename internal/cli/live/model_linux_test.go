package live

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

type object = map[string]any

// A step is one answer of the model: words, or a call of a tool.
type step struct {
	text  string
	tool  string
	space string // the tool's namespace, for Codex
	input any
	// from, if set, makes the step from the request.
	from func(request string) step
}

// mainPrompt opens each session. A request without it is a subagent's.
const mainPrompt = "Do the main task."

// A model plays a script over the protocols of Anthropic, OpenAI and Google.
type model struct {
	sync.Mutex
	main, sub []step
	// anyRequest gives the script to requests without tools too. Otherwise those are the program's own, such as for a title.
	anyRequest bool
	answers    int
	last       string // request that the main script answered
}

func (m *model) next(request string) (s step, id string) {
	m.Lock()
	defer m.Unlock()
	m.answers++
	id = fmt.Sprint(m.answers)
	hasTools := strings.Contains(request, `"tools":[{`) && !strings.Contains(request, `"functionDeclarations":[]`)
	script := &m.main
	switch {
	case !hasTools && !m.anyRequest:
		return step{text: "{}"}, id
	case strings.Contains(request, subPrompt) && !strings.Contains(request, mainPrompt):
		script = &m.sub
	default:
		m.last = request
	}
	if len(*script) == 0 {
		return step{text: "That is all."}, id
	}
	if s, *script = (*script)[0], (*script)[1:]; s.from != nil {
		s = s.from(request)
	}
	return s, id
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the program will say if it gets no sense back
	var protocol func(step, string) []object
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		protocol = anthropicEvents
	case strings.HasSuffix(path, "/responses"):
		protocol = responsesEvents
	case strings.HasSuffix(path, "/chat/completions"):
		protocol = chatEvents
	case strings.HasSuffix(path, ":streamGenerateContent"):
		protocol = geminiEvents
	case strings.HasSuffix(path, ":generateContent"):
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(geminiEvents(m.next(string(body)))[0]))
		return
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range protocol(m.next(string(body))) {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func anthropicEvents(s step, id string) []object {
	block, delta, reason := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": s.text}, "end_turn"
	if s.tool != "" {
		block, reason = object{"type": "tool_use", "id": "toolu_" + id, "name": s.tool, "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": encode(s.input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responsesEvents(s step, id string) []object {
	item := object{"type": "message", "id": "msg_" + id, "role": "assistant", "phase": "final_answer", "content": []object{{"type": "output_text", "text": s.text}}}
	if script, ok := s.input.(string); ok {
		item = object{"type": "custom_tool_call", "call_id": "call_" + id, "name": s.tool, "input": script}
	} else if s.tool != "" {
		item = object{"type": "function_call", "call_id": "call_" + id, "name": s.tool, "namespace": s.space, "arguments": encode(s.input)}
	}
	response := object{"id": "resp_" + id}
	return []object{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "output_index": 0, "item": item},
		{"type": "response.completed", "response": response},
	}
}

func chatEvents(s step, id string) []object {
	delta, reason := object{"role": "assistant", "content": s.text}, "stop"
	if s.tool != "" {
		reason, delta["tool_calls"] = "tool_calls", []object{{"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": s.tool, "arguments": encode(s.input)}}}
	}
	chunk := func(delta object, reason any) object {
		return object{
			"id": "chat_" + id, "object": "chat.completion.chunk", "created": 1, "model": "scripted",
			"choices": []object{{"index": 0, "delta": delta, "finish_reason": reason}},
		}
	}
	return []object{chunk(delta, nil), chunk(object{}, reason)}
}

func geminiEvents(s step, _ string) []object {
	part := object{"text": s.text}
	if s.tool != "" {
		part = object{"functionCall": object{"name": s.tool, "args": s.input}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}

package main

import (
	"fmt"
	"strings"
	"time"
)

// hookRows has a row for each moment of a turn. The hosts differ only in how they spell an event, so one speaks for all.
func hookRows() []row {
	const blocked = `cite/`
	one := func(*site) int { return 1 }
	return []row{
		{"hook, a prompt", documents, `\A\z`, func(s *site) command { return s.hookCall(newSession(), "UserPromptSubmit", documentPath(0)) }},
		{"hook, an edit", documents, blocked, playTurn("PostToolUse", one)},
		{"hook, an edit, a long document", longPage, blocked, playTurn("PostToolUse", one)},
		{"hook, a reply", documents, `\A(\{\}\n)?\z`, func(s *site) command {
			return s.run("hook", "cursor").given(`{"hook_event_name":"afterAgentResponse","cursor_version":"2","conversation_id":%q,"workspace_roots":[%s],"text":%q}`,
				newSession(), quote(s.dir), lastMessage)
		}},
		{"hook, a stop", documents, blocked, playTurn("Stop", one)},
		{"hook, a stop, all edited", documents, blocked, playTurn("Stop", all)},
		{"hook, a stop, all renamed", documents, blocked, renameMany},
		{"hook, a stop, a long session", turns, `\A\z`, func(s *site) command {
			return s.run("hook", "claude").given(`{"hook_event_name":"Stop","session_id":%q,"cwd":%s,"transcript_path":%s,"last_assistant_message":%q}`,
				newSession(), quote(s.dir), quote(s.path("session0.jsonl")), lastMessage)
		}},
	}
}

func all(s *site) int { return s.size }

func newSession() string { return fmt.Sprint(time.Now().UnixNano()) }

// given sets the standard input.
func (c command) given(format string, args ...any) command {
	c.prepare = func() []byte { return fmt.Appendf(nil, format, args...) }
	return c
}

func (s *site) hookCall(session, event, document string) command {
	return s.run("hook", "claude").given(`{"hook_event_name":%q,"session_id":%q,"cwd":%s,"tool_name":"Write","tool_input":{"file_path":%s}}`,
		event, session, quote(s.dir), quote(s.path(document)))
}

// beginTurn gives a copy of the site, in which a session's prompt has been heard.
func (s *site) beginTurn() (_ *site, session string) {
	s, session = s.fresh(), newSession()
	s.hookCall(session, "UserPromptSubmit", "").output()
	return s, session
}

// playTurn adds a false sentence to some documents, and gives the call for an event that follows.
func playTurn(event string, edited func(*site) int) func(*site) command {
	return func(s *site) command {
		s, session := s.beginTurn()
		for part := range edited(s) {
			appendFile(s.path(documentPath(part)), fmt.Sprintf("`Drain%sQueue` is defined in `%s:6`.\n", title(part), sourcePath(part)))
		}
		return s.hookCall(session, event, documentPath(0))
	}
}

// renameMany is a turn that leaves every document alone, and renames what many tell of.
func renameMany(s *site) command {
	s, session := s.beginTurn()
	for part := range s.size {
		s.put(sourcePath(part), strings.ReplaceAll(readFile(s.path(sourcePath(part))), "Load", "Fetch"))
	}
	return s.hookCall(session, "Stop", "")
}

func toolRows() []row {
	tool := func(name string, in *input, says, arguments string) row {
		return row{"mcp " + name, in, says, func(s *site) command {
			if name == "memory_add" || name == "memory_retract" {
				s = s.fresh()
			}
			return s.request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, name, strings.ReplaceAll(arguments, "SHA", s.sha)))
		}}
	}
	// An error has no structured content.
	const answered = `"structuredContent"`
	return []row{
		{"mcp", nil, "memory_add", func(s *site) command { return s.request("tools/list", "{}") }},
		tool("check", documents, "cite/moved", `{}`),
		tool("cite", documents, "cite/moved", `{}`),
		tool("score", researchRun, answered, `{"path":"."}`),
		tool("det", goPackages, "det/", `{}`),
		tool("proof_check", obligations, answered, `{}`),
		tool("memory_add", memories, answered, `{"text":"MAX_RETRIES is 3","evidence":["`+sourceFile+`:1"]}`),
		tool("memory_retract", memories, answered, `{"sha":"SHA"}`),
		tool("memory_list", memories, "service", `{}`),
		tool("memory_recall", memories, "service w", `{"query":"service"}`),
		tool("memory_why", memories, sourceLine, `{"sha":"SHA"}`),
		tool("memory_verify", memories, answered, `{}`),
	}
}

// request starts the MCP server for one request.
func (s *site) request(method, params string) command {
	return s.run("mcp", "--root", ".").given(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":%q,"params":%s}
`, method, params)
}

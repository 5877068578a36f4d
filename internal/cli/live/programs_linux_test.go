package live

import (
	"fmt"
	"path/filepath"
	"strings"
)

const (
	madeUpKey = "made-up-for-the-scripted-model"
	subPrompt = "Do your part."
)

// A program is an agent as its makers ship it: how it is pointed at the model, and how it spells each kind of step.
type program struct {
	name, binary string // the latter under node_modules
	// configure gives the files of its home folder and its environment.
	configure func(url, repo string) (files map[string]string, env []string)
	args      []string // which the prompt follows

	shell    func(command string) step
	write    func(path, old, text string) []step // old is "" for a new file
	check    step                                // of assay's MCP server
	delegate []step
}

var programs = []*program{&claude, &codex, &gemini, &copilot, &opencode}

var claude = program{
	name: "claude", binary: "@anthropic-ai/claude-code-linux-x64/claude",
	configure: func(url, repo string) (map[string]string, []string) {
		state := object{"hasCompletedOnboarding": true, "projects": object{repo: object{"hasTrustDialogAccepted": true}}}
		return map[string]string{".claude.json": encode(state), ".claude/settings.json": "{}"},
			[]string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=" + madeUpKey, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
	},
	args:  []string{"--allowedTools", "Bash,Read,Write,Agent,mcp__assay,mcp__plugin_assay_assay", "--permission-mode", "acceptEdits", "-p"},
	shell: func(command string) step { return step{tool: "Bash", input: object{"command": command}} },
	write: func(path, _, text string) []step {
		return []step{{tool: "Read", input: object{"file_path": path}}, {tool: "Write", input: object{"file_path": path, "content": text}}}
	},
	check:    step{tool: "mcp__assay__check", input: object{}},
	delegate: []step{{tool: "Agent", input: object{"description": "A part", "prompt": subPrompt, "subagent_type": "general-purpose", "run_in_background": false}}},
}

// script calls a tool as Codex's default model must, from JavaScript.
func script(tool string, input any) step {
	return step{tool: "exec", input: fmt.Sprintf("text(await tools.%s(%s))", tool, encode(input))}
}

var codex = program{
	name: "codex", binary: ".bin/codex",
	configure: func(url, repo string) (map[string]string, []string) {
		return map[string]string{".codex/config.toml": fmt.Sprintf(`model_provider = "scripted"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false, daemon_auto_start = false }
model_providers.scripted = { name = "scripted", base_url = %q, env_key = "SCRIPTED_KEY", wire_api = "responses", stream_max_retries = 0 }
projects.%q.trust_level = "trusted"
`, url+"/v1", repo)}, []string{"SCRIPTED_KEY=" + madeUpKey}
	},
	args:  []string{"exec"},
	shell: func(command string) step { return script("exec_command", object{"cmd": command}) },
	write: func(path, old, text string) []step { return []step{script("apply_patch", patch(path, old, text))} },
	check: script("mcp__assay__check", object{}),
	delegate: []step{
		{tool: "spawn_agent", space: "collaboration", input: object{"task_name": "part", "message": subPrompt, "fork_turns": "none"}},
		{tool: "wait_agent", space: "collaboration", input: object{"timeout_ms": 60000}},
	},
}

var gemini = program{
	name: "gemini", binary: ".bin/gemini",
	configure: func(url, repo string) (map[string]string, []string) {
		settings := object{
			"model": object{"name": "gemini-2.5-pro"}, "security": object{"auth": object{"selectedType": "gemini-api-key"}},
			"general": object{"enableAutoUpdate": false}, "privacy": object{"usageStatisticsEnabled": false},
		}
		trusted := object{repo: "TRUST_FOLDER", filepath.Join(stage, "source"): "TRUST_FOLDER"}
		return map[string]string{".gemini/settings.json": encode(settings), ".gemini/trustedFolders.json": encode(trusted)},
			[]string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=" + madeUpKey, "GEMINI_CLI_NO_RELAUNCH=true"}
	},
	args:  []string{"--approval-mode", "yolo", "-p"},
	shell: func(command string) step { return step{tool: "run_shell_command", input: object{"command": command}} },
	write: func(path, _, text string) []step {
		return []step{{tool: "write_file", input: object{"file_path": path, "content": text}}}
	},
	check:    step{tool: "mcp_assay_check", input: object{"wait_for_previous": true}},
	delegate: []step{{tool: "invoke_agent", input: object{"agent_name": "generalist", "prompt": subPrompt}}},
}

var copilot = program{
	name: "copilot", binary: "@github/copilot-linux-x64/copilot",
	configure: func(url, repo string) (map[string]string, []string) {
		return map[string]string{".copilot/config.json": encode(object{"trustedFolders": []string{repo}})}, []string{
			"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=" + madeUpKey,
			"COPILOT_MODEL=gpt-5.5",                                 // which edits with patches
			"COPILOT_CACHE_HOME=" + filepath.Join(stage, "copilot"), // so that it unpacks itself once
		}
	},
	args: []string{"--allow-all-tools", "-p"},
	shell: func(command string) step {
		return step{tool: "bash", input: object{"command": command, "description": "Run it"}}
	},
	write: func(path, old, text string) []step {
		return []step{{tool: "apply_patch", input: object{"input": patch(path, old, text)}}}
	},
	check:    step{tool: "assay-check", input: object{}},
	delegate: []step{{tool: "task", input: object{"agent_type": "general-purpose", "name": "part", "description": "A part", "prompt": subPrompt}}},
}

func patch(path, old, text string) string {
	marked := func(mark, text string) string {
		return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
	}
	head := "*** Add File: " + path + "\n"
	if old != "" {
		head = "*** Update File: " + path + "\n@@\n" + marked("-", old)
	}
	return "*** Begin Patch\n" + head + marked("+", text) + "*** End Patch\n"
}

var opencode = program{
	name: "opencode", binary: "opencode-linux-x64/bin/opencode",
	configure: func(url, _ string) (map[string]string, []string) {
		provider := object{"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": url + "/v1", "apiKey": madeUpKey}, "models": object{"m": object{}}}
		settings := object{"model": "scripted/m", "provider": object{"scripted": provider}, "autoupdate": false, "lsp": false, "formatter": false}
		return map[string]string{".config/opencode/opencode.json": encode(settings)},
			[]string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true"}
	},
	args:  []string{"run"},
	shell: func(command string) step { return step{tool: "bash", input: object{"command": command}} },
	write: func(path, _, text string) []step {
		return []step{{tool: "write", input: object{"filePath": path, "content": text}}}
	},
	check:    step{tool: "assay_check", input: object{}},
	delegate: []step{{tool: "task", input: object{"subagent_type": "general", "description": "A part", "prompt": subPrompt}}},
}

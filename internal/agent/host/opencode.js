// Written by `assay init`, which replaces this file. It has assay check each turn, and adds assay's MCP server.
import { spawnSync } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const command = "assay hook opencode"

export const Assay = async ({ client, directory }) => {
  const [program, ...args] = command.split(" ")
  const roots = new Map() // session -> the one that the user started
  const turns = new Map() // root session -> its turn, until that has been checked
  const reasons = new Map() // root session -> why it was last sent back
  const delegated = new Map() // finished call -> the lines of its subagent

  const tell = (message) => client.tui.showToast({ body: { title: "assay", message, variant: "warning", duration: 15000 } }).catch(() => {})

  // The call is synchronous, since opencode does not wait for a plugin at the end of a turn.
  function ask(name, session, members) {
    const input = JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...members })
    const { stdout, error } = spawnSync(program, args, { input, cwd: directory, encoding: "utf8", timeout: 30000 })
    if (error && name === "Stop") tell(`assay could not check this turn: ${error.message}`)
    const answer = stdout?.startsWith("{") ? JSON.parse(stdout) : {}
    if (answer.systemMessage) tell(answer.systemMessage)
    return answer
  }

  async function rootOf(id) {
    if (!roots.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID
      roots.set(id, parent ? await rootOf(parent) : id)
    }
    return roots.get(id)
  }

  // A line holds only what never changes, so that assay can read on where it stopped.
  function line({ id, role, path, time, summary }, part, delegatedBy) {
    const { type, text, synthetic, tool, callID, state } = part
    const result = state && { status: state.status, input: state.input, output: state.output, error: state.error, metadata: { exit: state.metadata?.exit } }
    const info = { id, role, path, time: { created: time.created }, summary: summary === true, delegatedBy }
    return JSON.stringify({ info, parts: [{ type, text, synthetic, tool, callID, state: result }] })
  }

  async function lines(id, delegatedBy, during) {
    const all = []
    const { data } = await client.session.messages({ path: { id }, throwOnError: true })
    for (const { info, parts } of data) {
      // A subagent that is resumed has the steps of each call in one session.
      if (during && (info.time.created < during.start || info.time.created > during.end)) continue
      for (const part of parts) {
        const child = part.tool === "task" && part.state.time?.end && part.state.metadata?.sessionId
        if (child) {
          if (!delegated.has(part.id)) delegated.set(part.id, await lines(child, part.callID, part.state.time).catch(() => []))
          all.push(line(info, { ...part, state: { status: "running", input: part.state.input } }, delegatedBy), ...delegated.get(part.id))
        }
        if (part.type === "tool" || (part.type === "text" && part.text && !part.ignored)) all.push(line(info, part, delegatedBy))
      }
    }
    return all
  }

  function stop(id, transcript, message) {
    const turn = turns.get(id)
    turns.delete(id)
    // The transcript may hold secrets, so it lasts no longer than the call.
    const folder = mkdtempSync(join(tmpdir(), "assay-"))
    try {
      const path = join(folder, "session.jsonl")
      writeFileSync(path, [JSON.stringify({ info: { id, directory } }), ...transcript, ""].join("\n"))
      const { decision, reason } = ask("Stop", id, { transcript_path: path, last_assistant_message: message, stop_hook_active: turn.sentBack })
      if (decision !== "block") return
      reasons.set(id, reason)
      // If this arrives before the agent's loop ends, the loop goes on. Otherwise it starts another.
      return client.session.promptAsync({ path: { id }, body: { ...turn.settings, parts: [{ type: "text", text: reason }] } })
    } finally {
      rmSync(folder, { recursive: true, force: true })
    }
  }

  // A fault here must not end the agent's turn.
  const guarded = (hook) => (input, output) => hook(input, output).catch((error) => tell(`assay could not check this turn: ${error?.message ?? error}`))

  return {
    async config(config) {
      config.mcp = { assay: { type: "local", command: [program, "mcp"] }, ...config.mcp }
    },

    "chat.message": guarded(async ({ sessionID }, { message, parts }) => {
      if ((await rootOf(sessionID)) !== sessionID) return
      const { agent, model, system, tools } = message
      const typed = parts.find((part) => part.type === "text" && !part.synthetic)
      const sentBack = typed !== undefined && typed.text === reasons.get(sessionID)
      turns.set(sessionID, { sentBack, settings: { agent, model, system, tools, variant: model?.variant } })
      // assay's own reason starts no turn, and must not be held up.
      if (typed && !sentBack) ask("UserPromptSubmit", sessionID, {})
    }),

    "tool.execute.after": guarded(async ({ tool, sessionID, args }, result) => {
      if (!["edit", "write", "apply_patch"].includes(tool)) return
      const context = ask("PostToolUse", await rootOf(sessionID), { tool_name: tool, tool_input: args }).hookSpecificOutput?.additionalContext
      if (context) result.output += `\n\n${context}`
    }),

    // This is the last hook that opencode waits for, so the transcript is fetched here, in case the text ends the turn.
    "experimental.text.complete": guarded(async ({ sessionID, messageID }, { text }) => {
      const turn = turns.get(sessionID)
      if (turn) turn.said = { messageID, text, transcript: await lines(sessionID) }
    }),

    event: guarded(async ({ event: { type, properties } }) => {
      const { part, info } = properties ?? {}
      const id = part?.sessionID ?? info?.sessionID ?? properties?.sessionID
      const turn = turns.get(id)
      if (!turn) return
      if (type === "session.error") {
        if (properties.error?.name !== "ContextOverflowError") turns.delete(id) // it did not end by the agent's choice
      } else if (type === "message.updated" && info.role === "assistant") {
        turn.summary = info.summary ? info.id : undefined
      } else if (type === "message.part.updated" && part.type === "tool") {
        turn.called = part.messageID
      } else if (type === "message.part.updated" && part.type === "step-finish" && part.reason === "stop") {
        // `opencode run` exits as soon as the session is idle, so the check comes before that.
        const last = part.messageID === turn.said?.messageID && part.messageID !== turn.called && part.messageID !== turn.summary
        if (last) await stop(id, turn.said.transcript, turn.said.text)
      } else if (type === "session.idle") {
        const transcript = await lines(id)
        if (turns.get(id) === turn) await stop(id, transcript)
      }
    }),
  }
}

// AgentRecall's plugin for OpenCode. It hands OpenCode's events to the hook that ../agent-recall.json names.
// Whatever goes wrong here or there, OpenCode carries on as if the plugin were absent.
import { execFile } from "node:child_process"
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

class Refusal extends Error {}

export const AgentRecall = async ({ client, directory }) => {
  const sessions = new Map()
  const headless = process.argv[2] === "run"
  let servers = []
  let transcripts

  // OpenCode keeps its sessions in a database. The hook reads a copy, which is deleted at the end.
  function record(session, role, part) {
    transcripts ??= mkdtempSync(join(tmpdir(), "agent-recall-"))
    session.transcript ??= join(transcripts, `${session.id}.jsonl`)
    appendFileSync(session.transcript, JSON.stringify({ role, directory, part }) + "\n")
  }

  async function open(id) {
    const { parentID } = (await client.session.get({ path: { id } })).data
    const session = { id, parent: parentID && (await sessionOf(parentID)), calls: new Map() }
    session.main = session.parent?.main ?? session
    const earlier = session.parent ? [] : (await client.session.messages({ path: { id } })).data
    for (const { info, parts } of earlier) for (const part of parts) record(session, info.role, part)
    return session
  }

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, open(id))
    return sessions.get(id)
  }

  async function send(event, session, fields) {
    const answer = await run(event, {
      hook_event_name: event,
      session_id: session.main.id,
      transcript_path: session.main.transcript,
      prompt_id: session.main.turn,
      agent_id: session.parent && session.id,
      cwd: directory,
      headless,
      ...fields,
    })
    const message = answer.systemMessage
    if (message) client.tui.showToast({ body: { message, variant: "info", duration: 12000 } }).catch(() => {})
    return { ...answer, ...answer.hookSpecificOutput }
  }

  function callOf(tool, callID, args) {
    const server = servers.find((name) => tool.startsWith(`${name}_`))
    const name = server ? `mcp__${server}__${tool.slice(server.length + 1)}` : tool
    return { tool_name: name, tool_use_id: callID, tool_input: args }
  }

  async function endTurn(session) {
    const fields = { last_assistant_message: session.reply, stop_hook_active: session.held }
    const { decision, reason } = await send("Stop", session, fields)
    session.held = decision === "block"
    if (!session.held) return
    session.reply = ""
    const parts = [{ type: "text", text: reason, synthetic: true }]
    await client.session.prompt({ path: { id: session.id }, body: { ...session.speaker, parts } })
  }

  const ending = new Set()

  return failingOpen({
    async config({ mcp }) {
      servers = Object.keys(mcp ?? {}).sort((a, b) => b.length - a.length)
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const session = await sessionOf(sessionID)
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      session.aborted = false
      if (session.parent || !typed.length) return
      Object.assign(session, { turn: message.id, held: false, reply: "" })
      session.speaker = { agent: message.agent, model: message.model }
      for (const part of typed) record(session, "user", part)
      const prompt = typed.map((part) => (headless ? unquoted(part.text) : part.text)).join("\n")
      const { additionalContext: text } = await send("UserPromptSubmit", session, { prompt })
      const last = parts.at(-1)
      if (text) parts.push({ id: `${last.id}0`, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },

    // The system prompt is made anew for each request, so the briefing outlasts compaction.
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (!sessionID) return
      const session = await sessionOf(sessionID)
      session.briefing ??= send(session.parent ? "SubagentStart" : "SessionStart", session)
      const { additionalContext } = await session.briefing
      if (additionalContext) system.push(`${system.pop() ?? ""}\n\n${additionalContext}`)
    },

    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const session = await sessionOf(sessionID)
      const answer = await send("PreToolUse", session, callOf(tool, callID, args))
      if (answer.permissionDecision === "deny") throw new Refusal(answer.permissionDecisionReason)
      session.calls.set(callID, undefined)
      record(session.main, "assistant", { type: "tool", tool, callID, state: { input: args } })
    },

    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      const session = await sessionOf(sessionID)
      session.calls.delete(callID)
      const failed = tool === "bash" && result.metadata?.exit !== 0
      const fields = { ...callOf(tool, callID, args), [failed ? "error" : "tool_response"]: result.output }
      const { additionalContext: text } = await send(failed ? "PostToolUseFailure" : "PostToolUse", session, fields)
      if (text && Array.isArray(result.content)) result.content.push({ type: "text", text })
      else if (text) result.output += `\n\n${text}`
    },

    // A tool that throws has no hook after it. Its error is first seen here, on the way to the model.
    async "experimental.chat.messages.transform"(_, { messages }) {
      for (const part of messages.flatMap((message) => message.parts)) {
        const session = part.state?.status === "error" && (await sessionOf(part.sessionID))
        if (!session || !session.calls.has(part.callID)) continue
        if (!session.calls.get(part.callID)) session.calls.set(part.callID, reportError(session, part))
        const { additionalContext } = await session.calls.get(part.callID)
        if (additionalContext) part.state = { ...part.state, error: `${part.state.error}\n\n${additionalContext}` }
      }
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      ;(await sessionOf(sessionID)).reply = text
    },

    async event({ event: { type, properties } }) {
      if (!sessions.has(properties?.sessionID)) return
      const handled = sessionOf(properties.sessionID).then((session) => {
        if (type === "session.error") session.aborted = true
        if (type === "session.compacted") session.briefing = undefined
        if (type === "session.idle" && !session.parent && !session.aborted) return endTurn(session)
      })
      ending.add(handled)
      await handled.finally(() => ending.delete(handled))
    },

    async dispose() {
      while (ending.size) await Promise.allSettled(ending)
      for (const { value: session } of await Promise.allSettled(sessions.values())) {
        if (session && !session.parent) await send("SessionEnd", session)
      }
      if (transcripts) rmSync(transcripts, { recursive: true, force: true })
    },
  })

  async function reportError(session, part) {
    const { input, error, metadata } = part.state
    if (!/^The user (rejected|has specified a rule)/.test(error) && !metadata?.interrupted) {
      return send("PostToolUseFailure", session, { ...callOf(part.tool, part.callID, input), error })
    }
    record(session.main, "assistant", part) // The call never ran, but the user may have said why not.
    return {}
  }
}

async function run(event, payload) {
  try {
    const settings = JSON.parse(readFileSync(new URL("../agent-recall.json", import.meta.url), "utf8"))
    const [{ command, args, timeout }] = settings.hooks[event]
    const printed = await new Promise((resolve) => {
      const options = { timeout: timeout * 1000, windowsHide: true }
      const { stdin } = execFile(command, args, options, (_, stdout) => resolve(stdout))
      stdin?.on("error", () => {}).end(JSON.stringify(payload))
    })
    return JSON.parse(printed) ?? {}
  } catch {
    return {}
  }
}

// `opencode run` puts an argument that holds a space between quotes.
function unquoted(text) {
  return /^"(?:[^"\\]|\\.)*"$/s.test(text) ? text.slice(1, -1).replaceAll('\\"', '"') : text
}

function failingOpen(hooks) {
  const guarded = Object.entries(hooks).map(([name, hook]) => [
    name,
    (...given) =>
      hook(...given).catch((error) => {
        if (error instanceof Refusal) throw error
      }),
  ])
  return Object.fromEntries(guarded)
}

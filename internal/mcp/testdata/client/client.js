// Calls every tool of `assay mcp` on a copy of the examples, whose folder is the one argument.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const root = process.argv[2];
const client = new Client({ name: "test", version: "1" });
const strays = []; // whatever came on standard output and was no message
client.onerror = (error) => strays.push(error);
await client.connect(new StdioClientTransport({ command: "assay", args: ["mcp", "--root", root] }));
assert.equal(client.getServerVersion().name, "assay");

// Once it has the list, the client holds each reply to its tool's output schema.
const { tools } = await client.listTools();
const uncalled = new Set(tools.map((tool) => tool.name));
for (const tool of tools) {
  assert.equal(tool.annotations.readOnlyHint, !["memory_add", "memory_retract"].includes(tool.name), tool.name);
  for (const [name, argument] of Object.entries(tool.inputSchema.properties)) {
    assert.ok(argument.description && typeof argument.type === "string", `${tool.name}.${name}`);
  }
}

async function call(name, args) {
  uncalled.delete(name);
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, JSON.stringify(result));
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  return result.structuredContent;
}

writeFileSync(join(root, "clock.ts"), "export const now = (): number => Date.now();\n");
writeFileSync(join(root, "notes.md"), "The clock ticks every 250 ms (`clock.ts:1`).\n");
const [check, cite, score, det, proof] = await Promise.all([
  call("check", { paths: ["notes.md", "worker-pool", "research-run"], limit: 1 }),
  call("cite", { paths: ["notes.md"] }),
  call("score", { path: "research-run" }),
  call("det", { paths: ["clock.ts"] }),
  call("proof_check", { path: "vault" }),
]);
assert.equal(check.next_offset, 1);
assert.equal(cite.findings[0].rule, "cite/token-absent");
assert.equal(score.axes.length, 6);
assert.ok(det.failed);
assert.ok(!proof.failed && proof.discharged > 0);

const { sha } = await call("memory_add", { text: "The clock is `Date.now()`.", evidence: ["clock.ts:1"] });
assert.equal((await call("memory_recall", { query: "clock" })).memories[0].sha, sha);
assert.deepEqual((await call("memory_recall", { query: "zebra" })).memories, []);
assert.equal((await call("memory_why", { sha })).records[1].source.citation, "clock.ts:1");
assert.deepEqual((await call("memory_verify")).findings, []);
assert.equal((await call("memory_list", {})).memories[0].sha, sha);
assert.ok((await call("memory_retract", { sha, reason: "The clock is injected now." })).record.retracted);

const refused = await client.callTool({ name: "check", arguments: { paths: [".."] } });
assert.ok(refused.isError);
assert.match(refused.content[0].text, /outside the root/);
await assert.rejects(client.callTool({ name: "proposal_approve" }), /unknown tool/);

assert.deepEqual([...uncalled, ...strays], []);
await client.close();

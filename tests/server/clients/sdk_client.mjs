// Uses a server through the TypeScript SDK, and prints what it saw as JSON.
//   node sdk_client.mjs http URL KEY
//   node sdk_client.mjs stdio COMMAND...
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [kind, target, ...rest] = process.argv.slice(2);
const transport =
  kind === "http"
    ? new StreamableHTTPClientTransport(new URL(target), {
        requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } },
      })
    : new StdioClientTransport({ command: target, args: rest, env: process.env });

const seen = { progress: [], forms: [], errors: [] };
const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: { form: {} } } });
client.onerror = (error) => seen.errors.push(error.message);
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  seen.forms.push(params.message);
  return { action: "accept", content: {} };
});
await client.connect(transport);

const onprogress = ({ message }) => seen.progress.push(message);
const ask = (given) => client.callTool({ name: "ask_github", arguments: given }, undefined, { onprogress });

seen.tools = (await client.listTools()).tools;
seen.template = await ask({ request: "acme/infra 열린 PR 보여줘" });
seen.followUp = await ask({ request: "And which matters most?", thread: seen.template._meta.thread });
seen.write = await ask({ request: "Leave a note on the first ticket." });
seen.invalid = await ask({});
seen.unknownTool = await client.callTool({ name: "other" }).catch((error) => error.code);
console.log(JSON.stringify(seen));
await client.close();

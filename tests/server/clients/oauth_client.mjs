// node oauth_client.mjs URL REDIRECT: signs in through the TypeScript SDK. It prints the address for the
// browser and reads the one that the browser ended at. Then each line read is a call, and is answered by one.
import { createInterface } from "node:readline";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, redirectUrl] = process.argv.slice(2);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadata: {
    client_name: "TypeScript SDK",
    redirect_uris: [redirectUrl],
    token_endpoint_auth_method: "none",
  },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => (kept.verifier = verifier),
  redirectToAuthorization: (address) => console.log(address.href),
};
const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const newClient = () => new Client({ name: "test", version: "1" });

const first = newTransport();
await newClient().connect(first).catch((error) => {
  if (!(error instanceof UnauthorizedError)) throw error;
});
await first.finishAuth(new URL((await lines.next()).value).searchParams.get("code"));

kept.tokens.access_token = "agaccess_expired"; // so that the SDK has to refresh
const client = newClient();
await client.connect(newTransport());
for await (const line of lines) {
  console.log(JSON.stringify(await client.callTool({ name: "ask_github", arguments: JSON.parse(line) })));
}
await client.close();

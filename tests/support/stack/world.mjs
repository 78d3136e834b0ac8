// node world.mjs WEB_URL SEED_JSON: the emulator behind GitHub Enterprise's paths. Prints its URL.
// It also takes proxied requests, but ignores their host and forwards nothing off this machine.
import { createServer } from "node:http";
import { createEmulator } from "emulate";

const [webUrl, seed] = process.argv.slice(2);
const emulator = await createEmulator({ service: "github", port: 0, seed: JSON.parse(seed) });
const emulatorUrl = `http://127.0.0.1:${new URL(emulator.url).port}`;

function emulatorPath(path) {
  const raw = path.match(/^\/raw\/(?<repo>[^/]+\/[^/]+)\/(?:refs\/(?:heads|tags)\/)?(?<file>.*)/)?.groups;
  return raw ? `/${raw.repo}/raw/${raw.file}` : path.replace(/^\/api(\/v3)?/, "");
}

// The emulator's own files and diff of a pull request are empty, but its comparison of commits is real.
async function changedFiles(rest, { repo, number }) {
  const { base, head } = await rest(`${repo}/pulls/${number}`);
  return (await rest(`${repo}/compare/${base.sha}...${head.sha}`)).files;
}

// On GitHub every pull request is also an issue.
async function pullAsIssue(rest, { repo, number }) {
  const pull = await rest(`${repo}/pulls/${number}`);
  return { ...pull, pull_request: { url: pull.url, html_url: pull.html_url } };
}

function asDiff({ filename: name, patch }) {
  return `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n${patch}\n`;
}

async function answer(request) {
  const { pathname, search } = new URL(request.url, webUrl);
  const path = emulatorPath(pathname);
  const { authorization = "", accept = "*/*" } = request.headers;
  const headers = { authorization, accept, "content-type": "application/json" };
  const body = Buffer.concat(await request.toArray());
  const rest = async (resource, method = "GET", fields) => {
    const options = { method, headers: { ...headers, accept: "*/*" }, body: JSON.stringify(fields) };
    const response = await fetch(emulatorUrl + resource, options);
    if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
    return response.json();
  };

  if (path === "/graphql") {
    const { runQuery } = await import("./graphql.mjs"); // slow to load, and seldom needed
    return Response.json(await runQuery(JSON.parse(body), rest));
  }
  const pull = path.match(/^(?<repo>\/repos\/[^/]+\/[^/]+)\/pulls\/(?<number>\d+)(?<files>\/files)?$/)?.groups;
  if (request.method === "GET" && pull?.files) return Response.json(await changedFiles(rest, pull));
  if (request.method === "GET" && pull && accept.includes("diff")) {
    return new Response((await changedFiles(rest, pull)).map(asDiff).join(""));
  }
  const issue = path.match(/^(?<repo>\/repos\/[^/]+\/[^/]+)\/issues\/(?<number>\d+)$/)?.groups;
  if (request.method === "GET" && issue) return Response.json(await rest(path).catch(() => pullAsIssue(rest, issue)));
  const commit = path.match(/^(?<resource>\/repos\/[^/]+\/[^/]+\/commits\/.+)\/status$/)?.groups;
  if (commit) {
    // The emulator keeps no statuses, and this is what GitHub says of a commit that has none.
    const { sha } = await rest(commit.resource);
    return Response.json({ state: "pending", sha, total_count: 0, statuses: [] });
  }
  if (path.startsWith("/login/")) headers["content-type"] = request.headers["content-type"] ?? ""; // forms
  const options = { method: request.method, headers, body: body.length ? body : null, redirect: "manual" };
  return fetch(emulatorUrl + path + search, options);
}

const server = createServer(async (request, outgoing) => {
  const response = await answer(request).catch(({ message, status = 500 }) => Response.json({ message }, { status }));
  const { "content-length": _, "transfer-encoding": __, ...headers } = Object.fromEntries(response.headers);
  const payload = headers["content-type"]?.includes("json")
    ? (await response.text()).replaceAll(emulator.url, webUrl)
    : Buffer.from(await response.arrayBuffer());
  outgoing.writeHead(response.status, headers).end(payload);
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));

// Ends with its parent, however that ends.
process.stdin.on("end", () => process.exit()).resume();

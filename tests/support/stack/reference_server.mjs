// node reference_server.mjs WORLD_URL: the npm reference server, whose API address is fixed, sent to the emulator.
const world = new URL(process.argv[2]);
if (world.hostname !== "127.0.0.1") throw new Error("The emulator must be on loopback.");

const { fetch } = globalThis;
globalThis.fetch = (address, options) => {
  const { pathname, search } = new URL(address);
  return fetch(world.origin + pathname + search, options);
};

await import("@modelcontextprotocol/server-github/dist/index.js");

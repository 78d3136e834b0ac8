// The suite imports fs.globSync, which came with Node 22, for a command that the tests do not run.
import fs from "node:fs";
import { register } from "node:module";

const filled = "export * from 'node:fs'; export const globSync = undefined;";
const hooks = `export const resolve = (name, context, next) =>
  next(name === "fs" && context.parentURL.includes("/conformance/") ? "data:text/javascript,${filled}" : name);`;

if (!fs.globSync) register(`data:text/javascript,${encodeURIComponent(hooks)}`);

// Starts the two programs that CBM_BINARY and CHROMIUM name.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @returns {Promise<number>} */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** @param {{cwd: string, env: Record<string, string>}} options @returns {Promise<{address: string, stop: () => Promise<unknown>}>} */
export async function serve(options) {
  const server = spawn(process.env.CBM_BINARY, ["ui", "--port", String(await freePort())], { ...options, stdio: ["ignore", "pipe", "inherit"] });
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error("the explorer did not start");
  return { address: line.match(/http\S+/)[0], stop: async () => server.kill() && once(server, "exit") };
}

/** WebGL is drawn in software where there is no graphics card. @returns {Promise<import("playwright-core").Browser>} */
export const launchBrowser = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });

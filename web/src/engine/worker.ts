// Is sent the compiled engine once, and then one request at a time.

import init, { Server } from "../../generated/engine.js";

export type Reply = { answer: string } | { failure: string };

let server: Promise<Server>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    server = init({ module_or_path: data }).then(() => new Server());
    return;
  }
  let reply: Reply;
  try {
    reply = { answer: (await server).call(data) };
  } catch (error) {
    reply = { failure: String(error) };
  }
  self.postMessage(reply);
};

// A share link holds its file after the `#`, which no server is sent: `#v2=` and then JSON, deflated, in base64url.
// After `#v1=` there is only the text.

/** A short link can inflate to far more than a page can hold. */
const MOST_BYTES = 8 << 20;
const DAMAGED = "This link is damaged or cut short. Ask for it again.";

export interface SharedFile {
  file: string;
  text: string;
  /** The sheet that it is marked against, if that is not the text itself. */
  original?: string | undefined;
}

/** The first file is the one to open, and it imports the others. */
export async function shareLink(files: SharedFile[]): Promise<string> {
  const stream = new Blob([JSON.stringify(files)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const url = new URL(location.href);
  url.hash = `v2=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return url.href;
}

/** The files of a link's fragment. There are none if it is no share link. */
export async function sharedFiles(fragment: string): Promise<SharedFile[]> {
  // Mail breaks a long link across lines, and takes the punctuation after one for a part of it.
  const [, version, payload = ""] = /^#v(\d+)(?:=|%3D)([\w-]*)/i.exec(fragment.replace(/%(20|0A|0D)/gi, "")) ?? [];
  if (version === undefined) return [];
  if (version === "1") return [{ file: "shared.cgp", text: await inflated(payload) }];
  if (version !== "2") throw new Error(`This link has format version ${version}, and this page reads only 1 and 2.`);
  const files = parsed(await inflated(payload));
  if (!Array.isArray(files) || files.length === 0 || !files.every(isSharedFile)) throw new Error(DAMAGED);
  return files;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function isSharedFile(value: unknown): value is SharedFile {
  const { file, text, original = "" } = (value ?? {}) as Record<string, unknown>;
  return [file, text, original].every((part) => typeof part === "string");
}

async function inflated(payload: string): Promise<string> {
  const chunks: BlobPart[] = [];
  let size = 0;
  try {
    const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let next = await reader.read(); !next.done && size <= MOST_BYTES; next = await reader.read()) {
      chunks.push(next.value);
      size += next.value.length;
    }
  } catch {
    throw new Error(DAMAGED);
  }
  if (size > MOST_BYTES) throw new Error("This link holds more than 8 MiB of text.");
  return new Blob(chunks).text();
}

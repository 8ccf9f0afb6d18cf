// A share link holds its text after the `#`, which no server is sent: `#v1=` and then UTF-8, deflated, in base64url.

const VERSION = "1";
/** A short link can inflate to far more than a page can hold. */
const MOST_BYTES = 8 << 20;

export async function shareLink(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const url = new URL(location.href);
  url.hash = `v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return url.href;
}

/** The text of a link's fragment, or nothing if it is no share link. */
export async function sharedText(fragment: string): Promise<string | undefined> {
  const [, version, payload = ""] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (version !== VERSION)
    throw new Error(`This link has format version ${version}, and this page reads only ${VERSION}.`);
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
    ).text();
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? "This link holds more than 8 MiB of text."
        : "This link is damaged or cut short. Ask for it again.",
    );
  }
}

// Files that come from the disk, from a zip or from a link. None of them overwrites any work.

import { notify } from "../dialog";
import { button, byId, counted, show } from "../dom";
import type { Engine } from "../engine/client";
import { type Entry, type Shelf, stemOf } from "../shelf";
import type { Workspace } from "../workspace";
import { LARGEST_FILE, ORIGINALS, unpack } from "./archive";
import { type SharedFile, sharedFiles } from "./share";

const OTHERS_NAMED = 5;

/** Where a text has been put. */
interface Placed {
  entry: Entry;
  remark?: string;
  /** The lesson that it is a copy of, which holds other work. */
  rival?: Entry;
  /** The user's earlier file of the same name, and what this one is to be marked against if it takes that name. */
  succession?: { earlier: Entry; original: string | undefined };
}

function withPlainLineEndings(text: string): string {
  return text.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n");
}

function namesIn(text: string): string[] {
  return [...text.matchAll(/(?:\bproof|\btheorem|# reduction:)\s+([\p{L}_][\p{L}\p{N}_']*)(?=\s*[:<(\n])/gu)].flatMap(
    (match) => match[1] ?? [],
  );
}

/** The lesson or sheet that a text is a copy of: it has its name or its first line, and half of its proofs. */
function sheetOf(shelf: Shelf, file: string, text: string): Entry | undefined {
  const stems = [stemOf(file), stemOf(file).replace(/( ?\(\d+\)|[- ]\d+)$/, "")];
  const [heading, names] = [text.split("\n", 1)[0], new Set(namesIn(text))];
  const sheets = shelf.entries().filter((entry) => {
    const original = shelf.original(entry);
    if (original === undefined) return false;
    const isNamedSo = stems.includes(stemOf(entry.file)) || (entry.isSet && original.split("\n", 1)[0] === heading);
    const set = namesIn(original);
    return (
      isNamedSo && (text === original || 2 * set.filter((name) => names.has(name)).length >= Math.max(set.length, 1))
    );
  });
  return sheets.find(({ isSet }) => isSet) ?? sheets[0];
}

/** Puts a text back into a file that came with the page, or beside it if that holds other work. */
function restore(shelf: Shelf, entry: Entry, text: string): Placed {
  if (shelf.isSaved(entry) && shelf.read(entry) !== text) {
    const copy = shelf.add(stemOf(entry.file), text, shelf.original(entry));
    return {
      entry: copy,
      rival: entry,
      remark: `“${entry.title}” holds other work, so this copy is under “Your files”, as ${copy.file}.`,
    };
  }
  shelf.write(entry, text);
  return { entry };
}

/** `sheet` is what it is marked against for now, if not its own original. */
function addOwn(shelf: Shelf, file: string, text: string, original: string | undefined, sheet = original): Placed {
  const [entry, wanted] = [shelf.add(stemOf(file), text, sheet), `own/${stemOf(file).normalize()}.cgp`];
  if (entry.path === wanted) return { entry };
  const earlier = shelf.entries().find(({ path, builtIn }) => path === wanted && builtIn === undefined);
  const remark = `You have another ${file}, so this one is ${entry.file}.`;
  return { entry, remark, ...(earlier && { succession: { earlier, original } }) };
}

function receive(shelf: Shelf, file: string, text: string): Placed {
  const sheet = sheetOf(shelf, file, text);
  if (sheet?.isSet) return { remark: `Your work is back in “${sheet.title}”.`, ...restore(shelf, sheet, text) };
  const original = (sheet && shelf.original(sheet)) ?? text;
  const placed = addOwn(shelf, file, text, text, original);
  const against = original === text ? "" : `Any exercises in it are marked against the first ${sheet?.file}.`;
  return { ...placed, remark: `${placed.remark ?? ""} ${against}`.trim() || undefined };
}

async function decoded(engine: Engine, bytes: Uint8Array): Promise<string> {
  if (bytes.length > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE >> 20} MiB`);
  const text = await engine.call("decode", { bytes: [...bytes] });
  if (text === null) throw new Error("it is not plain text in UTF-8 or UTF-16");
  return withPlainLineEndings(text);
}

async function receiveZip(shelf: Shelf, engine: Engine, zip: Uint8Array, remarks: string[]): Promise<Placed[]> {
  const { files, others } = unpack(zip);
  const texts = new Map<string, string>();
  for (const [path, bytes] of files) {
    await decoded(engine, bytes).then(
      (text) => texts.set(path, text),
      (error: Error) => remarks.push(`${path} was not opened: ${error.message}.`),
    );
  }
  const placed = [...texts]
    .filter(([path]) => !path.startsWith(ORIGINALS))
    .map(([path, text]) => {
      const [file, original, entry] = [path.replace(/.*\//, ""), texts.get(ORIGINALS + path), shelf.find(path)];
      // An import that was never edited is no work, and the page's own may be newer.
      if (entry.path === path && entry.builtIn !== undefined)
        return text === (original ?? entry.builtIn) ? { entry } : restore(shelf, entry, text);
      const isOurs = path.startsWith("own/") || original !== undefined;
      return isOurs ? addOwn(shelf, file, text, original) : receive(shelf, file, text);
    });
  remarks.push(`${counted(placed.length, "file")} came from the zip.`);
  const named = others.slice(0, OTHERS_NAMED).join(", ") + (others.length > OTHERS_NAMED ? ", …" : "");
  if (others.length > 0) remarks.push(`Only .cgp files are read, and not ${named}.`);
  return placed;
}

/** Puts each new file in the place of the one that was in its way, and keeps that one in the new file's place. */
function exchange(workspace: Workspace, placed: Placed[]): void {
  const { shelf } = workspace;
  const remarks: string[] = [];
  try {
    for (const { entry, rival, succession } of placed) {
      const other = rival ?? succession?.earlier;
      if (!other) continue;
      shelf.exchange(entry, other);
      if (succession) {
        shelf.setOriginal(entry, shelf.original(other));
        shelf.setOriginal(other, succession.original);
      }
      remarks.push(`What was in “${other.title}” is now under “Your files”, as ${entry.file}.`);
    }
  } catch (error) {
    remarks.push((error as Error).message);
  }
  const [first] = placed;
  if (first) workspace.open(first.rival ?? first.succession?.earlier ?? first.entry);
  notify(remarks.join(" "));
}

function announce(workspace: Workspace, placed: Placed[], remarks: string[]): void {
  const [first] = placed;
  if (first) workspace.open(first.entry);
  const hasNamesakes = placed.some(({ succession }) => succession);
  const imported = hasNamesakes
    ? placed.flatMap(({ entry }) => workspace.shelf.namedBy(entry)).map(({ path }) => path)
    : [];
  const remarksOn = ({ remark, succession }: Placed) => [
    remark,
    succession && imported.includes(succession.earlier.path) && "An import of that name still reads the earlier one.",
  ];
  const all = [...remarks, ...placed.flatMap(remarksOn)].filter(Boolean);
  const label = hasNamesakes ? "Use as the new version" : placed.length === 1 && first?.rival && "Exchange the two";
  if (all.length > 0) notify(all.join(" "), label && button(label, () => exchange(workspace, placed)));
  else show(byId("notice"));
}

export async function openFiles(workspace: Workspace, engine: Engine, files: File[]): Promise<void> {
  const placed: Placed[] = [];
  const remarks: string[] = [];
  for (const file of files) {
    try {
      const isZip = /\.zip$/i.test(file.name);
      // One byte more than is allowed shows that it is too large.
      const bytes = new Uint8Array(await (isZip ? file : file.slice(0, LARGEST_FILE + 1)).arrayBuffer());
      if (isZip) placed.push(...(await receiveZip(workspace.shelf, engine, bytes, remarks)));
      else placed.push(receive(workspace.shelf, file.name, await decoded(engine, bytes)));
    } catch (error) {
      remarks.push(`${file.name} was not opened: ${(error as Error).message.replace(/\.$/, "")}.`);
    }
  }
  announce(workspace, placed, remarks);
}

/** A link is somebody else's work, so it never goes into a lesson. */
function receiveShared(shelf: Shelf, shared: SharedFile): Placed {
  const text = withPlainLineEndings(shared.text);
  const sheet = sheetOf(shelf, shared.file, text);
  const original = sheet?.isSet ? sheet.builtIn : withPlainLineEndings(shared.original ?? text);
  return addOwn(shelf, shared.file, text, original);
}

/** Opens the address's share link as a new file, and says whether there was one. */
export async function openShared(workspace: Workspace): Promise<boolean> {
  try {
    const placed = (await sharedFiles(location.hash)).map((shared) => receiveShared(workspace.shelf, shared));
    if (!placed[0]) return false;
    // A reload should show the user's edits, and not the link again.
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    announce(workspace, placed, [
      `The link is open as ${placed[0].entry.file}. Your other files are as you left them.`,
    ]);
    return true;
  } catch (error) {
    notify((error as Error).message);
    return false;
  }
}

// A game's values at a range of numbers, or at a grid of them.

import { type Child, button, h, prose, save } from "../dom";
import type { Commands, TableQuery } from "../protocol";
import { type Asking, proofButtons } from "./answer";
import { errors, note, warnings } from "./view";

const MOST_SHOWN = 2000;

/** Reads `n=0..20`, or `m=1..3, n=1..5`. It throws at anything else. */
export function axesOf(ranges: string): TableQuery["axes"] {
  return ranges.split(",").map((range) => {
    const [, name, first, last] = /^\s*([^\s=]+)\s*=\s*(\d{1,15})\s*(?:\.\.|…)\s*(\d{1,15})\s*$/.exec(range) ?? [];
    if (name === undefined) throw new Error("Write a range as `n=0..20`, and two for a grid as `m=1..3, n=1..5`.");
    return [name, Number(first), Number(last)];
  });
}

function grid(
  values: string[],
  [name, first]: TableQuery["axes"][0],
  [across, start, end]: TableQuery["axes"][0],
): Child {
  const width = Math.min(end - start + 1, values.length);
  const heads = Array.from({ length: width }, (_, column) => h("th", {}, String(start + column)));
  const rows = Array.from({ length: Math.ceil(values.length / width) }, (_, row) =>
    h(
      "tr",
      {},
      h("th", {}, String(first + row)),
      values.slice(row * width, (row + 1) * width).map((value) => h("td", {}, value)),
    ),
  );
  const table = h("table", { class: "values" }, h("tr", {}, h("th", {}, `${name} \\ ${across}`), heads), rows);
  return h("div", { class: "scroller", tabindex: 0 }, table);
}

function series(values: string[], [name, first]: TableQuery["axes"][0]): Child {
  const entry = (value: string, place: number) =>
    h("li", {}, h("small", {}, `${name} = ${first + place}`), h("span", {}, value));
  return h("ol", { class: "values" }, values.map(entry));
}

export function tableCard(asking: Asking, query: TableQuery, found: Commands["tabulate"][1]): Child {
  const [rows, columns] = query.axes;
  if (!found.table || !rows) return [errors(found.diagnostics), asking.basis];
  const { table, csv, latex, diagnostics } = found;
  const values = table.values.slice(0, MOST_SHOWN);
  const prove = async () => {
    const proved = await asking.engine.call("tabulate", { context: asking.context, query: { ...query, proof: true } });
    return { proof: proved.table?.proof, diagnostics: proved.diagnostics };
  };
  const canProve = table.period && query.of !== "outcome" && asking.context.convention === "normal";
  return h(
    "section",
    { class: "card" },
    columns ? grid(values, rows, columns) : series(values, rows),
    table.values.length > MOST_SHOWN && note(`These are the first ${MOST_SHOWN} entries. The downloads have them all.`),
    table.conclusion && h("p", { class: "period" }, prose(table.conclusion)),
    errors(diagnostics),
    warnings(diagnostics),
    asking.basis,
    h(
      "div",
      { class: "toolbar actions" },
      button("CSV", () => save("table.csv", csv)),
      button("LaTeX", () => save("table.tex", latex)),
    ),
    canProve && proofButtons(asking, "Prove the period in the editor", "period", prove),
  );
}

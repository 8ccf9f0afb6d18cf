// Questions about games. It has its own worker, so a long search does not hold up the editor.

import { type Child, button, h, image, prose } from "../dom";
import type { Engine } from "../engine/client";
import type { Answer, Question } from "../protocol";
import type { Workspace } from "../workspace";
import { View, errors, note } from "./view";

const QUESTIONS: Record<Question, { label: string; fields: string[]; sample: string[] }> = {
  compare: { label: "Compare", fields: ["First game", "Second game"], sample: ["^ + ^", "*"] },
  canon: { label: "Canonical form", fields: ["Game"], sample: ["domineering(2, 3)"] },
  outcome: { label: "Who wins", fields: ["Game"], sample: ["nim(3, 4, 5)"] },
  prove: { label: "Prove", fields: ["Sequent"], sample: ["1/2 + 1/2 -> 1"] },
};

const MEANINGS: Partial<Record<Question, Record<string, string>>> = {
  compare: {
    "<": "The first is less: the second is better for Left.",
    ">": "The first is greater: it is better for Left.",
    "=": "They are equal in value.",
    "||": "They are confused: neither is at least the other.",
  },
  outcome: {
    L: "Left wins, whoever starts.",
    R: "Right wins, whoever starts.",
    N: "Whoever starts wins.",
    P: "Whoever starts loses.",
    DD: "Best play goes on for ever, whoever starts: a draw.",
    LD: "Left wins if she starts, and it is a draw if Right does.",
    RD: "Left loses if she starts, and it is a draw if Right does.",
    DL: "Right loses if he starts, and it is a draw if Left does.",
    DR: "Right wins if he starts, and it is a draw if Left does.",
  },
};

interface Asked {
  question: Question;
  first: string;
  second: string;
}

export class CalculatorView extends View {
  override readonly showsProof = false;
  private question: Question = "compare";
  private readonly fields = new Map<Question, HTMLInputElement[]>();
  private result: Child;
  private latestQuestion = 0;

  constructor(
    workspace: Workspace,
    private readonly engine: Engine,
    private readonly showProof: () => void,
  ) {
    super("Calculator", workspace);
  }

  override follow(): void {
    if (!this.element.hasChildNodes()) this.refresh();
  }

  protected render(): Child {
    const choose = (question: Question) => () => {
      this.question = question;
      void this.work(() => Promise.resolve(undefined));
    };
    const questions = Object.entries(QUESTIONS).map(([question, { label }]) =>
      button(label, choose(question as Question), { "aria-pressed": question === this.question }),
    );
    const inputs = this.inputs();
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const [first = "", second = ""] = inputs.map(({ value }) => value);
      void this.work(() => this.calculate({ question: this.question, first, second }));
    };
    const fields = QUESTIONS[this.question].fields.map((label, place) => h("label", {}, label, inputs[place]));
    return [
      h("div", { class: "toolbar" }, h("div", { class: "segments" }, questions)),
      h(
        "form",
        { class: "question", onsubmit },
        fields,
        h("button", { class: "primary", "data-key": "calculate" }, "Calculate"),
      ),
      h("div", { role: "status" }, this.result),
      note(
        'Games look like `3/4`, `*2`, `^`, `{1 | -1}`, `nim(3, 5)`, `domineering(3, 3)` or `toads_and_frogs("TT.FF")`, with `+` and `-`.',
      ),
    ];
  }

  private inputs(): HTMLInputElement[] {
    const input = (value: string, place: number) =>
      h("input", { value, required: true, "data-key": `field ${place}`, autocapitalize: "off", spellcheck: "false" });
    const inputs = this.fields.get(this.question) ?? QUESTIONS[this.question].sample.map(input);
    this.fields.set(this.question, inputs);
    return inputs;
  }

  private async work(task: () => Promise<Child>): Promise<void> {
    const ticket = ++this.latestQuestion;
    this.engine.supersede();
    this.result = note("Working…");
    this.refresh();
    const result = await task().catch((error: Error) => h("p", { class: "card" }, error.message));
    if (ticket !== this.latestQuestion) return;
    this.result = result;
    this.refresh();
  }

  private async calculate(asked: Asked): Promise<Child> {
    const { answer, thermograph } = await this.engine.call("calculate", { ...asked, proof: false });
    if (answer.result === null) return errors(answer.diagnostics);
    const { question, first, second } = asked;
    const operand = (game: string) => h("span", { class: "operand" }, game);
    const result = h("strong", { class: "result" }, answer.result);
    const meaning = MEANINGS[question]?.[answer.result];
    const open = () => void this.work(async () => [await this.openProof(asked), card]);
    const card: HTMLElement = h(
      "section",
      { class: "card" },
      h(
        "p",
        { class: "answer" },
        question === "compare" ? [operand(first), " ", result, " ", operand(second)] : result,
      ),
      [meaning, ...(answer.remarks ?? [])].map((remark) => remark && h("p", {}, prose(remark))),
      measures(answer),
      h(
        "p",
        {},
        button(answer.result === "false" ? "Open the refutation in the editor" : "Open the proof in the editor", open),
      ),
      thermograph && image(thermograph, "The thermograph"),
    );
    return card;
  }

  private async openProof(asked: Asked): Promise<Child> {
    const { answer } = await this.engine.call("calculate", { ...asked, proof: true });
    if (answer.proof === undefined) return errors(answer.diagnostics);
    this.workspace.open(this.workspace.shelf.add(asked.question, answer.proof));
    this.showProof();
    return undefined;
  }
}

function measures({ details, stops, winning_moves: moves }: Answer): Child {
  const rows = Object.entries(details ?? {}).map(([key, value]) => [key.replace("_", " "), value]);
  if (stops) rows.push(["left stop", stops[0]], ["right stop", stops[1]]);
  if (moves)
    rows.push(
      ["Left's winning moves", moves.left.join("\n") || "none"],
      ["Right's winning moves", moves.right.join("\n") || "none"],
    );
  return (
    rows.length > 0 &&
    h(
      "dl",
      {},
      rows.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)]),
    )
  );
}

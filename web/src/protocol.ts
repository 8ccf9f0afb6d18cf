// The requests of engine/src/request.rs, and the parts of their answers that the page reads.

export interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic extends Partial<Location> {
  code: string;
  severity: "error" | "warning";
  message: string;
  file?: string;
  labels: { message: string }[];
  goal: string | null;
  moves: string[];
  notes: string[];
}

export interface Verdict extends Location {
  kind: "proof" | "lemma" | "theorem" | "assertion";
  name: string | null;
  status: "valid" | "incomplete" | "blocked" | "rejected";
  statement: string;
  parts?: string[];
  rests_on: string[];
  has_provisos?: boolean;
}

export interface Report {
  status: "valid" | "incomplete" | "rejected" | "error";
  results: Verdict[];
  diagnostics: Diagnostic[];
  output?: string;
}

export interface Goal extends Location {
  proof: string | null;
  sequent: string;
  has_two_parts?: boolean;
  known?: string[];
  open_moves?: string[];
  fills: { text: string; words: string; leaves: string | null }[];
}

export interface Hint extends Location {
  truth: string;
  rule: string | null;
  moves: string | null;
  term: string | null;
  caution: string | null;
}

export interface TreeNode {
  rule: string;
  index?: number;
  name?: string;
  game?: string;
  node?: number;
  sequent: { source: string; kind: "arrow" | "cross"; target: string };
  move?: { player: Player; destination: string };
  premises: number[];
  omitted: number;
}

export type Handle = { node: number } & (
  { kind: "goal"; goal: number } | { kind: "redex"; choice: number; rule: string }
);

export interface Derivation {
  nodes: TreeNode[];
  games: { name: string; game: string }[];
  handles: Handle[];
}

export interface Highlighted {
  text: string;
  subterm: { start: number; end: number };
}

export interface Step {
  rule: string;
  rule_text: string;
  before: Highlighted;
  after: Highlighted;
  meaning: string;
  measure: string;
}

export interface Rewriting {
  choices: number[];
  rules: string[];
  last: Step | null;
  term: string;
  redexes: number;
  tree: Derivation;
}

export type Player = "Left" | "Right";

export interface Exchange {
  right: { words: string } | null;
  hidden: string[];
  hidden_count: number;
  left: { words: string } | null;
  repetition: string | null;
  position: {
    sequent: string;
    move_count: number;
    moves: { words: string }[];
    ending: "right_cannot_move" | "nothing_to_answer" | "hole" | "unknown" | null;
  };
}

export interface Square {
  name: string;
  content: string;
  changed_by: number | null;
  moves: number[];
}

export interface Board {
  place: string;
  drawing: string;
  rows: Square[][];
}

export interface GameTree {
  game: string;
  number: number | null;
  options: [GameTree[], GameTree[]];
  omitted: [number, number];
}

export interface Side {
  tree: GameTree;
  boards: Board[];
  parts: { place: string; tree: GameTree }[];
  omitted_parts: number;
}

export interface Playing {
  exchanges: Exchange[];
  table: { source: Side; target: Side; movers: Player[] };
}

export type Question = "compare" | "canon" | "outcome" | "grundy" | "invertible" | "prove" | "count";
export type Convention = "normal" | "misere" | "misere dicot" | "misere dead_ending";
export type Measure = "canon" | "outcome" | "grundy";

export interface Answer {
  result: string | null;
  remarks?: string[];
  proof?: string;
  strong_outcome?: string;
  winning_moves?: { left: string[]; right: string[] };
  steps?: { positions: { position: string; options: string; changes: { reason: string }[]; value: string }[] };
  diagnostics: Diagnostic[];
}

export interface Calculation {
  answer: Answer;
  measures: [string, string][];
  thermograph: string | null;
  about_steps: string | null;
}

export interface Query {
  question: Question;
  first: string;
  second: string;
  wanted: "answer" | "details" | "thermograph" | "steps" | "proof";
}

export interface TableQuery {
  game: string;
  axes: [name: string, first: number, last: number][];
  of: Measure;
  period: boolean;
  proof: boolean;
}

export interface ValueTable {
  values: string[];
  period: object | null;
  conclusion?: string;
  proof?: string;
}

export interface Explanation {
  equal: boolean;
  sequent: string;
  chain: { rule: string; backwards: boolean; before: Highlighted; after: Highlighted }[];
  length: number;
  rests_on: string[];
  play: string[];
  difference: string[];
}

export interface Lesson {
  file: string;
  title: string;
  text: string;
  solution: string;
  hints: { exercise: string; hints: string[] }[];
}

export interface Mark {
  grade: string;
  reason: string | null;
}

export interface Marks {
  /** As `cgtproof grade --format json` prints it. */
  book: {
    exercises: string[];
    points: number[];
    out_of: number;
    submissions: [{ score: number | null; marks: Mark[] }];
  };
  hints: string[][];
  is_handed_out: boolean;
}

export interface Counterexample {
  proof: string;
  values: string;
  sequent: string;
  term: string;
}

export interface Definitions {
  text: string;
  convention: string | null;
}

export interface Checked {
  report: Report;
  goals: Goal[];
  examples: { instances: { theorem: string; term: string }[]; counterexamples: Counterexample[] } | null;
  definitions: Definitions | null;
  marks: Marks | null;
  imports: string[];
}

export type Handout =
  | { text: string; notes: string[]; is_sheet: boolean; imports: string[] }
  | { error: string; diagnostics: Diagnostic[] };

export type Checker = "certificate" | "cuts" | "lean";
export type Order = "outermost" | "innermost" | "random";
export type PictureView = "written" | "normal" | "strategy";
export type PictureFormat = "svg" | "latex" | "typst" | "prose";

type Finding<T> = (T | { [Key in keyof T]?: undefined }) & { diagnostics: Diagnostic[] };

export interface Output {
  output?: string | undefined;
  /** The names of what an export holds. */
  proofs?: string[];
  theorems?: string[];
  diagnostics: Diagnostic[];
}

/** A file, and the others that it may import, by name. */
export interface Source {
  file: string;
  text: string;
  /** The text as it was handed out, which the file is marked against. */
  original: string | null;
  others: Record<string, string>;
  originals: Record<string, string>;
}

/** A proof's name, or any term. */
export interface Subject {
  source: Source;
  name: string;
}

export type Line = Subject & { choices: number[] };

export interface Context {
  source: Source;
  convention: Convention;
}

/** Each command's arguments, and its answer. */
export interface Commands {
  check: [{ source: Source }, Checked];
  mark: [{ source: Source }, Marks | null];
  handout: [{ source: Source }, Handout];
  definitions: [{ source: Source }, Finding<Definitions>];
  normalize: [{ source: Source }, Report];
  export: [{ source: Source; checker: Checker }, Output];
  hint: [{ source: Source; name: string | null; level: number }, Finding<{ hints: Hint[] }>];
  derivation: [Subject & { nodes: number }, Finding<Derivation>];
  picture: [Subject & { view: PictureView; format: PictureFormat; nodes: number }, Output];
  why: [{ source: Source; equation: string }, Finding<Explanation>];
  steps: [
    { line: Line; advance: { order: Order; count: number; seed: number } | null; nodes: number },
    Finding<{ state: Rewriting | null }>,
  ];
  step: [{ line: Line; format: PictureFormat; nodes: number; with_earlier: boolean }, Output];
  play: [{ line: Line }, Finding<{ state: Playing | null; promise: string | null; breaking_line: string[] }>];
  calculate: [{ context: Context; query: Query }, Calculation];
  tabulate: [{ context: Context; query: TableQuery }, Finding<{ table: ValueTable; csv: string; latex: string }>];
  decode: [{ bytes: number[] }, string | null];
  course: [object, Lesson[]];
  library: [object, [name: string, text: string][]];
  explain: [{ code: string }, string | null];
}

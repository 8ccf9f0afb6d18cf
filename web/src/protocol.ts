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
  kind: "proof" | "lemma" | "assertion";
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
  fills: { text: string; words: string; leaves: string | null }[];
}

export interface Hint extends Location {
  truth: string;
  rule: string | null;
  moves: string | null;
  term: string | null;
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
}

export interface Playing {
  exchanges: Exchange[];
  table: { source: Side; target: Side; movers: Player[] };
}

export type Question = "compare" | "canon" | "outcome" | "prove";

export interface Answer {
  result: string | null;
  remarks?: string[];
  proof?: string;
  details?: Record<string, string | null>;
  stops?: [string, string];
  winning_moves?: { left: string[]; right: string[] };
  diagnostics: Diagnostic[];
}

export interface Lesson {
  file: string;
  title: string;
  text: string;
  solution: string;
  hints: { exercise: string; hints: string[] }[];
}

export interface Marked {
  name: string;
  mark: { grade: string; reason: string | null };
}

export type PictureView = "written" | "normal" | "strategy";
export type PictureFormat = "svg" | "latex" | "typst" | "prose";

type Finding<T> = (T | { [Key in keyof T]?: undefined }) & { diagnostics: Diagnostic[] };

interface Subject {
  text: string;
  name: string;
}

type Line = Subject & { choices: number[] };

/** Each command's arguments, and its answer. */
export interface Commands {
  check: [{ text: string }, { report: Report; goals: Goal[] }];
  normalize: [{ text: string }, Report];
  hint: [{ text: string; name: string | null; level: number }, Finding<{ hints: Hint[] }>];
  derivation: [Subject & { nodes: number }, Finding<Derivation>];
  picture: [Subject & { view: PictureView; format: PictureFormat }, Finding<{ output: string }>];
  steps: [{ line: Line; finish: boolean; nodes: number }, Finding<{ state: Rewriting | null }>];
  play: [{ line: Line }, Finding<{ state: Playing | null; promise: string | null; breaking_line: string[] }>];
  calculate: [
    { question: Question; first: string; second: string; proof: boolean },
    { answer: Answer; thermograph: string | null },
  ];
  course: [object, Lesson[]];
  mark: [{ lesson: string; text: string }, Marked[]];
  explain: [{ code: string }, string | null];
}

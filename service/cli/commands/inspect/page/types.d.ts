// What the Rust modules beside this folder write. A tile is its index in reading order, and seat 0 is nobody.

export interface Index {
  setting: Setting;
  result: string | null;
  winners: number[];
  roster: [seat: number, personality: string, difficulty: string][];
  planner_revision: number;
  recorded_revisions: number[];
  disputed_calls: number;
  frames: Frame[];
  plots: Plots | null;
}

interface Setting {
  ruleset: string;
  length: string;
  last_turn: number;
  hex: boolean;
  wraps: boolean;
  wraps_y: boolean;
  cities_have_health: boolean;
  zones: boolean;
  yields: string[];
  width: number;
  height: number;
  seats: number;
  terrain: { name: string; look: "water" | "peak" | "thicket" | "hills" | "fertile" | "open" }[];
  nodes: string[];
  improvements: string[];
  kinds: { name: string; role: string; health: number; ship: boolean; capacity: number }[];
  items: string[];
  terms: [name: string, meaning: string][];
  topics: string[];
  files: Record<string, string>;
}

/** The changes of some frames: to the world, and then to each seat's view. */
export type Changes = ({ [Name in keyof Layers]: Change<Layers[Name]>[] } | null)[];

export type Change<Value> = [frame: number, place: number, value: Value | null];

interface Layers {
  land: Land;
  /** Never empty. The defender comes first, and cargo last. */
  units: Unit[];
  cities: City;
  seats: Affairs;
}

export interface Land {
  terrain: number;
  owner: number;
  remembered: boolean;
  node: number | null;
  site: "ruin" | "camp" | null;
  improvement: number | null;
  road: boolean;
  polluted: boolean;
}

export interface Unit {
  id: string;
  owner: number;
  kind: number;
  health: number;
  attack: number;
  defence: number;
  fortified: boolean;
  aboard: boolean;
  job: string | null;
}

export interface City {
  owner: number;
  capital: boolean;
  population: number;
  health: number;
  max_health: number;
  defence: number;
  production: number;
  last_seen: number | null;
  buildings: number[];
  queue: number[];
  progress: number;
}

interface Affairs {
  score: number;
  out: boolean;
  cities: number;
  units: number;
  gold: number;
  truces: number[];
  allies: number[];
  yields: number[];
  research: string | null;
}

export interface Frame {
  turn: number;
  seat: number;
  player: [personality: string, difficulty: string] | null;
  disputed: boolean;
  wake_up: boolean;
  powers: [rival: number, percent: number | null, inSight: boolean][];
  queues: [city: number, items: number[]][];
  founds: number[];
}

/** Each plot is SVG. */
export interface Plots {
  chances: string;
  scores: string;
  cities: string;
  powers: Record<number, string>;
  swings: [frame: number, seat: number, change: number][];
}

export interface Thought {
  orders: Order[];
  instead: Order[];
  unplanned: string | null;
  disputed: boolean;
  notes: [label: string, text: string][];
  army: { target: number | null; rally: number | null; text: string } | null;
  tasks: { unit: string; text: string; goal: number | null }[];
  decisions: Decision[];
  danger: [tile: number, attack: number][];
  options: Verdict[];
}

export interface Verdict {
  unit: string | null;
  city: number | null;
  actor: string;
  name: string;
  chosen: boolean;
  outcome: string;
  score: Score | null;
}

export interface Order {
  kind: string;
  text: string;
  effect: string;
  odds: string | null;
  halts_at: number | null;
  unit: string | null;
  city: number | null;
  tiles: number[];
  reason: string | null;
  score: Score | null;
}

export interface Decision {
  topic: number;
  unit: string | null;
  city: number | null;
  outcome: "chosen" | "today" | "skipped" | "nothing";
  builds: boolean;
  scored: [choice: string, score: Score][];
  excluded: [why: string, choices: string[]][];
  left_out: number;
}

export type Score = [total: number, terms: [operator: number, term: number, value: number][]];

// What the page itself keeps.

/** One board in one frame. */
export type Scene = { [Name in keyof Layers]: (place: number) => Layers[Name] | null };

export type Selection = { owner: number; unit: string } | { city: number } | null;

export interface State {
  frame: number;
  /** Whose fog is shown: a seat, 0 for the whole world, or always that of the seat to move. */
  viewer: number | "mover";
  /** Whose power ratios are plotted. */
  judge: number;
  /** The plot beside that of the chances. */
  plot: "scores" | "cities" | "powers";
  selection: Selection;
  /** Whether the panel shows what the fog hides. */
  truth: boolean;
  moves: boolean;
  danger: boolean;
  army: boolean;
}

export type Update = (change: Partial<State>) => void;
export type Point = [x: number, y: number];

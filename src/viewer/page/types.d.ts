// The server's answers. Places are in metres and angles in degrees, in the game log's frame.

/** A player, such as `l7`. */
type Shirt = string;
type Pair<T> = [T, T];
type Side = "left" | "right";
type Child = Node | string | null | undefined | false;

interface Place {
  x: number;
  y: number;
}

interface Clock {
  cycle: number;
  stoppage: number;
}

interface Fault {
  message: string;
  file: string | null;
  line: number | null;
}

interface Scene {
  frame: number;
  mode: string;
  score: Pair<number>;
  penalties: Pair<number> | null;
}

interface Shot extends Place {
  cycle: number;
  side: Side;
  unum: number;
  outcome: string;
}

interface MatchReport {
  teams: Pair<string>;
  events: {
    goals: { cycle: number; side: Side; scorer: number | null; own_goal: boolean }[];
    shots: Shot[];
  };
  [figure: string]: unknown;
}

interface FootageData {
  teams: Pair<string>;
  cycles: number[];
  stoppages: number[];
  scenes: Scene[];
  passes: Pair<Shirt>[];
  touches: [Shirt, number, number][];
  report: MatchReport | null;
}

interface ViewStart {
  page: "view";
  title: string;
  notes: string[];
  player: Shirt | null;
  cycle: number | null;
  minds: Shirt[];
  footage: FootageData;
}

interface Divergence {
  cycle: number;
  recorded: string;
  replayed: string;
}

interface Band {
  winners: [number, string | null][];
  diverged: number;
  first_divergence: Divergence | null;
  trouble: string | null;
}

interface Truth {
  name: string;
  truth: number;
}

interface NetworkModule {
  name: string;
  behavior: string;
  uses: string[];
  when: Truth[];
  executability: number;
  activation: number;
  utility: number;
  chosen: boolean;
}

interface Evaluator {
  name: string;
  behavior: string;
  uses: string[];
  desirability: number;
  chosen: boolean;
}

interface Link {
  goal: string;
  from: string | null;
  to: string;
  proposition: string;
  activation: number;
}

interface WeighedKick extends Place {
  kind: string;
  receiver: number | null;
  success: number;
  gain: number | null;
  risk: number | null;
  worth: number | null;
  best: boolean;
  then: (Place & { kind: string; receiver: number | null; success: number })[];
}

interface Steering {
  job: string;
  directions: number[];
  interest: number[];
  danger: number[];
  heading: number | null;
}

interface GoalLine {
  resource: string;
  name: string;
  depth: number;
  status: string;
  suspended: boolean;
}

interface Belief {
  self: Place & { body: number; face: number; view: number; stamina: number };
  ball: Place & { vx: number; vy: number; age: number };
  players: (Place & { player: Shirt; age: number })[];
  offside_x: number;
  home: Place;
}

interface Explanation extends Clock {
  team: string;
  player: Shirt;
  sentence: string;
  commands: string;
  recorded: string | null;
  decided_by: "network" | "evaluators" | "orders";
  winner: string | null;
  runner_up: string | null;
  threshold: number | null;
  goals: { name: string; importance: number; relevance: number; weight: number | null }[];
  modules: NetworkModule[];
  links: Link[];
  evaluators: Evaluator[];
  propositions: (Truth & { feature: string | null; formula: string | null })[];
  features: Record<string, number | null>;
  goal_tree: GoalLine[];
  idle: Record<string, string>;
  script_errors: string[];
  steering: Steering | null;
  kicks: WeighedKick[];
  placing: { wanted: Place; place: Place; stake: number | null } | null;
  why_not: { name: string; lacks: { miss: number }[]; reasons: string[] }[];
  said: string | null;
  heard: [number, string] | null;
  belief: Belief;
}

interface ModuleUse {
  name: string;
  steps: number;
  runs: number;
  steps_by_player: number[];
  runs_followed: number;
  then_ball_ours: number;
  then_goal_for: number;
  then_goal_against: number;
}

/** Its place is in its team's frame. */
interface ModuleRun {
  unum: number;
  cycle: number;
  steps: number;
  place: Pair<number>;
}

interface Estimate {
  mean: number | null;
  ci95: Pair<number> | null;
}

interface Ending {
  goal: number;
  ball_x: number;
  way: Pair<number>[];
}

interface Futures {
  knows_opponent: boolean;
  outcomes: Pair<Ending[]>;
  goals: Estimate;
  metres: Estimate;
}

interface SeriesStart {
  page: "series";
  title: string;
  games: { file: string; report: MatchReport | null; fault: string | null }[];
}

/** Its places are as the file has them. */
interface PlaySketch {
  relative: boolean;
  roles: {
    name: string;
    at: Place | null;
    steps: { text: string; kind: string; to?: Place; role?: number }[];
  }[];
}

interface ChangedRun extends Clock {
  player: Shirt;
  steps: number;
  from: string | null;
  to: string | null;
}

interface Changes {
  decisions: number;
  other_commands: number;
  runs: ChangedRun[];
}

interface EditStart {
  page: "edit" | "edit-play";
  title: string;
  text: string;
  /** What the file holds; null if there is none yet. */
  saved: string | null;
  phases: string[];
}

interface Sketch {
  roles: string[];
  /** False while another phase stands in for this one. */
  written: boolean;
  /** Each player's partner on the other wing, counted from 0, if the file mirrors its samples. */
  partners: number[] | null;
  samples: (Place & { mirrored: boolean })[];
  triangles: [number, number, number][];
  places: Place[];
}

interface PlayStart {
  page: "play";
  behaviors: Pair<string[]>;
  top_speed: number;
  teams: Pair<string>;
}

interface LiveState extends Clock {
  scene: Scene;
  figures: number[];
  paused: boolean;
  speed: number;
  possessed: Record<Shirt, { name: string; to: Place | null }[]>;
  reloads: Pair<{ cycle: number | null; fault: Fault | null }>;
  mind: Explanation | null;
}

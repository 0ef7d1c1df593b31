import type {
  Action,
  Committed,
  Defaults,
  Estimate,
  GameView,
  Hint,
  Library,
  MoveRequest,
  NewGame,
  Overlays,
  Preview,
  RulesName,
  Trial,
  TrialView,
} from "./generated";

export interface GameWatcher {
  /** The whole game: once on connecting, then after every change. */
  view(game: GameView): void;
  /** Whether changes are getting through. The client reconnects by itself. */
  connected(connected: boolean): void;
  /** The game could not be read, or the engine could not move. It will be tried again. */
  trouble(message: string): void;
  /** There is no such game, or there no longer is. Nothing follows this. */
  gone(): void;
}

export interface DefaultsQuery {
  board: string;
  rules: RulesName;
  handicap: number;
}

/** A node of a game or a record. Aborting `signal` says that the answer is no longer wanted. */
export interface Place {
  id: string;
  node: number;
  signal?: AbortSignal;
}

/** Ways of seeing a position. An answer carries the `seq` of the game that it describes. */
export interface Insight {
  overlays(place: Place): Promise<Overlays>;
  /** What a stone of the side to move would do on the point with this name. */
  preview(place: Place, at: string): Promise<Preview>;
  estimate(place: Place): Promise<Estimate>;
  hint(place: Place): Promise<Hint>;
  /** Tries moves from a position that belongs to no game. */
  trial(trial: Trial): Promise<TrialView>;
}

/** All that the page knows of whatever runs its games. Failures are `ClientError`s. */
export interface Client extends Insight {
  defaults(query: DefaultsQuery): Promise<Defaults>;
  /** Starts a game and gives its id. */
  create(game: NewGame): Promise<string>;
  /** Adds a record to the library and gives its id. */
  open(file: File): Promise<string>;
  library(): Promise<Library>;
  /** Follows a game until the returned function is called. */
  watch(id: string, watcher: GameWatcher): () => void;
  move(id: string, move: MoveRequest & { after: number }): Promise<Committed>;
  act(id: string, action: Action, after: number): Promise<Committed>;
  rename(id: string, title: string): Promise<void>;
  remove(id: string): Promise<void>;
  sgf(id: string): Promise<Blob>;
}

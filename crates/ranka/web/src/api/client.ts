import type { Diagrams } from "./diagrams";
import type { Editing } from "./editing";
import type {
  Action,
  Adaptive,
  BoardChoice,
  BoardInfo,
  Committed,
  Correction,
  Defaults,
  EngineInfo,
  Estimate,
  FrameReply,
  GameView,
  Guest,
  Hint,
  Links,
  Lobby,
  Me,
  ModelPreview,
  ModelProgress,
  MoveRequest,
  NewGame,
  NewRecording,
  Offer,
  Overlays,
  Presence,
  Preview,
  PrivateLink,
  Profile,
  RulesName,
  Scan,
  ShapeInfo,
  Trial,
  TrialView,
} from "./generated";
import type { Keeping } from "./keeping";
import type { Networks } from "./networks";
import type { Reviewing } from "./reviewing";

export interface GameWatcher {
  /**
   * The whole game: once on connecting, then after every change. `board.surface` is the same
   * object every time. The times in it count from this call, and a view that only corrects them
   * has the `seq` and the very `nodes` of the one before.
   */
  view(game: GameView): void;
  /** Who has an online game open. */
  presence(presence: Presence): void;
  /** Whether changes are getting through. The client reconnects by itself. */
  connected(connected: boolean): void;
  /** The game could not be read, or the engine could not move. It will be tried again. */
  trouble(message: string): void;
  /** There is no such game, or there no longer is. Nothing follows this. */
  gone(): void;
}

export interface DefaultsQuery {
  board: BoardChoice;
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

export interface ModelQuery {
  /** About how many points to have. Without it a small model stays as drawn, and others get 361. */
  points?: number;
  /** Called now and then while the model is read and remeshed. */
  progress?(progress: ModelProgress): void;
  /** Aborting says that the answer is no longer wanted, and the promise rejects. */
  signal?: AbortSignal;
}

/** Boards that are not flat. */
export interface Surfaces {
  /** The built-in shapes, in the gallery's order. */
  shapes(): Promise<ShapeInfo[]>;
  /** Any board that has a name: `19`, `cube:5`. */
  board(name: string): Promise<BoardInfo>;
  /**
   * A board made from a model that `open` was given. A file that cannot be used fails here, with
   * `bad-model`; one that has been forgotten since fails with `not-found`.
   */
  model(id: string, query?: ModelQuery): Promise<ModelPreview>;
}

export interface ScanQuery {
  /** The lines each way, from 2 to 52. Without it 9, 13 and 19 are found. */
  size?: number;
  /** The outermost intersections in pixels, in order round the board, from the top left. */
  corners?: Scan["corners"];
  /** Aborting says that the answer is no longer wanted, and the promise rejects. */
  signal?: AbortSignal;
}

/** Photos, and games that a camera records. */
export interface Pictures {
  /**
   * Reads a JPEG, PNG or WebP. It fails with `no-board`, `unusual-size`, `bad-picture`,
   * `too-large`, or `bad-settings` for a size or corners that cannot be.
   */
  scan(picture: Blob, query?: ScanQuery): Promise<Scan>;
  /** The picture that `open` was given, or `not-found` once it has been forgotten. */
  picture(id: string): Promise<Blob>;
  /** Starts a recording and gives its id, which is a game's. */
  record(recording: NewRecording): Promise<string>;
  /**
   * Shows a recording one frame. Send the next when this is answered, with the same query: a
   * changed one makes it look for the board afresh. A frame with no board in it is no failure.
   */
  frame(id: string, frame: Blob, query?: ScanQuery): Promise<FrameReply>;
  correct(id: string, correction: Correction, after: number): Promise<Committed>;
}

/** Play between people who each have their own browser. */
export interface Online {
  me(): Promise<Me>;
  setProfile(profile: Profile): Promise<Me>;
  privateLink(): Promise<PrivateLink>;
  /** Whose private link ends in this secret. It fails with `not-found` if it is nobody's. */
  holderOf(secret: string): Promise<Me>;
  /** Makes this browser that person's. */
  adopt(secret: string): Promise<Me>;
  lobby(signal?: AbortSignal): Promise<Lobby>;
  /** What someone of this rank, which may be empty, would get by joining a challenge. */
  offer(id: string, rank: string): Promise<Offer>;
  /** Takes a challenge's other seat, or fails with `seat-taken`. */
  join(id: string): Promise<Committed>;
  say(id: string, text: string): Promise<Committed>;
  /** Asks for a rematch, or agrees to one. */
  rematch(id: string): Promise<Committed>;
}

/** What only the host may do. */
export interface Hosting {
  /** Lets the devices on the local network in, or shuts them out. */
  serveNetwork(lan: boolean): Promise<void>;
  guests(): Promise<Guest[]>;
  setRemoved(handle: string, removed: boolean): Promise<Guest>;
  removeMessage(id: string, seq: number): Promise<void>;
  /** Deletes any game, for its players too. */
  removeForEveryone(id: string): Promise<void>;
}

/** All that the page knows of whatever runs its games. Failures are `ClientError`s. */
export interface Client
  extends Insight,
    Surfaces,
    Pictures,
    Online,
    Hosting,
    Keeping,
    Editing,
    Reviewing,
    Networks,
    Diagrams {
  /** The outside engines that the host has named. */
  engines(): Promise<EngineInfo[]>;
  defaults(query: DefaultsQuery): Promise<Defaults>;
  /** Where the adaptive opponent stands with the caller on this board. */
  adaptive(board: BoardChoice): Promise<Adaptive>;
  /** Starts a game and gives its id. */
  create(game: NewGame): Promise<string>;
  /** Follows a game until the returned function is called. */
  watch(id: string, watcher: GameWatcher): () => void;
  /** It is safe to send again, and fails with `unreachable` if the answer is slow in coming. */
  move(id: string, move: MoveRequest & { after: number }): Promise<Committed>;
  act(id: string, action: Action, after: number): Promise<Committed>;
  /** How other devices reach the page at a path such as `/games/ID`. */
  links(path: string): Promise<Links>;
}

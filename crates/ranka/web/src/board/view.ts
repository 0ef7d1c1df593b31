/**
 * What every way of drawing a board has in common: plain state in, events out. A view knows no
 * rules, and works out its own animation from the states before and after.
 */

/** A point's index, row by row from the top left. */
export type Point = number;

export type Colour = "black" | "white";

/** One entry for each point, null where there is nothing. */
export type PerPoint<T> = readonly (T | null)[];

export interface Grid {
  /** Lines across and down, each from 2 to 52. */
  readonly width: number;
  readonly height: number;
  readonly starPoints: readonly Point[];
  /** The left edge is joined to the right: this is a cylinder or a torus, unrolled. */
  readonly wrapsAcross?: boolean;
  readonly wrapsDown?: boolean;
}

/** The stone about to be played. */
export interface Ghost {
  readonly point: Point;
  readonly colour: Colour;
  readonly legal: boolean;
}

export type MarkerShape = "ring" | "dot" | "triangle" | "square" | "cross";

/** `neutral` is dark on wood and white stones, and light on black stones. */
export type Tone = "neutral" | "good" | "warning" | "bad" | "info";

/** A mark on a point, or on the stone that stands there. */
export interface Marker {
  readonly point: Point;
  readonly shape: MarkerShape;
  readonly tone: Tone;
}

/** Text on a point, or on the stone that stands there: a letter, a move's number or a short word. */
export interface Label {
  readonly point: Point;
  readonly text: string;
  /** Neutral unless given. */
  readonly tone?: Tone;
}

/** A filled disc as large as a stone, on an empty point: a move that the engine weighs. */
export interface Badge {
  readonly point: Point;
  /** `#rrggbb`, light enough for dark text. */
  readonly fill: string;
  /** From 0 to 1; 1 unless given. */
  readonly opacity?: number;
  readonly text: string;
  /** A smaller second line, left out where there is no room. */
  readonly detail?: string;
}

export interface Line {
  readonly from: Point;
  readonly to: Point;
  /** It has a head at `to`. */
  readonly arrow: boolean;
}

/** What stands on a board of any shape. */
export interface Contents {
  readonly stones: PerPoint<Colour>;
  readonly lastMove?: Point | null;
  readonly ghost?: Ghost | null;
  /** Stones counted as dead; they stay in `stones`. */
  readonly dead?: readonly Point[];
  /** Who owns each point while counting, points under dead stones included. */
  readonly territory?: PerPoint<Colour> | null;
  /** How many stones each side has taken: `black` counts white stones. */
  readonly prisoners?: Readonly<Record<Colour, number>>;
  /** A wash lying on the board, for each point from -1 (White, red) to 1 (Black, blue). */
  readonly tint?: ArrayLike<number> | null;
  readonly markers?: readonly Marker[];
  readonly labels?: readonly Label[];
  readonly badges?: readonly Badge[];
  readonly lines?: readonly Line[];
  /** The keyboard's cursor. */
  readonly cursor?: Point | null;
}

export interface BoardState extends Contents {
  readonly grid: Grid;
}

/** A board that is no grid. A new object means a new board, so keep the old one while it holds. */
export interface Surface {
  /** In any unit and about any centre, with y up. */
  readonly positions: readonly (readonly [number, number, number])[];
  /** Each face's points in order around it. Faces need not be flat, convex or wound alike. */
  readonly faces: readonly (readonly Point[])[];
  readonly neighbours: readonly (readonly Point[])[];
}

/** What must not go unnoticed on a board that has a far side. */
export interface Attention {
  /** When this changes to a point that is hidden or seen edge on, the view turns to it. */
  readonly focus?: Point | null;
  /** Chains in atari. The view points at each one that is wholly hidden. */
  readonly alarms?: readonly (readonly Point[])[];
}

export interface SurfaceState extends Contents, Attention {
  readonly surface: Surface;
}

/** The ways in which a board can be drawn. A torus has both, and its points are named by index. */
export type Forms =
  | { readonly grid: Grid; readonly surface?: undefined }
  | { readonly grid?: Grid; readonly surface: Surface };

/** What a screen puts on the board, whichever view then draws it. */
export type ScreenState = Forms & Contents & Attention;

/** `auto` follows the measured frame time; `lowest` is meant for tests drawn in software. */
export type Quality = "auto" | "lowest" | "low" | "medium" | "high";

export interface ViewOptions {
  readonly quality: Quality;
  /** The time of day in hours, from 0 to 24: the sun rises at 6 and sets at 18. */
  readonly sunTime: number;
  /** Set stones slightly off their points, as a hand does. */
  readonly offTrue: boolean;
  readonly coordinates: boolean;
  /** Show every change at once, with no animation. */
  readonly reducedMotion: boolean;
  /** Click when a stone lands. */
  readonly sound: boolean;
  /** On a surface, show its back in a small second view. */
  readonly farSide: boolean;
}

export const DEFAULT_VIEW_OPTIONS: ViewOptions = {
  quality: "auto",
  sunTime: 9.5,
  offTrue: true,
  coordinates: true,
  reducedMotion: false,
  sound: true,
  farSide: true,
};

export type PointerKind = "mouse" | "pen" | "touch";

export interface ViewEvents {
  /** A mouse or pen moved to another point, or off the grid (null). Touch never hovers. */
  hover?(point: Point | null): void;
  /** A click or a tap on a point. Never sent for a drag or a pinch. */
  pick?(point: Point, pointer: PointerKind): void;
  /** A touch that began on the ghost stone reached another point; the host moves the ghost. */
  dragGhost?(point: Point): void;
  /** The view can no longer draw. The host should dispose of it and mount another. */
  lost?(): void;
}

/** A place in CSS pixels from the top left of the window, like `clientX` and `clientY`. */
export interface ScreenPosition {
  readonly x: number;
  readonly y: number;
}

export interface BoardView<State = BoardState> {
  /** Replaces the whole state. Cheap when little has changed; draws at most once a frame. */
  setState(state: State): void;
  setOptions(options: Partial<ViewOptions>): void;
  /** Undoes any orbit and zoom. */
  resetCamera(): void;
  /** Where a point's intersection is on the screen; null if there is no such point in sight. */
  screenPosition(point: Point): ScreenPosition | null;
  /** Removes the view from its container and frees what it holds. */
  dispose(): void;
}

/**
 * Mounts a view that fills `container`, which must have a size of its own, and follows its
 * resizes. Throws when this kind of view cannot run here.
 */
export type MountBoardView<State = BoardState> = (
  container: HTMLElement,
  events: ViewEvents,
  options?: Partial<ViewOptions>,
) => BoardView<State>;

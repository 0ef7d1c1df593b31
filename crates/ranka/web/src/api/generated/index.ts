// Generated from crates/game/src/wire by:
// RANKA_UPDATE_TYPES=1 cargo test -p ranka-game --lib typescript

export type Colour = "black" | "white";

/**
 * One value for each colour.
 */
export type Sides<T> = { black: T, white: T, };

export type RulesName = "japanese" | "chinese" | "aga" | "korean" | "new-zealand" | "tromp-taylor";

export type Opponent = "person" | "engine";

export type ColourChoice = "black" | "white" | "random";

/**
 * Handicap stones go on the star points, or wherever Black likes.
 */
export type Placement = "fixed" | "free";

/**
 * What wins: more points, or in Capture Go the first capture.
 */
export type Goal = "territory" | "capture";

/**
 * A board of the client's own, in one piece, played on the corners and sides of its faces.
 */
export type CustomSurface = {
/**
 * `"Model"` unless given.
 */
name?: string, positions: Array<[number, number, number]>, faces: Array<Array<number>>,
/**
 * Each point's neighbours. Needed only where a line borders no face.
 */
neighbours?: Array<Array<number>>, };

/**
 * A board's name (`"19"`, `"9x13"`, `"cube:5"`), or its whole geometry. A name is never a path.
 */
export type BoardChoice = string | CustomSurface;

/**
 * `study` and `count` keep every stone, and `count` begins with the count. `play` first takes
 * off the chains that have no liberties, as prisoners.
 */
export type Purpose = "study" | "count" | "play";

/**
 * The stones that a game on a flat board starts from.
 */
export type StartingPosition = {
/**
 * From the top row down: `.` empty, `X` Black, `O` White.
 */
rows: Array<string>,
/**
 * Black unless given.
 */
toMove?: Colour,
/**
 * How many stones each side has taken so far: `black` counts white stones.
 */
prisoners?: Sides<number>,
/**
 * Study unless given.
 */
purpose?: Purpose, };

/**
 * The body of `POST /api/games`.
 */
export type NewGame = { board: BoardChoice,
/**
 * Territory unless given. Capture Go has no komi and level 1 unless those are given.
 */
goal?: Goal,
/**
 * Japanese unless given.
 */
rules?: RulesName,
/**
 * Whole or half points; the usual one for the rules and handicap unless given.
 */
komi?: number,
/**
 * 0 is an even game, and 1 gives Black the first move with no stones placed.
 */
handicap?: number,
/**
 * Fixed unless given, or unless the board has no fixed places for so many stones.
 */
placement?: Placement,
/**
 * A person unless given.
 */
opponent?: Opponent,
/**
 * The engine's level, from 1 to 10.
 */
level?: number,
/**
 * Whether the level follows the caller's results on this board. `level` is then only the first.
 */
adaptive?: boolean,
/**
 * With the engine as opponent, an outside one from `GET /api/engines` in place of a level.
 */
engine?: string,
/**
 * The person's colour against the engine, or a challenger's; Black unless given.
 */
colour?: ColourChoice, title?: string,
/**
 * With this, `handicap` places no stones, and only sets the komi and White's compensation.
 */
position?: StartingPosition,
/**
 * For two people; none unless given.
 */
clock?: TimeControl,
/**
 * Whether those who hold one seat each may have hints, estimates and overlays during play.
 */
aids?: boolean, online?: OnlineOptions, };

/**
 * The body of `POST /api/defaults`.
 */
export type DefaultsRequest = { board: BoardChoice, rules?: RulesName, handicap?: number, };

/**
 * What a new game gets for the choices left out: the reply to `/api/defaults`.
 */
export type Defaults = { komi: number, placement: Placement, level: number,
/**
 * The most stones with fixed places on this board; 0 if it has none.
 */
maxFixedHandicap: number,
/**
 * The most stones that may be placed freely on this board.
 */
maxHandicap: number, };

/**
 * The reply to `POST /api/games`.
 */
export type Created = { id: string,
/**
 * Each seat's token, shown this once; null for the engine's seat and in an online game.
 */
seats: Sides<string | null>, };

/**
 * The body of `POST /api/games/ID/moves`.
 */
export type MoveRequest = {
/**
 * 1 for the first move. Passes count; handicap stones do not.
 */
number: number,
/**
 * A point's name, or `"pass"`.
 */
at: string,
/**
 * The last `seq` seen.
 */
after?: number,
/**
 * The milliseconds that this turn took on the player's own clock, so that lag is forgiven.
 */
spent?: number, };

/**
 * Anything a player does other than move.
 */
export type Action = { "type": "place", at: string, } | { "type": "undo" } | { "type": "resign", colour?: Colour, } | { "type": "mark", at: string, dead: boolean, } | { "type": "accept" } | { "type": "resume" } | { "type": "count" } | { "type": "ask-undo" } | { "type": "allow-undo" } | { "type": "decline-undo" } | { "type": "claim" } | { "type": "decline-rematch" };

/**
 * The body of `POST /api/games/ID/actions`.
 */
export type ActionRequest = {
/**
 * The last `seq` seen.
 */
after?: number, } & ({ "type": "place", at: string, } | { "type": "undo" } | { "type": "resign", colour?: Colour, } | { "type": "mark", at: string, dead: boolean, } | { "type": "accept" } | { "type": "resume" } | { "type": "count" } | { "type": "ask-undo" } | { "type": "allow-undo" } | { "type": "decline-undo" } | { "type": "claim" } | { "type": "decline-rematch" });

/**
 * The body of `PATCH /api/games/ID`.
 */
export type Rename = { title: string, };

/**
 * The reply to a change, sent once it is committed.
 */
export type Committed = { seq: number, };

export type ErrorCode = "bad-request" | "bad-settings" | "bad-record" | "bad-model" | "bad-network" | "bad-picture" | "no-board" | "unusual-size" | "bad-point" | "unauthorised" | "forbidden" | "no-name" | "removed" | "aids-off" | "seat-taken" | "too-fast" | "too-many" | "wrong-seat" | "foreign-host" | "foreign-origin" | "not-found" | "method-not-allowed" | "wrong-number" | "stale" | "wrong-phase" | "nothing-to-undo" | "illegal-move" | "too-large" | "busy" | "store-failed" | "engine-failed" | "internal";

export type ErrorDetail = { code: ErrorCode,
/**
 * A sentence fit to show to a player.
 */
message: string, };

/**
 * The body of every 4xx and 5xx reply.
 */
export type ErrorReply = { error: ErrorDetail, };

/**
 * A game played here, a record that was opened, or a game that a camera records.
 */
export type Kind = "game" | "record" | "recording";

/**
 * `waiting` is a challenge that nobody has joined.
 * `placing` is Black placing free handicap stones. An opened record is always `finished`. A
 * recording is `playing` while it takes frames, and may be `finished` with no result.
 */
export type Phase = "waiting" | "placing" | "playing" | "counting" | "finished";

/**
 * How a surface lies on a flat board, with its points numbered row by row from the top left.
 */
export type Unrolled = { width: number, height: number,
/**
 * The last column touches the first.
 */
wrapsAcross: boolean,
/**
 * The last row touches the first.
 */
wrapsDown: boolean, };

/**
 * The geometry of a board that is not flat. It is also a `CustomSurface`, for playing on it again.
 */
export type SurfaceInfo = {
/**
 * `"cube:9"`, or a model's name.
 */
name: string,
/**
 * Each point's place, in any unit and about any centre, with y up.
 */
positions: Array<[number, number, number]>,
/**
 * Each face's points in order around it.
 */
faces: Array<Array<number>>, neighbours: Array<Array<number>>,
/**
 * Null for all but the built-in torus and cylinder.
 */
unrolled: Unrolled | null, };

export type BoardInfo = {
/**
 * `"19"`, `"9x13"` or `"cube:9"`; `"model"` for any surface that is not built in.
 */
name: string,
/**
 * 0 on a surface, like `height`.
 */
width: number, height: number, starPoints: Array<number>,
/**
 * Each point's name, by index.
 */
pointNames: Array<string>,
/**
 * Absent on a flat board, and in every view of a socket but its first.
 */
surface?: SurfaceInfo, };

export type PlayerInfo = {
/**
 * Empty when unknown.
 */
name: string,
/**
 * Empty when unknown.
 */
rank: string,
/**
 * The engine's level, which is 0 for an outside one; null for a person.
 */
level: number | null, };

export type Stone = { point: number, colour: Colour, };

export type NodeMove = { colour: Colour,
/**
 * Null for a pass.
 */
point: number | null, };

/**
 * One step of the game tree. Going forward, take off `removed` and then put on `added`; going
 * back, take off `added` and then put on `removed`.
 */
export type NodeView = {
/**
 * What edits know it by, which unlike its index never changes. Absent while the two are equal.
 */
id?: number,
/**
 * An earlier index in `nodes`; null for the root. A node's first child is its main line.
 */
parent: number | null,
/**
 * Null for the root and for nodes that only set up stones or comment.
 */
move: NodeMove | null,
/**
 * How many moves lead here, this node's included.
 */
moveNumber: number, added: Array<Stone>, removed: Array<Stone>,
/**
 * Empty when there is none.
 */
comment: string,
/**
 * How many stones each side has taken so far: `black` counts white stones.
 */
prisoners: Sides<number>,
/**
 * What a record draws on the board here. Like the fields below, it is absent when empty.
 */
marks?: Array<Mark>,
/**
 * The node's name (`N`).
 */
name?: string,
/**
 * Those of `TE`, `BM`, `DO`, `IT`, `GB`, `GW`, `DM` and `UC` that the node has.
 */
judgements?: Array<string>,
/**
 * Whose turn it is after this node, where the record says so outright (`PL`).
 */
toMove?: Colour, };

export type IllegalReason = "occupied" | "suicide" | "ko" | "superko";

export type IllegalPoint = { point: number, reason: IllegalReason, };

/**
 * One side's score. The parts add up to `total`; a part that the rules do not count is 0.
 */
export type SideScore = { territory: number,
/**
 * Living stones, under area counting.
 */
stones: number,
/**
 * Captured and dead stones, under territory counting.
 */
prisoners: number, komi: number,
/**
 * White's compensation for handicap stones.
 */
compensation: number, total: number, };

export type Count = { dead: Array<number>,
/**
 * For each point, whose territory it is: empty points and those under dead stones.
 */
territory: Array<Colour | null>, score: Sides<SideScore>,
/**
 * The result if this count is accepted.
 */
result: ResultView,
/**
 * Who has accepted. The engine always has.
 */
accepted: Sides<boolean>, };

export type ResultReason = "score" | "capture" | "resignation" | "time" | "forfeit" | "draw" | "void" | "unknown";

export type ResultView = {
/**
 * `B+3.5`, `W+R`, `0`, `Void` and so on; `B+` or `W+` for the first capture in Capture Go.
 */
text: string, winner: Colour | null, reason: ResultReason,
/**
 * The winning margin, when `reason` is `score`.
 */
margin: number | null, };

/**
 * What the one who asked may do.
 */
export type Viewer = {
/**
 * The seats they play: both at a shared screen, none when watching.
 */
seats: Array<Colour>,
/**
 * Whether they made it, and so may rename it.
 */
owner: boolean,
/**
 * Whether they may undo without asking anyone.
 */
canUndo: boolean, canAskUndo: boolean,
/**
 * Whether hints, estimates and overlays are refused to them (403 `aids-off`) until the end.
 */
aidsOff: boolean, };

/**
 * The reply to `GET /api/games/ID`.
 */
export type GameView = { id: string,
/**
 * The number of the last event. Of two views, the one with the higher `seq` is newer.
 */
seq: number, kind: Kind, title: string, board: BoardInfo,
/**
 * Null for a record that names no known rules.
 */
rules: RulesName | null,
/**
 * Null for a record that gives none.
 */
komi: number | null, handicap: number,
/**
 * How the handicap stones were placed. Null with fewer than two, and for a record.
 */
placement: Placement | null, goal: Goal, players: Sides<PlayerInfo>,
/**
 * The names of the handicap stones placed so far.
 */
setup: Array<string>,
/**
 * The colour that moves first.
 */
first: Colour,
/**
 * The main line's moves by name. The next move's `number` is this length plus one.
 */
moves: Array<string>,
/**
 * The tree. Node 0 is the root, and holds the handicap stones or the starting position.
 */
nodes: Array<NodeView>,
/**
 * The last node of the main line, which the fields below describe.
 */
current: number, phase: Phase, toMove: Colour,
/**
 * The engine is choosing a move, placing its handicap or looking for dead stones.
 */
thinking: boolean,
/**
 * Where `toMove` may play. Empty, like `illegal`, unless placing or playing.
 */
legal: Array<number>,
/**
 * Every other point.
 */
illegal: Array<IllegalPoint>,
/**
 * Present while counting, once dead stones are proposed, and after a game that was counted.
 */
count: Count | null, result: ResultView | null,
/**
 * What was repaired or skipped in reading a record, or is odd about a starting position.
 */
warnings: Array<string>,
/**
 * Present when `kind` is `recording`.
 */
recording?: RecordingView,
/**
 * True for a game that began from a given position.
 */
fromPosition?: boolean,
/**
 * True for a game against the adaptive opponent.
 */
adaptive?: boolean,
/**
 * Present for a game with a clock.
 */
clock?: ClockView,
/**
 * Present while a player waits for the answer to `ask-undo`.
 */
undoAskedBy?: Colour,
/**
 * Present for an online game.
 */
online?: OnlineView,
/**
 * Present when `kind` is `record`.
 */
record?: RecordView, you: Viewer, };

/**
 * What the server sends on `/api/games/ID/socket`, and answers to `/api/games/ID/news`. `moved`,
 * `said`, `edited`, `pointed`, `presence` and `beat` come only to those who ask with `?changes=true`.
 */
export type SocketMessage = { "type": "game", game: GameView, } | { "type": "moved", moved: Moved, } | { "type": "said", seq: number, message: ChatMessage | null, } | { "type": "edited", patch: Patch, } | { "type": "pointed", node: number | null, } | { "type": "presence", presence: Presence, } | { "type": "beat", seq: number, elapsedMs: number | null, } | { "type": "trouble", message: string, } | { "type": "deleted" };

/**
 * The reply to `POST /api/files`: what the file turned out to be.
 */
export type OpenedFile = { "type": "record" } & Opened | { "type": "model", id: string, } | { "type": "picture", id: string, } | { "type": "collection" };

export type ShapeSize = {
/**
 * The board's name, as in `"cube:9"`.
 */
board: string, size: number, points: number, };

/**
 * One kind of built-in surface.
 */
export type ShapeInfo = {
/**
 * `"cube"`, `"sphere"`, `"torus"`, `"cylinder"` or `"mobius"`.
 */
kind: string,
/**
 * Every size, the smallest first.
 */
sizes: Array<ShapeSize>,
/**
 * The `size` nearest to 361 points.
 */
defaultSize: number,
/**
 * The `size` for a quick game.
 */
smallSize: number, };

/**
 * The reply to `GET /api/shapes`.
 */
export type Shapes = { shapes: Array<ShapeInfo>, };

/**
 * A model's file after welding, before anything was dropped or simplified.
 */
export type ModelSource = { points: number, edges: number, components: number, };

/**
 * A board made from a model. To play on it, give `board.surface` as a new game's `board`.
 */
export type ModelPreview = { board: BoardInfo, source: ModelSource,
/**
 * Sentences for the player, such as that smaller pieces were left out.
 */
notes: Array<string>,
/**
 * False when the board is the model as it was drawn.
 */
remeshed: boolean,
/**
 * The fewest `points` that may be asked for.
 */
minPoints: number,
/**
 * The most `points` that may be asked for.
 */
maxPoints: number, };

export type ModelStage = "waiting" | "reading" | "remeshing";

export type ModelProgress = { stage: ModelStage,
/**
 * How much of this stage is done, from 0 to 1.
 */
fraction: number, };

/**
 * The reply to `GET /api/models/ID`.
 */
export type ModelReply = { "type": "working", progress: ModelProgress, } | { "type": "ready", preview: ModelPreview, };

/**
 * Stones of one colour that are joined by lines. It is in atari when it has one liberty.
 */
export type Chain = { colour: Colour, stones: Array<number>, liberties: Array<number>,
/**
 * It cannot be captured even if its owner passes for ever.
 */
alive: boolean, };

/**
 * The reply to `GET /api/games/ID/overlays`.
 */
export type Overlays = {
/**
 * The game's `seq` when this was worked out. After an undo, a node's number is used again.
 */
seq: number, node: number,
/**
 * For each point, from -256 (White) to 256 (Black).
 */
influence: Array<number>, chains: Array<Chain>,
/**
 * Real one-point eyes, and the empty points that living chains hold for good.
 */
eyes: Array<Stone>, };

/**
 * What a stone of the side to move would do: the reply to `GET /api/games/ID/preview`.
 */
export type Preview = { seq: number, node: number, stone: Stone,
/**
 * Why it may not be played. It then changes nothing, and has no liberties.
 */
illegal: IllegalReason | null,
/**
 * The influence after it.
 */
influence: Array<number>,
/**
 * The stones that would leave the board.
 */
captures: Array<number>,
/**
 * The liberties that its chain would have.
 */
liberties: Array<number>, };

/**
 * The engine's opinion: the reply to `GET /api/games/ID/estimate`.
 */
export type Estimate = { seq: number, node: number,
/**
 * For each point, from -1 (surely White's in the end) to 1 (surely Black's).
 */
ownership: Array<number>,
/**
 * The stones that are likely to be captured.
 */
dead: Array<number>,
/**
 * For each point, whose territory it is likely to be.
 */
territory: Array<Colour | null>,
/**
 * The score so far: `territory` and `dead`, counted by the game's rules.
 */
score: Sides<SideScore>,
/**
 * Black's expected lead at the end, to half a point, with komi and the open points.
 */
lead: number, };

/**
 * A good move for the side to move: the reply to `GET /api/games/ID/hint`.
 */
export type Hint = { seq: number, node: number, colour: Colour,
/**
 * Null for a pass.
 */
point: number | null, };

/**
 * Moves to try from a position, which is not kept: the body of `POST /api/trials`.
 */
export type Trial = {
/**
 * `"19"` or `"9x13"`.
 */
board: string,
/**
 * Japanese unless given. There is no komi.
 */
rules?: RulesName,
/**
 * The points that hold black stones at the start, by name.
 */
black?: Array<string>, white?: Array<string>,
/**
 * Who moves first; Black unless given.
 */
first?: Colour,
/**
 * Points' names or `"pass"`, in turn.
 */
moves?: Array<string>, };

/**
 * The position after a trial's moves, or before the first illegal one.
 */
export type TrialView = { board: BoardInfo,
/**
 * How many of the moves were played.
 */
played: number,
/**
 * Why the next was not.
 */
illegal: IllegalReason | null, toMove: Colour, prisoners: Sides<number>, chains: Array<Chain>, eyes: Array<Stone>,
/**
 * The count with every stone alive.
 */
count: Count, };

/**
 * Where a point lies in a picture, in pixels from its top left.
 */
export type ScannedPoint = {
/**
 * Where the lines cross.
 */
at: [number, number],
/**
 * The middle of the stone if there is one, and otherwise `at`.
 */
centre: [number, number],
/**
 * Of a stone here.
 */
radius: number, };

/**
 * A square board as the photographer saw it: the reply to `POST /api/scans`.
 */
export type Scan = {
/**
 * Of the picture, once it is turned as its EXIF data says.
 */
width: number, height: number,
/**
 * The lines each way.
 */
size: number,
/**
 * From the top row down: `.` empty, `X` Black, `O` White.
 */
rows: Array<string>,
/**
 * The outermost intersections, clockwise from the first point of the top row.
 */
corners: [[number, number], [number, number], [number, number], [number, number]],
/**
 * Row by row from the top left.
 */
points: Array<ScannedPoint>,
/**
 * The indexes of the points that a person should look at.
 */
doubtful: Array<number>,
/**
 * The indexes of the points that something covers.
 */
hidden: Array<number>, };

/**
 * The body of `POST /api/recordings`.
 */
export type NewRecording = {
/**
 * The players' names.
 */
black?: string, white?: string,
/**
 * Japanese unless given.
 */
rules?: RulesName,
/**
 * Unless given, the usual one for the rules and for the handicap that the camera sees.
 */
komi?: number,
/**
 * The lines each way. Without it the camera finds 9, 13 or 19.
 */
size?: number, title?: string, };

/**
 * Something that the camera could not settle. The record goes on with its best guess.
 */
export type Question = { id: number,
/**
 * A sentence fit to show to a player.
 */
text: string,
/**
 * The move that it is about or that it follows; 0 before the first.
 */
number: number,
/**
 * The indexes of the points that it is about.
 */
points: Array<number>,
/**
 * What each button says. The first is what the record holds now.
 */
answers: Array<string>, };

/**
 * What a recording has besides its moves.
 */
export type RecordingView = {
/**
 * False until the size is given or seen. Until then the game's board is an empty 19x19.
 */
sizeKnown: boolean,
/**
 * Oldest first.
 */
questions: Array<Question>, };

/**
 * `searching`: no board is in sight. `covered`: a hand or something else is in the way.
 */
export type CameraState = "searching" | "covered" | "following";

/**
 * The reply to `POST /api/games/ID/frames`, sent once what the frame changed is committed.
 */
export type FrameReply = { state: CameraState,
/**
 * While searching, a sentence that says why.
 */
problem: string | null,
/**
 * This frame as the camera sees it, which may be from another side than the record. Null
 * while searching.
 */
reading: Scan | null, seq: number,
/**
 * As in the game's view.
 */
moves: Array<string>, questions: Array<Question>, };

/**
 * What the owner of a recording does to it by hand.
 */
export type Correction = { "type": "answer", question: number, answer: number, } | { "type": "take-back", number?: number, } | { "type": "change", number: number, at: string, } | { "type": "set-up", at: string, colour?: Colour, } | { "type": "add", at: string, number?: number, colour?: Colour, } | { "type": "finish", result?: string, };

/**
 * The body of `POST /api/games/ID/corrections`.
 */
export type CorrectionRequest = {
/**
 * The last `seq` seen.
 */
after?: number, } & ({ "type": "answer", question: number, answer: number, } | { "type": "take-back", number?: number, } | { "type": "change", number: number, at: string, } | { "type": "set-up", at: string, colour?: Colour, } | { "type": "add", at: string, number?: number, colour?: Colour, } | { "type": "finish", result?: string, });

/**
 * A QR code with its quiet margin, to be drawn dark on light.
 */
export type QrCode = {
/**
 * The side of its square `viewBox`.
 */
size: number,
/**
 * The dark squares, as the `d` of an SVG path to fill.
 */
path: string, };

export type Link = { url: string, qr: QrCode, };

/**
 * Who can open a link: `machine` is this computer alone, `network` the devices on its local
 * network, and `public` whoever can reach the address given to `--public-url`.
 */
export type Reach = "machine" | "network" | "public";

/**
 * The body of `PUT /api/network`.
 */
export type NetworkSwitch = {
/**
 * Whether to serve the local network too.
 */
lan: boolean, };

/**
 * The reply to `GET /api/links`.
 */
export type Links = { reach: Reach,
/**
 * Whether the caller may turn the local network on or off, with `PUT /api/network`.
 */
canSwitch: boolean,
/**
 * For others: the public address, or plain HTTP on the network so that they meet no warning.
 * Null if only this machine is served.
 */
share: Link | null,
/**
 * For the caller's own phone: HTTPS, so that it gives its camera. The host's has the key in
 * it. Null where no HTTPS is served.
 */
camera: Link | null, };

/**
 * Each side's time, in seconds. `main` is up to 30 days, and may be 0 where there is overtime; a
 * `period` or an `increment` is up to 7 days; `periods` and `stones` are from 1 to 100.
 */
export type TimeControl = { "type": "absolute", main: number, } | { "type": "fischer", main: number, increment: number, } | { "type": "byo-yomi", main: number, period: number, periods: number, } | { "type": "canadian", main: number, period: number, stones: number, };

/**
 * One side's clock. `mainMs` runs out first, then `periodMs`, then in byo-yomi each further period.
 */
export type ClockFace = { mainMs: number,
/**
 * What is left of the present period; 0 without overtime.
 */
periodMs: number,
/**
 * Byo-yomi periods left, the present one included; otherwise 0.
 */
periods: number,
/**
 * Canadian stones still to play in this period; otherwise 0.
 */
stones: number, };

export type ClockView = { control: TimeControl,
/**
 * As they stood when this turn began.
 */
faces: Sides<ClockFace>,
/**
 * Whose clock runs. None does until both have moved, nor during the count.
 */
running: Colour | null,
/**
 * How long it had run in this turn when this was sent. Count on from its arrival, and send the
 * sum as a move's `spent`.
 */
elapsedMs: number, };

/**
 * Makes a new game a challenge, whose other seat goes to the first who joins.
 */
export type OnlineOptions = {
/**
 * Whether it is in the lobby. Unless so, only those who have its link can find it.
 */
listed?: boolean,
/**
 * Whether the two ranks settle the colours, handicap and komi. Where either has no rank, the
 * game's own stand.
 */
byRank?: boolean, };

/**
 * The body of `PUT /api/me`, which answers with `Me` and gives a new guest a cookie.
 */
export type Profile = {
/**
 * One line of 1 to 40 characters.
 */
name: string,
/**
 * `30k` to `1k`, `1d` to `9d`, `1p` to `9p`, or empty.
 */
rank?: string, };

export type PersonView = {
/**
 * Tells people apart, since names need not. It gives no rights.
 */
handle: string, name: string,
/**
 * Empty when unknown.
 */
rank: string, };

/**
 * The reply to `GET /api/me`.
 */
export type Me = {
/**
 * Its `name` is empty until one is given, and its `handle` too for someone with no cookie.
 */
person: PersonView, host: boolean, removed: boolean, };

/**
 * The reply to `GET /api/me/link`: `/me#SECRET`, which makes another browser the caller's.
 */
export type PrivateLink = { link: Link, reach: Reach, };

/**
 * The body of `POST /api/me/adopt`, which answers with the `Me` of that secret, or 404.
 */
export type Adoption = {
/**
 * What follows the `#` of a private link.
 */
secret: string,
/**
 * Only says whose it is, and sets no cookie.
 */
preview?: boolean, };

/**
 * The reply to `GET /api/games/ID/offer?rank=5k`: what someone of that rank, or else of the
 * caller's, would get by `POST /api/games/ID/join`. That has no body and answers `Committed`, also
 * when repeated, or 409 `seat-taken`.
 */
export type Offer = {
/**
 * The colour of the one who joins.
 */
colour: ColourChoice, handicap: number, komi: number, };

/**
 * The body of `POST /api/games/ID/chat`. The host removes a message with
 * `DELETE /api/games/ID/chat/SEQ`. Both answer `Committed`.
 */
export type Say = {
/**
 * One line of 1 to 500 characters.
 */
text: string, };

export type ChatMessage = {
/**
 * The number of its event.
 */
seq: number, from: PersonView,
/**
 * Null for a spectator. The players see what those say only once the game is over.
 */
seat: Colour | null, text: string,
/**
 * How many moves had been played.
 */
moveNumber: number, };

/**
 * Who has the game open.
 */
export type Presence = { black: boolean, white: boolean, spectators: number, };

/**
 * What the `claim` action will do if the other player stays away.
 */
export type Claim = {
/**
 * The one who is kept waiting.
 */
by: Colour,
/**
 * How long after this was sent it may be made; 0 if it may now.
 */
inMs: number,
/**
 * `Void` until both have moved, the count as it is marked while counting, or else a forfeit.
 */
result: ResultView, };

/**
 * What was asked for in a challenge, besides the board.
 */
export type LobbyTerms = { challenger: PersonView,
/**
 * The challenger's colour.
 */
colour: ColourChoice, byRank: boolean, rules: RulesName | null, goal: Goal, handicap: number, komi: number, clock: TimeControl | null, aids: boolean,
/**
 * How many points the board has, and the most handicap stones that it takes.
 */
points: number, maxHandicap: number, };

/**
 * What an online game has that others don't.
 */
export type OnlineView = { terms: LobbyTerms, listed: boolean,
/**
 * Null while `waiting`.
 */
people: Sides<PersonView> | null,
/**
 * The last 200 messages that this viewer may read, the oldest first.
 */
chat: Array<ChatMessage>,
/**
 * Null while a clock runs, which ends the game by itself, and in a count that nobody accepts.
 */
claim: Claim | null,
/**
 * `POST /api/games/ID/rematch` (no body; answers `Committed`) asks for one, or agrees to it.
 */
rematchAskedBy: Colour | null,
/**
 * The id of the next game, once both have agreed. They change colours unless it has a handicap.
 */
rematch: string | null, };

export type LobbyEntry = { game: GameSummary, terms: LobbyTerms,
/**
 * For a challenge, the colour and handicap that the caller's rank would get.
 */
colour: ColourChoice | null, handicap: number | null, };

/**
 * The reply to `GET /api/lobby`: up to 100 of each that changed in the last week, the latest first.
 */
export type Lobby = { challenges: Array<LobbyEntry>, games: Array<LobbyEntry>, };

export type Guest = { person: PersonView, removed: boolean,
/**
 * When they first gave a name, in milliseconds since 1970.
 */
createdAt: number, };

/**
 * The reply to `GET /api/guests`, for the host alone: the last 1,000 who gave a name.
 */
export type Guests = { guests: Array<Guest>, };

/**
 * The body of the host's `PATCH /api/guests/HANDLE`, which answers with the `Guest`. Removing
 * withdraws their challenges and forfeits their games in progress.
 *
 * The host removes any game with `DELETE /api/games/ID?everyone=true`. Without that, deleting an
 * online game withdraws one's own challenge, or takes a finished game off one's own list; one in
 * progress gives 409.
 */
export type Admission = { removed: boolean, };

/**
 * One move that leaves the game `playing`, as a change to the view whose `seq` is one less. It
 * also clears `undoAskedBy`.
 */
export type Moved = { seq: number,
/**
 * To add to `moves`.
 */
at: string,
/**
 * To add to `nodes`, as the `current` one.
 */
node: NodeView, toMove: Colour, thinking: boolean,
/**
 * The empty points that are illegal. The other empty ones are legal, and the rest `occupied`.
 */
forbidden: Array<IllegalPoint>, clock: ClockView | null,
/**
 * For `online.claim`.
 */
claim: Claim | null, you: Viewer, };

export type GameSummary = { id: string, kind: Kind, title: string,
/**
 * `"19"`, `"9x13"` or `"cube:9"`; `"model"` for any surface that is not built in.
 */
board: string, players: Sides<PlayerInfo>, moveCount: number, phase: Phase, result: ResultView | null,
/**
 * When it was played: `"2026-05-31"`, or as much of that as its record gives.
 */
date: string | null,
/**
 * Whether it is between two people at their own screens.
 */
online: boolean,
/**
 * In one's own list, the one side that one played, online or against an engine.
 */
seat: Colour | null,
/**
 * Milliseconds since 1970, in UTC.
 */
createdAt: number,
/**
 * Milliseconds since 1970, in UTC.
 */
updatedAt: number, };

/**
 * The reply to `GET /api/games`.
 */
export type Library = {
/**
 * Whether the one who asked is the host, and not a guest.
 */
host: boolean,
/**
 * Their own games, or a page of those that were searched for.
 */
games: Array<GameSummary>,
/**
 * How many there are on all pages.
 */
total: number, };

/**
 * Which games to list or export. Whatever is left out or empty does not narrow the search.
 */
export type LibraryQuery = {
/**
 * Part of either player's name, or in double quotes all of it.
 */
player?: string,
/**
 * The same for the title.
 */
title?: string,
/**
 * The first day, month or year of play.
 */
from?: string,
/**
 * The last day, month or year of play.
 */
to?: string, result?: ResultFilter,
/**
 * How the game ended.
 */
by?: ResultReason, board?: string, order?: LibraryOrder, limit?: number, offset?: number, };

/**
 * `won` and `lost` are by the player searched for, or without one by the caller's own seat.
 */
export type ResultFilter = "won" | "lost" | "black" | "white" | "draw" | "none";

/**
 * What comes first. Games with no date come last in `newest` and `oldest`.
 */
export type LibraryOrder = "changed" | "newest" | "oldest" | "unfinished";

/**
 * A player or a board, and in how many of one's games it occurs.
 */
export type Occurrence = { name: string, games: number, };

export type Occurrences = {
/**
 * The most frequent first.
 */
found: Array<Occurrence>, };

/**
 * What has happened in an import since the last of these.
 */
export type ImportProgress = {
/**
 * How much of the whole is done, from 0 to 1.
 */
done: number, added: number,
/**
 * How many of those were kept beside another record of the same game.
 */
versions: number, skipped: Array<Skipped>,
/**
 * Those of the added games that could not be read as they stood.
 */
repaired: Array<Repaired>,
/**
 * Whether it is the last. An import that ends without one was cut off.
 */
finished: boolean,
/**
 * Why it stopped early.
 */
error: ErrorDetail | null, };

export type Skipped = {
/**
 * The file's path, after its archive's, and before `#N` for a game of a collection.
 */
name: string,
/**
 * The game in the library that it repeats, if that is why.
 */
known: Known | null,
/**
 * Otherwise, why it could not be read.
 */
problem: string | null, };

export type Repaired = {
/**
 * As for a game that is skipped.
 */
name: string,
/**
 * The game that it became.
 */
id: string,
/**
 * What was repaired, guessed or found cut off.
 */
warnings: Array<string>, };

/**
 * A game that the library had already.
 */
export type Known = { id: string, title: string,
/**
 * False if it has been edited, has other notes, or was saved by another program.
 */
identical: boolean, };

/**
 * The reply to `GET /api/library/ratings`.
 */
export type RatingChart = { "type": "chart",
/**
 * As most of the records spell it.
 */
player: string, games: number,
/**
 * How many more of their games lack a date or a rank.
 */
omitted: number, svg: string, } | { "type": "unranked" } | { "type": "unknown", near: Array<string>, };

/**
 * The reply to `POST /api/records`.
 */
export type Opened = { id: string,
/**
 * What was repaired or skipped in reading it.
 */
warnings: Array<string>,
/**
 * The same game, if `POST /api/files` found it in the library. If it has this very id, then
 * nothing was added.
 */
known?: Known, };

/**
 * Something that a record draws on the board.
 */
export type Mark = { "type": "circle", point: number, } | { "type": "triangle", point: number, } | { "type": "square", point: number, } | { "type": "cross", point: number, } | { "type": "selected", point: number, } | { "type": "label", point: number, text: string, } | { "type": "line", point: number, to: number, } | { "type": "arrow", point: number, to: number, };

export type SetStone = { at: string,
/**
 * Null empties the point.
 */
colour: Colour | null, };

/**
 * One change to a record. `node` is a node's `id`.
 */
export type Edit = { "type": "move", node: number, at: string,
/**
 * Whoever is to move, unless given.
 */
colour?: Colour, } | { "type": "setup", node: number, stones: Array<SetStone>, toMove?: Colour, } | { "type": "comment", node: number, text: string, } | { "type": "marks", node: number, remove: Array<Mark>, add: Array<Mark>, } | { "type": "delete", node: number, } | { "type": "shift", node: number, by: number, } | { "type": "promote", node: number, } | { "type": "paste", node: number, sgf: string,
/**
 * Play them from this node, whatever position they start from.
 */
movesOnly?: boolean, } | { "type": "information", values: { [key in string]: string }, } | { "type": "undo" } | { "type": "redo" };

/**
 * The body of `POST /api/games/ID/edits`.
 */
export type EditRequest = {
/**
 * The last `seq` seen. If the record has been edited since, the reply is 409 `stale`.
 */
after: number,
/**
 * Any text that is unique to this edit. A resend with it is answered as the first was.
 */
token?: string, } & ({ "type": "move", node: number, at: string,
/**
 * Whoever is to move, unless given.
 */
colour?: Colour, } | { "type": "setup", node: number, stones: Array<SetStone>, toMove?: Colour, } | { "type": "comment", node: number, text: string, } | { "type": "marks", node: number, remove: Array<Mark>, add: Array<Mark>, } | { "type": "delete", node: number, } | { "type": "shift", node: number, by: number, } | { "type": "promote", node: number, } | { "type": "paste", node: number, sgf: string,
/**
 * Play them from this node, whatever position they start from.
 */
movesOnly?: boolean, } | { "type": "information", values: { [key in string]: string }, } | { "type": "undo" } | { "type": "redo" });

/**
 * An edit that is committed.
 */
export type Edited = { seq: number,
/**
 * The `id` of the node that it made or changed, or else of the one that that followed.
 */
node: number | null, token: string | null, };

export type PresentationView = {
/**
 * Who edits and is followed; null for the record's owner.
 */
controller: PersonView | null,
/**
 * Those who would like to, the first to ask first.
 */
asking: Array<PersonView>, };

/**
 * What only a record has.
 */
export type RecordView = {
/**
 * Game information by its SGF names.
 */
information: { [key in string]: string },
/**
 * Whether it has ever been changed, so that its SGF is no longer the file as it came.
 */
edited: boolean, canUndo: boolean, canRedo: boolean, last: Edited | null,
/**
 * Null unless it is being presented.
 */
presentation: PresentationView | null, };

/**
 * A stretch of a view's `nodes`.
 */
export type Run = { "type": "kept", from: number, count: number, } | { "type": "new", nodes: Array<NodeView>, };

/**
 * One event of a record, as a change to the view whose `seq` is one less. `runs` make up its
 * `nodes`, `moves` are those that lead to `current`, and the other fields replace the view's.
 */
export type Patch = { seq: number, runs: Array<Run>, title: string, rules: RulesName | null, komi: number | null, handicap: number, players: Sides<PlayerInfo>, setup: Array<string>, first: Colour, current: number, toMove: Colour, result: ResultView | null, record: RecordView, };

/**
 * The reply to `GET /api/games/ID/turn`.
 */
export type TurnView = { seq: number, node: number, toMove: Colour,
/**
 * The empty points where that side may not play.
 */
forbidden: Array<IllegalPoint>, };

/**
 * The body of `POST /api/records/new`.
 */
export type NewRecord = { board: BoardChoice, };

/**
 * A record that was just made.
 */
export type MadeRecord = { id: string,
/**
 * In a copy, the index of the node that was asked for; otherwise 0.
 */
node: number, };

/**
 * The body of `POST /api/games/ID/presentation`.
 */
export type PresentingRequest = { "type": "start" } | { "type": "stop" } | { "type": "ask" } | { "type": "hand", to: string, } | { "type": "take-back" };

/**
 * The body of `PUT /api/games/ID/pointer`.
 */
export type Pointing = {
/**
 * A node's `id`.
 */
node: number, };

/**
 * How a position stands for Black, whoever is to move.
 */
export type Outlook = {
/**
 * From 0 to 1.
 */
winRate: number,
/**
 * In points, with komi. Null from an engine that knows only win rates.
 */
lead: number | null, };

/**
 * `best` is the engine's own choice. The others go by what the move loses.
 */
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/**
 * What a move costs its player beside the engine's choice. Never below 0.
 */
export type Loss = { points: number | null, winRate: number, grade: Grade, };

export type NumberedStone = { point: number, colour: Colour,
/**
 * Its move's place in the variation, from 1.
 */
number: number, };

/**
 * Legal moves that the engine expects. To draw it, take off `removed` and then put on `stones`.
 */
export type Variation = { moves: Array<NodeMove>,
/**
 * Those of its stones that still stand at its end.
 */
stones: Array<NumberedStone>,
/**
 * The earlier stones that it captures.
 */
removed: Array<number>, };

export type Candidate = {
/**
 * Null for a pass.
 */
point: number | null, visits: number, outlook: Outlook, loss: Loss,
/**
 * It begins with this move.
 */
variation: Variation, };

/**
 * The reply to `GET /api/games/ID/analysis`.
 */
export type Analysis = { seq: number, node: number,
/**
 * Who is to move.
 */
colour: Colour,
/**
 * Fewer than were asked for when the search ran out of time.
 */
visits: number, outlook: Outlook,
/**
 * Best first.
 */
candidates: Array<Candidate>,
/**
 * Null from an engine that does not say who owns each point.
 */
estimate: Estimate | null, };

/**
 * One move, judged: the reply to `GET /api/games/ID/judgement`.
 */
export type Judgement = { seq: number, node: number, played: NodeMove, loss: Loss,
/**
 * What it was measured against, from the position before it.
 */
better: Variation,
/**
 * The move itself, and then the opponent's best answer and what follows.
 */
answer: Variation,
/**
 * The points, empty or not, that go to the opponent because of it.
 */
ceded: Array<number>,
/**
 * The loss is large, was seen by two searches, and came while the game was still open.
 */
worthTakingBack: boolean, };

/**
 * The body of the `POST`s to `/api/games/ID/review` and below it.
 */
export type ReviewRequest = {
/**
 * An outside engine's name; Ranka's own unless given.
 */
engine?: string,
/**
 * Those of the last reply. Any that no longer fit the record are ignored.
 */
notes?: Array<string>,
/**
 * Work for a moment towards this many visits a position. Without it nothing is searched.
 */
visits?: number, };

export type ReviewedMove = { node: number, number: number, colour: Colour,
/**
 * Null for a pass.
 */
point: number | null,
/**
 * After the move. Null, like `loss`, until the review gets here.
 */
outlook: Outlook | null, loss: Loss | null,
/**
 * From the position before the move, for an inaccuracy or worse.
 */
better: Variation | null, };

/**
 * One player's reviewed moves in a part of the game.
 */
export type Tally = { moves: number,
/**
 * How many were the engine's own choice.
 */
best: number,
/**
 * Blunders included.
 */
mistakes: number,
/**
 * The mean loss a move.
 */
points: number | null, winRate: number, };

export type PlayerSummary = { opening: Tally, middle: Tally, end: Tally, whole: Tally, };

/**
 * A main line as far as it is reviewed: the reply to `POST /api/games/ID/review`.
 */
export type Review = { seq: number,
/**
 * Whose figures these are; null for Ranka's own. Before any work they may be those that are
 * saved in the record, by another engine than was asked for.
 */
engine: string | null,
/**
 * All that is known so far, to be sent back unread with the next request.
 */
notes: Array<string>,
/**
 * Before the first move.
 */
start: Outlook | null, moves: Array<ReviewedMove>,
/**
 * How many moves lie past the limit, and are not in `moves`.
 */
omitted: number,
/**
 * Each player's biggest mistakes, as indexes in `moves`, the worst first.
 */
mistakes: Array<number>, summary: Sides<PlayerSummary>,
/**
 * How many moves have had all the visits that were asked for.
 */
settled: number,
/**
 * The visits that every move has had; 0 until the first pass is done.
 */
visits: number, };

export type EngineInfo = { name: string,
/**
 * Whether it speaks `kata-analyze` or `lz-analyze`. Null until it has first started.
 */
analyses: boolean | null, };

/**
 * The reply to `GET /api/engines`.
 */
export type Engines = { engines: Array<EngineInfo>, };

export type DiagramKind = "position" | "moves" | "game";

export type DiagramStyle = "book" | "wood";

export type DiagramRequest = {
/**
 * A position unless given.
 */
kind?: DiagramKind,
/**
 * The position, or a node that the line of play runs through. Unless given, the main line's end.
 */
node?: number,
/**
 * The first numbered move; 1 unless given.
 */
from?: number,
/**
 * The last numbered move; the line's last unless given.
 */
to?: number,
/**
 * The moves in each figure of a game; 50 unless given.
 */
perFigure?: number,
/**
 * `whole`, `auto`, `moves`, a side such as `top`, a corner such as `top-left`, or `A1:K10`.
 */
crop?: string,
/**
 * True unless given.
 */
coordinates?: boolean,
/**
 * The record's labels, shapes and arrows. True unless given.
 */
markup?: boolean,
/**
 * A game's comments. True unless given.
 */
comments?: boolean,
/**
 * Each figure counts its moves from 1.
 */
fromOne?: boolean, style?: DiagramStyle, };

export type DiagramFigure = {
/**
 * Such as `Moves 51-100`.
 */
caption: string,
/**
 * Such as `12 at 5`.
 */
notes: Array<string>, svg: string, };

export type DiagramView = {
/**
 * One, or several for a game.
 */
figures: Array<DiagramFigure>,
/**
 * All of it, for a font of one width.
 */
text: string,
/**
 * All of it as a page to print, under the players and the result.
 */
html: string, };

/**
 * What one of KataGo's networks says of itself.
 */
export type KataGoFacts = { model: string, version: number, weights: number, };

export type KeptNetwork = { name: string, bytes: number,
/**
 * Null for a network of Ranka's own kind.
 */
katago: KataGoFacts | null, };

/**
 * A network on KataGo's site that is not kept yet.
 */
export type OfferedNetwork = { name: string,
/**
 * Its rough size.
 */
megabytes: number, recommended: boolean,
/**
 * The bytes that an unfinished download has left.
 */
downloaded: number, };

export type NetworkDownload = { name: string, bytes: number,
/**
 * Null until it is known.
 */
total: number | null,
/**
 * All of it has come, and it is being loaded.
 */
checking: boolean,
/**
 * Why it has ended. Null while it runs.
 */
failure: string | null, };

/**
 * The reply to `GET /api/neural-networks`.
 */
export type NeuralNetworks = {
/**
 * The name of the one that plays level 10 and analyses, or `built-in`.
 */
inUse: string,
/**
 * Why that is not the one that was chosen.
 */
problem: string | null, kept: Array<KeptNetwork>, offered: Array<OfferedNetwork>,
/**
 * The download that is running, or the last one if it failed.
 */
download: NetworkDownload | null, };

/**
 * The body of `PATCH /api/neural-networks`.
 */
export type NetworkChoice = {
/**
 * A kept network's name, or `built-in`.
 */
inUse: string, };

/**
 * The body of `POST /api/adaptive`.
 */
export type AdaptiveRequest = { board: BoardChoice, };

/**
 * How a game against the adaptive opponent ended.
 */
export type AdaptiveResult = { level: number,
/**
 * Whether the person won.
 */
won: boolean, };

/**
 * Where the adaptive opponent stands with the caller on one board. Both are null before a result.
 */
export type Adaptive = {
/**
 * That of the next game.
 */
level: number | null, last: AdaptiveResult | null, };

/**
 * The playable introduction. Load it lazily: `(await import("../learn")).LearnScreen`.
 *
 * `<LearnScreen />` takes no props. Like any screen, it gives the panel a head, a body and a
 * foot, sets the page's title and puts its own source on the board. It leaves by starting a game.
 */

export { LearnScreen } from "./LearnScreen";

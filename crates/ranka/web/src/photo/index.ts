/** From a photo to a position. Load it on demand. */

export { openPhoto } from "./draft";
export { PhotoScreen } from "./PhotoScreen";

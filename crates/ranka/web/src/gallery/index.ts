/** The gallery of surfaces, and the preview of a player's own model. Load it on demand. */

export { GalleryScreen } from "./GalleryScreen";

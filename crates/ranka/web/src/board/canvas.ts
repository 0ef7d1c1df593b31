/** The style of a view's canvas, which fills its container and takes every touch. */
export const CANVAS_STYLE = {
  display: "block",
  width: "100%",
  height: "100%",
  // The canvas's own pixel size must never push its container about.
  contain: "size",
  touchAction: "none",
};

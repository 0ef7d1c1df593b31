export const board = {
  board: {
    label: "Go board",
    resetView: "Reset the view",
    mute: "Turn the sound off",
    unmute: "Turn the sound on",
    unavailable: "The board cannot be drawn. Turn on WebGL in this browser, then reload the page.",
  },
};

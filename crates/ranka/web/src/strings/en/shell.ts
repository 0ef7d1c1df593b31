export const shell = {
  locale: "en-GB",
  name: "Ranka",
  pageTitle: (title: string) => `${title} · Ranka`,
  common: { cancel: "Cancel", close: "Close", loading: "Loading…" },
  nav: { label: "Main", newGame: "New", games: "Games", open: "Open" },
  tabs: {
    label: "Open games",
    close: (title: string) => `Close ${title}`,
    move: (move: number) => `move ${move}`,
  },
  errors: {
    unreachable: "Ranka is not answering. Is it still running?",
    status: (status: number) => `Ranka answered with an error (${status}).`,
    tooLarge: (mebibytes: number) => `That file is larger than the limit of ${mebibytes} MiB.`,
    unexpected: (detail: string) => `Something went wrong: ${detail}`,
    reconnecting: "Connection lost. Your game is saved. Reconnecting…",
  },
  home: {
    heading: "Sit down to a game of Go",
    lead: "Take turns to place a stone. Whoever surrounds more of the board wins.",
    play: "Play now",
    playDetail: "A small 9×9 board and a gentle opponent",
    learn: "Learn to play in five minutes",
    custom: "Choose board and opponent",
    gallery: "Play on a cube, a globe or a torus",
    photo: "Read a photo",
    record: "Record a game",
    resume: "Carry on with your game",
    dropHint:
      "Drop a photo of a board anywhere on this page to read it, an SGF file to step through it, or a 3D model to play on it.",
  },
  missing: {
    heading: "Nothing here",
    detail: "There is no game at this address. It may have been deleted.",
    toGames: "See your games",
  },
};

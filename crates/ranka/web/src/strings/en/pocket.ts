export const pocket = {
  pocket: {
    heading: "Not in the offline app",
    back: "Back to the first screen",
    needs: {
      online:
        "Playing a friend by link needs a server, and this app has none. Two people can play on this screen.",
      camera:
        "Recording and broadcasting a game need a server, and this app has none. It can read a photo.",
      link: "A link needs a server, and this app has none. Download the game as SGF to send it.",
    },
    getServer: "The Ranka program for a computer is such a server.",
    readiness: {
      fetching: "Getting ready to work offline…",
      ready: "Ready to work offline. Your browser’s menu can add Ranka to the home screen.",
      unkept:
        "Not kept for use offline. That needs a connection once, an https address, and a window that is not private.",
    },
    update: "Update to the new version",
    otherWindows: "Close Ranka’s other windows first.",
    kept: "Your games are kept in this browser alone. Export them for a copy.",
    mayBeCleared:
      "Your games are kept in this browser alone, which may clear them if it is short of room or long unused. Add Ranka to the home screen, and export them for a copy.",
    tooOld: "This browser is too old for Ranka’s offline app, or has WebAssembly turned off.",
    notDownloaded: "Ranka could not fetch its engine. It needs a connection on the first visit.",
    full: "This device has no room left to save in. Free some, and try again.",
    newerStore: "Your games were saved by a newer version of Ranka. Close it and open it again.",
    noStore: (cause: string) => `This browser would not open or save your games (${cause}).`,
    failed: (cause: string) =>
      `Ranka could not finish that, perhaps for lack of memory (${cause}).`,
    cannotMove: (why: string) => `The computer could not move, and will try again. ${why}`,
  },
};

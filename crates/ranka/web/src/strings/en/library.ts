import { count } from "./count";

export const library = {
  library: {
    heading: "Your games",
    empty: "No games yet. Each one you play or open is kept here.",
    inProgress: (moves: number) => `In progress, ${count(moves, "move")}`,
    moves: (moves: number) => count(moves, "move"),
    guest:
      "This browser is a guest here. If you started Ranka, open the link it printed to see your own games.",
    more: "Show more",
    retry: "Try again",
    rename: "Rename",
    renameTitle: "Rename this game",
    nameLabel: "Name",
    download: "Download SGF",
    remove: "Delete",
    removals: {
      delete: {
        title: "Delete this game?",
        detail: (title: string) => `“${title}” will be gone for good.`,
        confirm: "Delete",
      },
      withdraw: {
        title: "Withdraw this invitation?",
        detail: (title: string) => `The link to “${title}” will stop working.`,
        confirm: "Withdraw",
      },
      leave: {
        title: "Take this game off your list?",
        detail: (title: string) => `Your opponent keeps “${title}”, and its link goes on working.`,
        confirm: "Take off",
      },
    },
    keep: "Keep it",
    versus: (black: string, white: string) => `${black} v ${white}`,
  },
  open: {
    choose: "Choose an SGF file, a photo or a 3D model",
    drop: "Drop an SGF file, a photo or a 3D model to open it",
    sending: (name: string) => `Opening ${name}…`,
    failed: "Could not open the file",
    failure: (name: string, cause: string) => (cause.includes(name) ? cause : `${name}: ${cause}`),
  },
};

export type Route =
  | { name: "home" }
  | { name: "games" }
  | { name: "lobby" }
  | { name: "me" }
  | { name: "guests" }
  | { name: "learn" }
  | { name: "boards"; model?: string }
  | { name: "photo"; picture?: string }
  | { name: "record" }
  | { name: "camera"; id: string }
  | { name: "game"; id: string }
  | { name: "missing" };

export const GAMES_PATH = "/games";

export const LOBBY_PATH = "/lobby";

export const ME_PATH = "/me";

export const GUESTS_PATH = "/guests";

export const LEARN_PATH = "/learn";

export const BOARDS_PATH = "/boards";

export const PHOTO_PATH = "/photo";

export const RECORD_PATH = "/record";

export const picturePath = (id: string) => `/pictures/${id}`;

export const modelPath = (id: string) => `/models/${id}`;

export const gamePath = (id: string) => `${GAMES_PATH}/${id}`;

export const cameraPath = (id: string) => `${gamePath(id)}/camera`;

export function parseRoute(path: string): Route {
  const trimmed = path.replace(/\/$/, "");
  if (trimmed === "") return { name: "home" };
  if (trimmed === GAMES_PATH) return { name: "games" };
  if (trimmed === LOBBY_PATH) return { name: "lobby" };
  if (trimmed === ME_PATH) return { name: "me" };
  if (trimmed === GUESTS_PATH) return { name: "guests" };
  if (trimmed === LEARN_PATH) return { name: "learn" };
  if (trimmed === BOARDS_PATH) return { name: "boards" };
  if (trimmed === PHOTO_PATH) return { name: "photo" };
  if (trimmed === RECORD_PATH) return { name: "record" };
  const picture = /^\/pictures\/([\w-]+)$/.exec(trimmed)?.[1];
  if (picture) return { name: "photo", picture };
  const filmed = /^\/games\/([\w-]+)\/camera$/.exec(trimmed)?.[1];
  if (filmed) return { name: "camera", id: filmed };
  const model = /^\/models\/([\w-]+)$/.exec(trimmed)?.[1];
  if (model) return { name: "boards", model };
  const id = /^\/games\/([\w-]+)$/.exec(trimmed)?.[1];
  return id ? { name: "game", id } : { name: "missing" };
}

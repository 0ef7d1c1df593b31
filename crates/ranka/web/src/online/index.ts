/** Play between people who each have their own browser. All of it is fetched on demand. */
import "./online.css";

export { GuestsScreen } from "./GuestsScreen";
export { LobbyScreen } from "./LobbyScreen";
export { OnlineGame } from "./OnlineGame";
export { YouScreen } from "./YouScreen";

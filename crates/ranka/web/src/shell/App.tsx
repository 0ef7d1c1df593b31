import { Board } from "../board/Board";
import { ConfirmBar } from "../board/ConfirmBar";
import { GameScreen } from "../game/GameScreen";
import { HomeScreen } from "../home/HomeScreen";
import { NeedsServerScreen } from "../pocket/notes";
import { TabStrip } from "../tabs/TabStrip";
import { Announcer } from "./announcer";
import { DropTarget } from "./DropTarget";
import { dialog } from "./dialogs";
import { IS_POCKET } from "./edition";
import { Missing } from "./Missing";
import { Nav } from "./Nav";
import { lastingNotice, notice } from "./notices";
import { onDemand } from "./onDemand";
import { route } from "./router";
import { useFocusablePanels } from "./scrollers";

const WithoutCamera = () => <NeedsServerScreen what="camera" />;
const WithoutOnline = () => <NeedsServerScreen what="online" />;

const Introduction = onDemand(async () => (await import("../learn")).LearnScreen);
const Library = onDemand(async () => (await import("../library/LibraryScreen")).LibraryScreen);
const Gallery = onDemand(async () => (await import("../gallery")).GalleryScreen);
const Photo = onDemand(async () => (await import("../photo")).PhotoScreen);
const NewRecording = IS_POCKET
  ? WithoutCamera
  : onDemand(async () => (await import("../camera")).StartScreen);
const Camera = IS_POCKET
  ? WithoutCamera
  : onDemand(async () => (await import("../camera")).CameraScreen);
const Lobby = IS_POCKET
  ? WithoutOnline
  : onDemand(async () => (await import("../online")).LobbyScreen);
const You = IS_POCKET ? WithoutOnline : onDemand(async () => (await import("../online")).YouScreen);
const Guests = IS_POCKET
  ? WithoutOnline
  : onDemand(async () => (await import("../online")).GuestsScreen);

function Screen() {
  const current = route.value;
  switch (current.name) {
    case "home":
      return <HomeScreen />;
    case "games":
      return <Library />;
    case "lobby":
      return <Lobby />;
    case "me":
      return <You />;
    case "guests":
      return <Guests />;
    case "learn":
      return <Introduction />;
    case "boards":
      return <Gallery key={current.model} model={current.model} />;
    case "photo":
      return <Photo key={current.picture} picture={current.picture} />;
    case "record":
      return <NewRecording />;
    case "camera":
      return <Camera key={current.id} id={current.id} />;
    case "game":
      return <GameScreen key={current.id} id={current.id} />;
    case "missing":
      return <Missing />;
  }
}

function Notices() {
  return (
    <div class="notices" role="alert">
      {lastingNotice.value && <p class="toast lasting">{lastingNotice.value}</p>}
      {notice.value && <p class={`toast ${notice.value.tone}`}>{notice.value.text}</p>}
    </div>
  );
}

/** The board stays mounted from screen to screen; each screen tells it what to show. */
export function App() {
  const main = useFocusablePanels();
  return (
    <div class="app">
      <Nav />
      <TabStrip />
      <main ref={main}>
        <div class="stage">
          <Board />
          <Notices />
        </div>
        <Screen />
        <ConfirmBar />
        <Announcer />
      </main>
      {dialog.value}
      <DropTarget />
    </div>
  );
}

/** Recording a game with a camera. Load it on demand. */

export { CameraScreen } from "./CameraScreen";
export { StartScreen } from "./StartScreen";
